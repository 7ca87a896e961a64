import * as v from "valibot";
import type { Detection } from "../corrector.ts";
import { FEATURE_NAMES, type FeatureName, type Features } from "./features.ts";

/** A leaf's value, or a split on a feature by its index: values below the threshold go to the first subtree. */
export type Tree = number | readonly [feature: number, threshold: number, below: Tree, above: Tree];

/** Log-odds against leaving the text as it is: a linear model, and boosted trees on what that leaves. */
export interface OddsModel {
  readonly bias: number;
  readonly weights: readonly number[];
  readonly trees: readonly Tree[];
}

export interface DecisionModel {
  /** What the indices of weights and splits stand for. */
  readonly features: readonly string[];
  readonly alternative: OddsModel;
  /** That the text is wrong and no alternative is right. It reads the best alternative's features. */
  readonly other: OddsModel;
  /** The probability of an error from which text is flagged. */
  readonly flagAt: number;
  /** The same for a listed word, if it needs more. */
  readonly flagListedAt?: number;
  /** The probability of the first suggestion from which a fix is sure; none is without it. */
  readonly sureAt?: number;
  /** What judges slips of grammar in its place. */
  readonly grammar?: DecisionModel;
}

const TREE: v.GenericSchema<Tree> = v.lazy(() => v.union([v.number(), v.tuple([v.number(), v.number(), TREE, TREE])]));
const ODDS_MODEL = v.object({ bias: v.number(), weights: v.array(v.number()), trees: v.array(TREE) });

/** As a model folder stores it. Features may be added at the end of the list, and never moved or removed. */
export const DECISION_MODEL: v.GenericSchema<DecisionModel> = v.object({
  features: v.pipe(
    v.array(v.string()),
    v.everyItem((name, index) => name === FEATURE_NAMES[index], "features that this version knows"),
  ),
  alternative: ODDS_MODEL,
  other: ODDS_MODEL,
  flagAt: v.number(),
  sureAt: v.optional(v.number()),
});

export interface Probabilities {
  readonly alternatives: number[];
  readonly other: number;
}

/**
 * The thesis's rule: the best score wins. An unknown lower-case word that is less probable than any plausible
 * one, about e^-32, is flagged even with no candidate.
 */
export const BEST_SCORE_WINS: DecisionModel = {
  features: FEATURE_NAMES,
  alternative: { bias: 0, weights: only("score"), trees: [] },
  other: { bias: -32, weights: only("oddness"), trees: [] },
  flagAt: 0.5,
};

function only(feature: FeatureName): number[] {
  return FEATURE_NAMES.map((name) => Number(name === feature));
}

export function partFor(model: DecisionModel, { slip }: Detection): DecisionModel {
  return (slip && model.grammar) || model;
}

/** `features` are those of `featuresOf`, for a detection with `count` alternatives. */
export function probabilitiesOf(model: DecisionModel, features: readonly Features[], count: number): Probabilities {
  const odds = features.slice(0, count).map((one) => logOdds(model.alternative, one));
  const [other, ...alternatives] = againstStaying([logOdds(model.other, features[0]), ...odds]);
  return { alternatives, other };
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
  for (let index = 0; index < weights.length; index++) sum += weights[index] * features[index];
  const nodes = flattened.get(trees) ?? flatten(trees);
  for (let root = 0; root < nodes.length; root = nodes[root]) {
    let node = root + 1;
    while (nodes[node] !== LEAF) node = features[nodes[node]] < nodes[node + 1] ? node + 3 : nodes[node + 2];
    sum += nodes[node + 1];
  }
  return sum;
}

const LEAF = -1;
const flattened = new WeakMap<readonly Tree[], Float64Array>();

/** Nested arrays are slow to walk. A tree begins with where the next does, and a split says where its second subtree is. */
function flatten(trees: readonly Tree[]): Float64Array {
  const nodes: number[] = [];
  function add(tree: Tree): void {
    if (typeof tree === "number") {
      nodes.push(LEAF, tree);
      return;
    }
    const link = nodes.push(tree[0], tree[1], 0) - 1;
    add(tree[2]);
    nodes[link] = nodes.length;
    add(tree[3]);
  }
  for (const tree of trees) {
    const link = nodes.push(0) - 1;
    add(tree);
    nodes[link] = nodes.length;
  }
  return flattened.set(trees, Float64Array.from(nodes)).get(trees) as Float64Array;
}

export function leafOf(tree: Tree, features: Features): number {
  let node = tree;
  while (typeof node !== "number") node = features[node[0]] < node[1] ? node[2] : node[3];
  return node;
}
