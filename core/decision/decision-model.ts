import * as v from "valibot";
import { cached } from "../helpers/memo.ts";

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

/** The trees in arrays, which are several times as quick to walk. A node's first subtree follows it. */
interface FlatModel {
  readonly names: readonly string[];
  readonly weights: readonly number[];
  readonly roots: readonly number[];
  /** For each node, the index of its feature or -1 for a leaf, and its second subtree. */
  readonly splits: readonly number[];
  /** For each node, its threshold or a leaf's value. */
  readonly values: readonly number[];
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

export function logOdds(model: OddsModel, features: Features): number {
  const { names, weights, roots, splits, values } = cached(flattened, model, () => flatten(model));
  const row = names.map((name) => features[name] ?? 0);
  let sum = model.bias;
  for (let index = 0; index < weights.length; index++) sum += weights[index] * row[index];
  for (let node of roots) {
    while (splits[2 * node] >= 0) node = row[splits[2 * node]] < values[node] ? node + 1 : splits[2 * node + 1];
    sum += values[node];
  }
  return sum;
}

const flattened = new WeakMap<OddsModel, FlatModel>();

function flatten({ weights, trees }: OddsModel): FlatModel {
  const [names, splits, values]: [string[], number[], number[]] = [Object.keys(weights), [], []];
  const indexes = new Map(names.map((name, index) => [name, index]));
  function add(tree: Tree): number {
    const node = values.push(typeof tree === "number" ? tree : tree[1]) - 1;
    splits.push(typeof tree === "number" ? -1 : cached(indexes, tree[0], () => names.push(tree[0]) - 1), 0);
    if (typeof tree === "number") return node;
    add(tree[2]);
    splits[2 * node + 1] = add(tree[3]);
    return node;
  }
  return { roots: trees.map(add), names, weights: Object.values(weights), splits, values };
}
