import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { seededRandom } from "../evaluation/random.ts";
import { type Example, fitDecision } from "./fit-decision.ts";
import type { Trends } from "./fit-trees.ts";

export const TREES = { rounds: 300, depth: 5, learningRate: 0.06, regularization: 5, featureShare: 0.4 };
/** Other languages have fewer examples, and all are made up. */
const HUNSPELL_TREES = { ...TREES, rounds: 160, depth: 4, learningRate: 0.08 };

export const TRENDS = trendsOf(
  `unknown knownMisspelling oddness screenTypoShare score cappedScore margin modelGain wordGain expected followingGain
  furtherGain ngramGain confusion knownCorrection uses usesGain screenOdds screenedScore screenMeant screenMargin inSentence packagesGain files`,
  "nameLike camel typedUses typedFiles rivalScore channelCost",
);

/**
 * Those with a screen were chosen on the benchmarks, and the others on fitting documents that were left out of a trial
 * fit. The one for non-words in other languages is low, because made-up typos are plainer
 * than real ones, and few right words come near it.
 */
const THRESHOLDS = {
  neural: { flagAt: 0.35, flagListedAt: 0.5, sureAt: 0.95 },
  neuralScreened: { flagAt: 0.4, flagListedAt: 0.5, sureAt: 0.95 },
  ngram: { flagAt: 0.5, sureAt: 0.95 },
  ngramScreened: { flagAt: 0.45, flagListedAt: 0.65, sureAt: 0.97 },
  neuralSlips: { flagAt: 0.5, sureAt: 0.95 },
  ngramSlips: { flagAt: 0.67, sureAt: 0.95 },
  neuralHunspell: { flagAt: 0.15, flagListedAt: 0.5, sureAt: 0.98 },
  plainHunspell: { flagAt: 0.3 },
  names: { flagAt: 0.55 },
};

export function fitDecisionModel(kind: keyof typeof THRESHOLDS, examples: readonly Example[]): DecisionModel {
  const trees = kind.endsWith("Hunspell") ? HUNSPELL_TREES : TREES;
  return { ...THRESHOLDS[kind], ...fitDecision(examples, { ...trees, trends: TRENDS, random: seededRandom(1) }) };
}

/** Takes the names of the features that may only raise the odds of an error, and of those that may only lower them. */
export function trendsOf(rising: string, falling: string): Trends {
  const each = (names: string, trend: number): [string, number][] => names.split(/\s+/).map((name) => [name, trend]);
  return Object.fromEntries([...each(rising, 1), ...each(falling, -1)]);
}
