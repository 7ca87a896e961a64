import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { seededRandom } from "../evaluation/random.ts";
import { type Example, fitDecision } from "./fit-decision.ts";

const TREES = { rounds: 300, depth: 5, learningRate: 0.06, regularization: 5, featureShare: 0.4 };
/** The gate judges far more places than a decision step does, so it has fewer trees. */
const GATE_TREES = { ...TREES, rounds: 60, learningRate: 0.2 };
const GRAMMAR_TREES = { ...GATE_TREES, rounds: 120, depth: 4, learningRate: 0.1 };

/** By cross-validation on the fitting documents. The n-gram model raises more false alarms, so it must be surer. */
const THRESHOLDS = {
  neural: { spelling: { flagAt: 0.35, sureAt: 0.95 }, grammar: { flagAt: 0.6, sureAt: 0.97 } },
  ngram: { spelling: { flagAt: 0.5, sureAt: 0.95 }, grammar: { flagAt: 0.7, sureAt: 0.97 } },
  gate: { spelling: { flagAt: 0.01 }, grammar: { flagAt: 0.05 } },
};

/** Spelling and grammar have trees of their own, so that neither changes the other's findings. */
export function fitDecisionModel(kind: keyof typeof THRESHOLDS, examples: readonly Example[]): DecisionModel {
  const fit = (isSlip: boolean, trees: typeof TREES): ReturnType<typeof fitDecision> =>
    fitDecision(
      examples.filter((example) => Boolean(example.isSlip) === isSlip),
      { ...trees, random: seededRandom(1) },
    );
  const { spelling, grammar } = THRESHOLDS[kind];
  return {
    ...spelling,
    ...fit(false, kind === "gate" ? GATE_TREES : TREES),
    grammar: examples.some(({ isSlip }) => isSlip)
      ? { ...grammar, ...fit(true, kind === "gate" ? GATE_TREES : GRAMMAR_TREES) }
      : undefined,
  };
}
