import type { Gain, Reading } from "../language-model.ts";
import type { Choice, Draft } from "./draft.ts";

/** Some choices in place of the draft's, sorted and disjoint. The empty hypothesis is the draft. */
export type Hypothesis = readonly Choice[];

export interface Score extends Gain {
  /** The gains less the channel's cost, against the draft. */
  readonly total: number;
}

/** Scoring this many tokens after an edit does the work of the thesis's `p_complete`, and brings in the right context. */
export const LOOKAHEAD = 2;

export type Scorer = (hypotheses: readonly Hypothesis[], lookahead?: number) => Promise<Score[]>;

/** Scores hypotheses in one batch. The model computes no token twice, so asking again is cheap. */
export function createScorer(draft: Draft, reading: Reading): Scorer {
  return async (hypotheses, lookahead = LOOKAHEAD) => {
    const variants = hypotheses.filter((choices) => choices.length > 0).map((choices) => draft.variant(choices));
    const gains = await reading.score(variants, lookahead);
    let next = 0;
    return hypotheses.map((choices) => {
      if (choices.length === 0) return { replaced: 0, following: 0, total: 0 };
      const { replaced, following } = gains[next];
      return { replaced, following, total: replaced + following - variants[next++].cost };
    });
  };
}

/** Scores several lists of hypotheses in one batch. */
export async function scoreGroups(
  score: Scorer,
  groups: readonly (readonly Hypothesis[])[],
  lookahead?: number,
): Promise<Score[][]> {
  const scores = await score(groups.flat(), lookahead);
  let next = 0;
  return groups.map((group) => group.map(() => scores[next++]));
}
