import type { Corrector } from "../../core/corrector.ts";
import { shiftFor } from "../../core/decision/error-rates.ts";
import { featuresOf } from "../../core/decision/features.ts";
import type { Languages } from "../../core/document/window-languages.ts";
import { PROOFREADING_KINDS } from "../../core/finding.ts";
import { isWrittenAsName } from "../../core/prose/words.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";

export interface WeightedLines extends ParallelLines {
  readonly weight?: number;
  /** Whether its errors are slips. Then only the slips in it are examples, and otherwise only the misspellings. */
  readonly hasSlips?: boolean;
}

export async function examplesOf(
  documents: readonly WeightedLines[],
  corrector: Corrector,
  languages?: Languages,
): Promise<Example[]> {
  const examples: Example[] = [];
  for (const lines of documents) {
    const { weight = 1, hasSlips = false } = lines;
    const all = await labelDetections(lines, corrector, languages, hasSlips ? [] : PROOFREADING_KINDS);
    const own = all.filter((one) => Boolean(one.detection.slip) === hasSlips && !isUnfixedTypo(one));
    const errors = own.filter(({ outcome }) => outcome !== "typed").length;
    const shift = hasSlips ? 0 : shiftFor("spelling", errors, own[0]?.document.wordCount ?? 0);
    for (const { detection, window, document, outcome } of own) {
      const features = featuresOf(detection, window, document);
      examples.push({ features, alternatives: detection.alternatives.length, outcome, weight, shift });
    }
  }
  return examples;
}

/** The correct side of the data has typos of its own, which would teach the model to doubt the list of misspellings. */
function isUnfixedTypo({
  detection: { typed, opensSentence, slip },
  window: { lexicon },
  outcome,
}: LabelledDetection): boolean {
  const word = typed.toLowerCase();
  return (
    !slip &&
    outcome === "typed" &&
    word.length > 4 &&
    !isWrittenAsName({ text: typed, opensSentence }) &&
    !lexicon.findListed(word) &&
    lexicon.isMisspelling(word)
  );
}
