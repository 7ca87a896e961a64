import type { Channel } from "../channel/channel.ts";
import type { Corrector } from "../corrector.ts";
import type { LanguageModel, Reading } from "../language-model.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { findWords } from "../prose/words.ts";
import { searchBeams } from "./beam.ts";
import { type Candidate, CandidateFinder, type WordCandidates } from "./candidates.ts";
import { type SpanCandidates, scoreDetections } from "./detections.ts";
import { type Draft, makeDraft, type Variant } from "./draft.ts";
import { prune } from "./prune.ts";
import { createScorer } from "./scorer.ts";

export interface NlmspellParts {
  readonly lexicon: Lexicon;
  readonly channel: Channel;
  readonly model: LanguageModel;
  /** A model that is cheap enough to score every candidate. With the same one as `model`, this is NgramSpell (§6.2). */
  readonly ngram: LanguageModel;
  /** Awaited often, so that a host whose thread this shares can answer requests. */
  pause?(): Promise<void> | undefined;
}

/** The search of §5.1: candidates, a draft, one pass of the model, pruning, and beams over what is left. */
export function createNlmspell({ lexicon, channel, model, ngram, pause }: NlmspellParts): Corrector {
  const finder = new CandidateFinder(lexicon, channel);
  return {
    async correct(request) {
      const positions = await finder.candidatesOf(findWords(request), request.terms, pause);
      if (positions.length === 0) return { detections: [], tokens: { pass: 0, search: 0 } };
      const draft = await makeDraft(request.text, positions, ngram);
      await pause?.();
      const { readings, shortlists } = await readDraft(draft, positions, model, ngram);
      await pause?.();
      const pass = readings.model.tokensRead;

      const places = positions.map(({ word }, index) => {
        const guess = draft.guesses.find(({ start }) => start === word.start);
        const rivals = shortlists[index].filter((candidate) => candidate !== guess);
        return guess ? [draft.keep(guess), ...rivals] : rivals;
      });
      const winners = await searchBeams(places, createScorer(draft, readings.model));
      const spans = positions.flatMap((position, index) => groupedBySpan(position, shortlists[index]));
      const detections = await scoreDetections(spans, winners, draft, readings);
      return { detections, tokens: { pass, search: readings.model.tokensRead - pass } };
    },
  };
}

/** The one pass, which also yields the probability of every candidate's first token. */
async function readDraft(
  draft: Draft,
  positions: readonly WordCandidates[],
  model: LanguageModel,
  ngram: LanguageModel,
): Promise<{ readings: { model: Reading; ngram: Reading }; shortlists: Candidate[][] }> {
  const variants = positions.map(({ candidates }) => candidates.map((candidate) => draft.variant([candidate])));
  const probes: Variant[] = [];
  for (const own of variants) probes.push(...own);
  const reading = await model.read(draft.text, probes);
  const ngramReading = model === ngram ? reading : await ngram.read(draft.text, []);
  const shortlists: Candidate[][] = [];
  let next = 0;
  for (const [index, position] of positions.entries()) {
    const estimates = position.candidates.map((candidate, at) => ({
      candidate,
      variant: variants[index][at],
      estimate: reading.estimates[next++],
    }));
    const guess = position.candidates.find((candidate) => draft.guesses.includes(candidate));
    const shortlist = await prune(position, estimates, { model: reading, ngram: ngramReading }, guess !== undefined);
    shortlists.push(guess && !shortlist.includes(guess) ? [...shortlist, guess] : shortlist);
  }
  return { readings: { model: reading, ngram: ngramReading }, shortlists };
}

/** One for each span that candidates replace. An unlisted word is in detection even with none. */
function groupedBySpan(position: WordCandidates, candidates: readonly Candidate[]): SpanCandidates[] {
  const ends = new Set([
    ...(position.status === "known" ? [] : [position.word.end]),
    ...candidates.map(({ end }) => end),
  ]);
  return [...ends].map((end) => ({
    position,
    start: position.word.start,
    end,
    candidates: candidates.filter((one) => one.end === end),
  }));
}
