// NLMspell's search (§5.1), for every language: candidates, a draft, and beams that the language model scores.
import { type Corrector, NO_CORRECTION } from "../corrector.ts";
import type { LanguageModel } from "../language-model.ts";
import type { Span } from "../span.ts";
import { searchBeams } from "./beam.ts";
import type { Proposer } from "./candidates.ts";
import { groupedBySpan, scoreDetections } from "./detections.ts";
import { makeDraft } from "./draft.ts";
import { readAround } from "./excerpts.ts";
import { type Pruning, readAndPrune } from "./prune.ts";
import { createScorer } from "./scorer.ts";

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
      const spans = [...positions.flatMap(groupedBySpan), ...slips];
      const places = (): Span[] => spans.map((span) => draft.variant([draft.keep(span)]));
      const reading = pruned?.reading ?? (model === ngram ? cheap : await readAround(places(), draft.text, model));

      // Where the draft holds a guess, the typed text is one of the rivals.
      const rivals = positions.map(({ word, candidates }) => {
        const guess = draft.guesses.find(({ start }) => start === word.start);
        return guess ? [draft.keep(guess), ...candidates.filter((one) => one !== guess)] : candidates;
      });
      const winners = await searchBeams(rivals, createScorer(draft, reading));
      // Slips are scored amid the spellings that the beam chose, and have no say in those.
      return { detections: await scoreDetections(spans, winners.flat(), draft, reading, cheap) };
    },
  };
}
