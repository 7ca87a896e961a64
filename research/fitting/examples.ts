import type { Corrector } from "../../core/corrector.ts";
import { type Features, featuresOf } from "../../core/decision/features.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";

export interface WeightedLines extends ParallelLines {
  readonly weight?: number;
  /** Whether its errors are slips of grammar, which must not pass for misspellings that no candidate mends. */
  readonly hasSlips?: boolean;
}

type Featurizer = (labelled: LabelledDetection) => Features[];

const decisionFeatures: Featurizer = ({ detection, request, document }) =>
  featuresOf(detection, request.text, document, embeddedLexicon());

export async function examplesOf(
  document: WeightedLines,
  corrector: Corrector,
  featurize: Featurizer = decisionFeatures,
): Promise<Example[]> {
  return (await labelDetections(document, corrector))
    .filter((one) => one.detection.slip || !isUnfixedTypo(one))
    .map((one) => ({
      features: featurize(one),
      alternatives: one.detection.alternatives.length,
      outcome: document.hasSlips && one.outcome === "other" ? "typed" : one.outcome,
      weight: document.weight ?? 1,
      isSlip: one.detection.slip !== undefined,
    }));
}

export async function examplesOfAll(
  documents: readonly WeightedLines[],
  corrector: Corrector,
  featurize?: Featurizer,
): Promise<Example[]> {
  const examples: Example[][] = [];
  for (const document of documents) examples.push(await examplesOf(document, corrector, featurize));
  return examples.flat();
}

/** The correct side of the data has typos of its own, which would teach the model to doubt the list of misspellings. */
function isUnfixedTypo({ detection: { typed, opensSentence }, outcome }: LabelledDetection): boolean {
  const lexicon = embeddedLexicon();
  const word = typed.toLowerCase();
  const couldBeName = typed !== word && !opensSentence;
  return (
    outcome === "typed" && word.length > 4 && !couldBeName && !lexicon.findListed(word) && lexicon.isMisspelling(word)
  );
}
