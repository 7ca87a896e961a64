import type { Corrector } from "../../core/corrector.ts";
import { featuresOf } from "../../core/decision/features.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";

export async function examplesOf(document: ParallelLines, corrector: Corrector, weight = 1): Promise<Example[]> {
  return (await labelDetections(document, corrector))
    .filter((one) => !isUnfixedTypo(one))
    .map(({ detection, windowText, document: traits, outcome }) => ({
      features: featuresOf(detection, windowText, traits, embeddedLexicon()),
      alternatives: detection.alternatives.length,
      outcome,
      weight,
    }));
}

/** The correct side of the data has typos of its own, which would teach the model to detection the list of misspellings. */
function isUnfixedTypo({ detection: { typed, opensSentence }, outcome }: LabelledDetection): boolean {
  const lexicon = embeddedLexicon();
  const word = typed.toLowerCase();
  const couldBeName = typed !== word && !opensSentence;
  return (
    outcome === "typed" && word.length > 4 && !couldBeName && !lexicon.findListed(word) && lexicon.isMisspelling(word)
  );
}
