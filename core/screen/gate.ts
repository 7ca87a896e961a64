import type { CorrectionRequest, Detection } from "../corrector.ts";
import { type DecisionModel, partFor, probabilitiesOf } from "../decision/decision-model.ts";
import { type Features, featuresOf } from "../decision/features.ts";
import { useKey } from "../document/analysis.ts";
import { TERM_USES } from "../document/document.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";

/**
 * A decision step that is fitted on what is known before the language model runs. Its `flagAt` is the probability of
 * an error from which a place passes in a clean document.
 */
export type Gate = DecisionModel;

/** By the document's noise level, what the threshold is multiplied by. */
const OPENING = [1, 0.4, 0.2];

/** The alternatives that are likely enough to be scored, or nothing if the place is almost surely right. */
export function passingAlternatives(
  gate: Gate,
  detection: Detection,
  request: CorrectionRequest,
  lexicon: Lexicon,
): string[] | undefined {
  // What an exact rule proposes is rare in any text.
  if (detection.slip === "doubled" || detection.slip === "article")
    return detection.alternatives.map(({ text }) => text);
  const typed = detection.typed.toLowerCase();
  // Dictionaries list a few hundred known misspellings, and the fitting text holds too few to learn that from.
  const corrections = detection.alternatives.filter(({ text }) => lexicon.isMisspelling(typed, text.toLowerCase()));
  if (corrections.length > 0 && lexicon.findListed(typed)) return corrections.map(({ text }) => text);
  const part = partFor(gate, detection);
  const threshold = part.flagAt * OPENING[request.noiseLevel ?? 0];
  const features = gateFeaturesOf(detection, request, lexicon);
  const { alternatives, other } = probabilitiesOf(part, features, detection.alternatives.length);
  if (alternatives.reduce((sum, probability) => sum + probability, other) < threshold) return undefined;
  return detection.alternatives.filter((_, index) => alternatives[index] >= threshold / 2).map(({ text }) => text);
}

/** A search is cached by its request, so the gate may know no more of the document than that holds. */
export function gateFeaturesOf(
  detection: Detection,
  { text, terms, noiseLevel = 0 }: CorrectionRequest,
  lexicon: Lexicon,
): Features[] {
  const uses = { get: (key: string): number => (terms.some((term) => useKey(term) === key) ? TERM_USES : 1) };
  return featuresOf(detection, text, { uses, noiseLevel }, lexicon);
}
