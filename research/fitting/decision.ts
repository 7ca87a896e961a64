import type { DecisionModel, OddsModel, Tree } from "../../core/decision/decision-model.ts";
import { seededRandom } from "../evaluation/random.ts";
import { type Example, fitDecision } from "./fit-decision.ts";

type Kind = "neural" | "ngram" | "gate" | "neuralHunspell" | "plainHunspell";
type Thresholds = Pick<DecisionModel, "flagAt" | "flagListedAt" | "sureAt">;

const TREES = { rounds: 300, depth: 5, learningRate: 0.06, regularization: 5, featureShare: 0.4 };
/** The gate judges far more places than a decision step does, so it has fewer trees. */
const GATE_TREES = { ...TREES, rounds: 60, learningRate: 0.2 };
/** Other languages have fewer examples, and all are made up. */
const HUNSPELL_TREES = { ...TREES, rounds: 120, depth: 4, learningRate: 0.08 };
const GRAMMAR_TREES = { ...GATE_TREES, rounds: 120, depth: 4, learningRate: 0.1 };

/**
 * Those for spelling come from cross-validation on the fitting documents, those for grammar from the alarms on the clean
 * sets, and the gate's from weighing speed against accuracy. The n-gram model raises more false alarms, so it must be surer.
 * Those for other languages come from the alarms on a manual that is not fitted on. The one for their non-words is low,
 * because made-up typos are plainer than real ones, and few right words come near it.
 */
const THRESHOLDS: Record<Kind, { spelling: Thresholds; grammar?: Thresholds }> = {
  neural: { spelling: { flagAt: 0.35, sureAt: 0.95 }, grammar: { flagAt: 0.3, sureAt: 0.85 } },
  ngram: { spelling: { flagAt: 0.5, sureAt: 0.95 }, grammar: { flagAt: 0.5, sureAt: 0.97 } },
  neuralHunspell: { spelling: { flagAt: 0.15, flagListedAt: 0.5, sureAt: 0.98 } },
  plainHunspell: { spelling: { flagAt: 0.5 } },
  gate: { spelling: { flagAt: 0.025 }, grammar: { flagAt: 0.13 } },
};

/** Spelling and grammar have trees of their own, so that neither changes the other's findings. */
export function fitDecisionModel(kind: Kind, examples: readonly Example[]): DecisionModel {
  const fit = (isSlip: boolean, trees: typeof TREES): ReturnType<typeof fitDecision> =>
    fitDecision(
      examples.filter((example) => Boolean(example.isSlip) === isSlip),
      { ...trees, random: seededRandom(1) },
    );
  const { spelling, grammar } = THRESHOLDS[kind];
  return {
    ...spelling,
    ...fit(false, kind === "gate" ? GATE_TREES : grammar ? TREES : HUNSPELL_TREES),
    grammar:
      grammar && examples.some(({ isSlip }) => isSlip)
        ? { ...grammar, ...fit(true, kind === "gate" ? GATE_TREES : GRAMMAR_TREES) }
        : undefined,
  };
}

/**
 * The mean of two decision steps' log-odds for spelling, with all else from the first. A step that is fitted with the
 * screen trusts it too far outside the manuals that it learned from, and the full search's step tempers that.
 */
export function averaged(screened: DecisionModel, full: DecisionModel): DecisionModel {
  const halved = (tree: Tree): Tree =>
    typeof tree === "number" ? tree / 2 : [tree[0], tree[1], halved(tree[2]), halved(tree[3])];
  const mean = (a: number, b = 0): number => Number(((a + b) / 2).toFixed(5));
  const meanOf = (a: OddsModel, b: OddsModel): OddsModel => ({
    bias: mean(a.bias, b.bias),
    weights: a.weights.map((weight, index) => mean(weight, b.weights[index])),
    trees: [...a.trees, ...b.trees].map(halved),
  });
  return {
    ...screened,
    alternative: meanOf(screened.alternative, full.alternative),
    other: meanOf(screened.other, full.other),
  };
}
