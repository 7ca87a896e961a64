// NLMspell's search (§5.1), for every language: candidates, a draft, and beams that the language model scores.
import { type Corrector, type Detection, NO_CORRECTION } from "../corrector.ts";
import type { LanguageModel, Reading } from "../language-model.ts";
import { searchBeams } from "./beam.ts";
import type { Proposer, SpanCandidates, WordCandidates } from "./candidates.ts";
import { groupedBySpan, scoreDetections } from "./detections.ts";
import { type Draft, makeDraft } from "./draft.ts";
import { readAround } from "./excerpts.ts";
import { createScorer } from "./scorer.ts";
import { type Pruning, readAndPrune } from "./shortlist.ts";

export interface SearchParts {
  readonly propose: Proposer;
  readonly model: LanguageModel;
  /** A model that is cheap enough to score every candidate. With the same one as `model`, this is NgramSpell (§6.2). */
  readonly ngram: LanguageModel;
  /** For the search over every word. Without it there are few places, and the model reads only around them. */
  readonly pruning?: Pruning;
}

export function createSearch({ propose, model, ngram, pruning }: SearchParts): Corrector {
  return {
    async correct(request) {
      const { positions: proposed, slips = [] } = await propose(request);
      if (proposed.length + slips.length === 0) return NO_CORRECTION;
      const draft = await makeDraft(request.text, proposed, ngram);
      const cheap = await ngram.read(draft.text, []);
      const pruned = pruning && (await readAndPrune(draft, proposed, model, cheap, pruning));
      const positions = pruned?.positions ?? proposed;
      if (pruned || model === ngram)
        return { detections: await detect(positions, slips, draft, pruned?.reading ?? cheap, cheap) };

      const detections: Detection[] = [];
      for (const isRough of [true, false]) {
        const own = positions.filter((position) => Boolean(position.isRough) === isRough);
        const ownSlips = slips.filter(({ position }) => Boolean(position.isRough) === isRough);
        if (own.length + ownSlips.length === 0) continue;
        const reading = isRough ? cheap : await readPlaces([...own.flatMap(groupedBySpan), ...ownSlips], draft, model);
        detections.push(...(await detect(own, ownSlips, draft, reading, cheap)));
      }
      return { detections };
    },
  };
}

/** A network's run costs as much as twenty more tokens, so the context and all the candidates share the first. */
async function readPlaces(spans: readonly SpanCandidates[], draft: Draft, model: LanguageModel): Promise<Reading> {
  const places = spans.map((span) => draft.variant([draft.keep(span)]));
  const reading = await readAround(places, draft.text, model);
  await createScorer(draft, reading)(spans.map((span) => [draft.keep(span), ...span.candidates].map((one) => [one])));
  return reading;
}

async function detect(
  positions: readonly WordCandidates[],
  slips: readonly SpanCandidates[],
  draft: Draft,
  reading: Reading,
  cheap: Reading,
): Promise<Detection[]> {
  // Where the draft holds a guess, the typed text is one of the rivals.
  const rivals = positions.map(({ word, candidates }) => {
    const guess = draft.guesses.find(({ start }) => start === word.start);
    return guess ? [draft.keep(guess), ...candidates.filter((one) => one !== guess)] : candidates;
  });
  const winners = await searchBeams(rivals, createScorer(draft, reading));
  // Slips are scored amid the spellings that the beam chose, and have no say in those.
  return scoreDetections([...positions.flatMap(groupedBySpan), ...slips], winners.flat(), draft, reading, cheap);
}
