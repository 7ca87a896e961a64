import { editDistance } from "./edit-distance.ts";

/** How writers go wrong. Costs are in nats, and words are in lower case. */
export interface Channel {
  /** The negated logarithm of P(typed | meant). Either may hold spaces. */
  cost(typed: string, meant: string): number;
  /** What it adds when a capital was also lost or gained. */
  readonly recasingCost: number;
  /** The words that `typed` is known to stand in for, each with how well attested that is (above 0). */
  confusionsOf(typed: string): ReadonlyMap<string, number>;
}

export const NO_CONFUSIONS: ReadonlyMap<string, number> = new Map();

/** The thesis's channel (§5.1.1): every edit costs λ. */
export function flatChannel(lambda: number): Channel {
  return {
    cost: (typed, meant) => lambda * editDistance(typed, meant),
    recasingCost: lambda,
    confusionsOf: () => NO_CONFUSIONS,
  };
}
