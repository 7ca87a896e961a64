import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { seededRandom } from "../evaluation/random.ts";
import { type Example, fitDecision } from "./fit-decision.ts";

const TREES = { rounds: 300, depth: 5, learningRate: 0.06, regularization: 5, featureShare: 0.4 };
/** By cross-validation on the fitting documents. The n-gram model raises more false alarms, so it must be surer. */
const THRESHOLDS = { neural: { flagAt: 0.35, sureAt: 0.95 }, ngram: { flagAt: 0.5, sureAt: 0.95 } };

export function fitDecisionModel(model: string, examples: readonly Example[]): DecisionModel {
  return {
    ...THRESHOLDS[model === "ngram" ? "ngram" : "neural"],
    ...fitDecision(examples, { ...TREES, random: seededRandom(1) }),
  };
}
