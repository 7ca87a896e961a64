// The search of §5.1: candidates, a draft, one pass of the model, pruning, and beams over what is left.
import type { Channel } from "../channel/channel.ts";
import { type Correction, type Corrector, NO_CORRECTION } from "../corrector.ts";
import type { LanguageModel } from "../language-model.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { findWords } from "../prose/words.ts";
import { searchBeams } from "./beam.ts";
import { type Candidate, CandidateFinder, nearestOf, type WordCandidates } from "./candidates.ts";
import { groupedBySpan, isOpen, type SpanCandidates, scoreDetections } from "./detections.ts";
import { type Draft, makeDraft } from "./draft.ts";
import { wordsOutOfPlace } from "./out-of-place.ts";
import { type Pruning, prune, readWithEstimates } from "./prune.ts";
import { createScorer } from "./scorer.ts";

export interface NlmspellParts {
  readonly lexicon: EnglishLexicon;
  readonly channel: Channel;
  readonly model: LanguageModel;
  /** A model that is cheap enough to score every candidate. With the same one as `model`, this is NgramSpell (§6.2). */
  readonly ngram: LanguageModel;
  readonly pruning: Pruning;
  /** Awaited often, so that a host whose thread this shares can answer requests. */
  pause?(): Promise<void> | undefined;
}

/** What a search is to score. */
export interface SearchSpace {
  readonly draft: Draft;
  readonly positions: readonly WordCandidates[];
  /** Candidates that pruning must let through. */
  readonly pinned?: ReadonlySet<Candidate>;
  /** Repairs of grammar. They are scored amid the spellings that the beam chose, and have no say in those. */
  readonly slips?: readonly SpanCandidates[];
}

/** The search over every word of a window. */
export function createNlmspell(parts: NlmspellParts): Corrector {
  const { lexicon, channel, model, ngram, pause } = parts;
  const finder = new CandidateFinder(lexicon, channel);
  return {
    async correct(request) {
      const words = findWords(request);
      if (words.length === 0) return NO_CORRECTION;
      const isSuspect =
        model === ngram && !request.noiseLevel ? await wordsOutOfPlace(request.text, words, lexicon, ngram) : undefined;
      const positions = await finder.candidatesOf(words, request.terms, { isSuspect, pause });
      return search({ draft: await makeDraft(request.text, positions, ngram), positions }, parts);
    },
  };
}

export async function search(
  { draft, positions, pinned, slips = [] }: SearchSpace,
  { model, ngram, pruning, pause }: NlmspellParts,
): Promise<Correction> {
  await pause?.();
  const { readings, estimates } = await readWithEstimates(draft, positions, model, ngram);
  await pause?.();
  const pass = readings.model.tokensRead;

  const shortlists: Candidate[][] = [];
  for (const [index, position] of positions.entries()) {
    const guess = position.candidates.filter((candidate) => draft.guesses.includes(candidate));
    const kept = await prune(position, estimates[index], readings, guess.length > 0, pruning);
    const others = [...nearestOf(position), ...(pinned ? position.candidates.filter((one) => pinned.has(one)) : [])];
    shortlists.push(guess.length + others.length > 0 ? [...new Set([...kept, ...guess, ...others])] : kept);
  }

  // Where the draft holds a guess, the typed text is one of the rivals.
  const places = positions.map(({ word }, index) => {
    const guess = draft.guesses.find(({ start }) => start === word.start);
    const rivals = shortlists[index].filter((candidate) => candidate !== guess);
    return guess ? [draft.keep(guess), ...rivals] : rivals;
  });
  const winners = await searchBeams(places, createScorer(draft, readings.model));
  const spans = [...positions.flatMap((position, index) => groupedBySpan(position, shortlists[index])), ...slips];
  const scored = await scoreDetections(spans, winners, draft, readings);
  return {
    detections: scored.filter((detection, index) => isOpen(detection, spans[index])),
    tokens: { pass, search: readings.model.tokensRead - pass },
  };
}
