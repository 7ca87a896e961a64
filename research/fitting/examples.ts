import type { Corrector } from "../../core/corrector.ts";
import { featuresOf } from "../../core/decision/features.ts";
import type { Languages } from "../../core/document/window-languages.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";

export interface WeightedLines extends ParallelLines {
  readonly weight?: number;
  /** Whether its errors are slips of grammar, which must not pass for misspellings that no candidate mends. */
  readonly hasSlips?: boolean;
}

export async function examplesOf(
  documents: readonly WeightedLines[],
  corrector: Corrector,
  languages?: Languages,
): Promise<Example[]> {
  const examples: Example[] = [];
  for (const lines of documents)
    for (const one of await labelDetections(lines, corrector, languages))
      if (!isUnfixedTypo(one))
        examples.push({
          features: featuresOf(one.detection, one.window, one.document),
          alternatives: one.detection.alternatives.length,
          outcome: lines.hasSlips && one.outcome === "other" ? "typed" : one.outcome,
          weight: lines.weight ?? 1,
        });
  return examples;
}

/** The correct side of the data has typos of its own, which would teach the model to doubt the list of misspellings. */
function isUnfixedTypo({
  detection: { typed, opensSentence, slip },
  window: { lexicon },
  outcome,
}: LabelledDetection): boolean {
  const word = typed.toLowerCase();
  const couldBeName = typed !== word && !opensSentence;
  return (
    !slip &&
    outcome === "typed" &&
    word.length > 4 &&
    !couldBeName &&
    !lexicon.findListed(word) &&
    lexicon.isMisspelling(word)
  );
}
