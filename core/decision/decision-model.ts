import * as v from "valibot";

/** By name. One that is absent counts as 0, so trees that use a feature still run once it has been removed. */
export type Features = Readonly<Record<string, number>>;

/** A leaf's value, or a split on a feature: values below the threshold go to the first subtree. */
export type Tree = number | readonly [feature: string, threshold: number, below: Tree, above: Tree];

/** Log-odds against leaving the text as it is: a linear model, and boosted trees on what that leaves. */
export interface OddsModel {
  readonly bias: number;
  readonly weights: Features;
  readonly trees: readonly Tree[];
}

export interface DecisionModel {
  readonly alternative: OddsModel;
  /** That the text is wrong and no alternative is right. It reads the best alternative's features. */
  readonly other: OddsModel;
  /** The probability of an error from which text is flagged. */
  readonly flagAt: number;
  /** The same for a listed word, if it needs another. */
  readonly flagListedAt?: number;
  /** The probability of the first suggestion from which a fix is sure; none is without it. */
  readonly sureAt?: number;
  /** What judges slips. */
  readonly slips?: DecisionModel;
}

const TREE: v.GenericSchema<Tree> = v.lazy(() => v.union([v.number(), v.tuple([v.string(), v.number(), TREE, TREE])]));
const ODDS_MODEL = v.object({ bias: v.number(), weights: v.record(v.string(), v.number()), trees: v.array(TREE) });

/** As a model folder stores it. */
export const DECISION_MODEL: v.GenericSchema<DecisionModel> = v.object({
  alternative: ODDS_MODEL,
  other: ODDS_MODEL,
  flagAt: v.number(),
  sureAt: v.optional(v.number()),
});

/** Spares a name in camel case, and a word that the document has three times, unless it is a known misspelling. */
const SPARING_TERMS: Tree = ["knownMisspelling", 0.5, ["camel", 0.5, ["typedUses", 0.5, 0, -100], -100], 0];

/**
 * The thesis's rule: the best score wins. An unknown lower-case word that is less probable than any plausible
 * one, about e^-32, is flagged even with no candidate.
 */
export const BEST_SCORE_WINS: DecisionModel = {
  alternative: { bias: 0, weights: { score: 1 }, trees: [SPARING_TERMS] },
  other: { bias: -32, weights: { oddness: 1 }, trees: [SPARING_TERMS] },
  flagAt: 0.5,
};

/** `rows` has the features of each of `count` alternatives, and at least one. The result is for `other`, and then for each. */
export function oddsOf(model: DecisionModel, rows: readonly Features[], count: number): number[] {
  return [logOdds(model.other, rows[0]), ...rows.slice(0, count).map((row) => logOdds(model.alternative, row))];
}

/** The softmax of log-odds, with one more outcome whose log-odds are 0. */
export function againstStaying(odds: readonly number[]): number[] {
  const largest = Math.max(0, ...odds);
  const weights = odds.map((value) => Math.exp(value - largest));
  const total = weights.reduce((sum, weight) => sum + weight, Math.exp(-largest));
  return weights.map((weight) => weight / total);
}

export function logOdds({ bias, weights, trees }: OddsModel, features: Features): number {
  let sum = bias;
  for (const name in weights) sum += weights[name] * (features[name] ?? 0);
  for (const tree of trees) sum += leafOf(tree, features);
  return sum;
}

export function leafOf(tree: Tree, features: Features): number {
  let node = tree;
  while (typeof node !== "number") node = (features[node[0]] ?? 0) < node[1] ? node[2] : node[3];
  return node;
}
