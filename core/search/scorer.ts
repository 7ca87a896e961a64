import type { Gain, Reading } from "../language-model.ts";
import type { Choice } from "./candidates.ts";
import type { Draft } from "./draft.ts";

/** Some choices in place of the draft's, sorted and disjoint. The empty hypothesis is the draft. */
export type Hypothesis = readonly Choice[];

export interface Score extends Gain {
  /** The gains less the channel's cost, against the draft. */
  readonly total: number;
}

/** Scoring this many tokens after an edit does the work of the thesis's `p_complete`, and brings in the right context. */
export const LOOKAHEAD = 2;

/** Scores several groups of hypotheses in one batch. The model computes no token twice, so asking again is cheap. */
export type Scorer = (groups: readonly (readonly Hypothesis[])[], lookahead?: number) => Promise<Score[][]>;

export function createScorer(draft: Draft, reading: Reading): Scorer {
  return async (groups, lookahead = LOOKAHEAD) => {
    const variants = groups.flat().flatMap((choices) => (choices.length > 0 ? draft.variant(choices) : []));
    const gains = await reading.score(variants, lookahead);
    let next = 0;
    const scoreOf = (choices: Hypothesis): Score => {
      if (choices.length === 0) return { replaced: 0, following: 0, total: 0 };
      const { replaced, following } = gains[next];
      return { replaced, following, total: replaced + following - variants[next++].cost };
    };
    return groups.map((group) => group.map(scoreOf));
  };
}
