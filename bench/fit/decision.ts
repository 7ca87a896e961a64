import type { Corrector } from "../../core/corrector.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { featuresOf } from "../../core/decision/features.ts";
import { type Example, fitDecision } from "../../core/decision/fit.ts";
import { seededRandom } from "../../core/evaluation/random.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { FittingDocument } from "./corpus.ts";
import { type LabelledDoubt, labelDoubts } from "./labels.ts";

const TREES = { rounds: 300, depth: 5, learningRate: 0.06, regularization: 5, featureShare: 0.4 };
/** By cross-validation on the fitting documents. The n-gram model raises more false alarms, so it must be surer. */
const THRESHOLDS = { neural: { flagAt: 0.35, sureAt: 0.95 }, ngram: { flagAt: 0.5, sureAt: 0.95 } };

export async function examplesOf(document: FittingDocument, corrector: Corrector): Promise<Example[]> {
  return (await labelDoubts(document, corrector))
    .filter((one) => !isUnfixedTypo(one))
    .map(({ doubt, windowText, document: traits, outcome }) => ({
      features: featuresOf(doubt, windowText, traits, embeddedLexicon()),
      alternatives: doubt.alternatives.length,
      outcome,
      weight: document.weight,
    }));
}

/** The correct side of the data has typos of its own, which would teach the model to doubt the list of misspellings. */
function isUnfixedTypo({ doubt: { typed, opensSentence }, outcome }: LabelledDoubt): boolean {
  const lexicon = embeddedLexicon();
  const word = typed.toLowerCase();
  const couldBeName = typed !== word && !opensSentence;
  return (
    outcome === "typed" && word.length > 4 && !couldBeName && !lexicon.findListed(word) && lexicon.isMisspelling(word)
  );
}

export function fitDecisionModel(model: string, examples: readonly Example[]): DecisionModel {
  return {
    ...THRESHOLDS[model === "ngram" ? "ngram" : "neural"],
    ...fitDecision(examples, { ...TREES, random: seededRandom(1) }),
  };
}
