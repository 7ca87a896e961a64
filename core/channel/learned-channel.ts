import { type Channel, NO_CONFUSIONS } from "./channel.ts";
import { type EditRules, RuleIndex } from "./rule-index.ts";
import { weightedDistance } from "./weighted-edits.ts";

/** For each word as typed, the words that it stands in for, with how well attested each confusion is. */
export type Confusions = Record<string, Record<string, number>>;

/** The cost of a word's being mistyped at all: about one word in thirty. */
const ANY_TYPO = 3.5;
/** However far apart their letters are, a known confusion starts from no more than this. */
const DEAREST_CONFUSION = 8;
const RECASING = 3;

/** Rules learned from misspellings, over missed keys and a uniform floor, with a prior for each known confusion. */
export function learnedChannel(rules: EditRules, confusions: Confusions): Channel {
  const index = new RuleIndex(rules);
  const confused = new Map(Object.entries(confusions).map(([typed, meant]) => [typed, new Map(Object.entries(meant))]));
  return {
    cost(typed, meant) {
      const cost = ANY_TYPO + weightedDistance(index, meant, typed);
      const strength = confused.get(typed)?.get(meant);
      return strength === undefined ? cost : Math.min(cost, DEAREST_CONFUSION) - strength;
    },
    recasingCost: RECASING,
    confusionsOf: (typed) => confused.get(typed) ?? NO_CONFUSIONS,
  };
}
