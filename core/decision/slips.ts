import type { Alternative, Detection } from "../corrector.ts";
import type { Flag } from "../finding.ts";
import { affectEachOther } from "../search/beam.ts";
import { overlaps } from "../span.ts";
import { type DecisionModel, probabilitiesOf } from "./decision-model.ts";
import type { Features } from "./features.ts";

/** These are so often right twice that the language model must be clearly against it, in nats. */
const OFTEN_TWICE = { words: /^(?:had|that|is|do|in|on|very|so|no)$/i, leastGain: 6 };
/** Singular and plural are often both right, more often than in the fitting text, so a form must be this much likelier. */
const FORM_CAUTION = 1.6;
/** Further suggestions must be this likely, or they would only mislead. */
const LEAST_PLAUSIBLE = 0.05;

/** The flag for a slip of grammar, if its best repair reaches a probability. */
export function slipFlag(
  detection: Detection,
  features: readonly Features[],
  model: DecisionModel,
  threshold: number,
): Flag | undefined {
  const { start, end, slip } = detection;
  const { alternatives: probabilities } = probabilitiesOf(model, features, detection.alternatives.length);
  const ranked = detection.alternatives
    .map((alternative, index) => ({ ...alternative, probability: probabilities[index] }))
    .sort((a, b) => b.probability - a.probability);
  const [best] = ranked;
  if (
    best.probability < threshold * (slip === "form" ? FORM_CAUTION : 1) ||
    (slip === "doubled" && mayBeMeantTwice(best))
  )
    return undefined;
  return {
    start,
    end,
    kind: "grammar",
    slip,
    confidence: Math.floor(best.probability * 1000) / 1000,
    isProbable: best.probability >= (model.sureAt ?? Number.POSITIVE_INFINITY),
    suggestions: ranked.filter(({ probability }) => probability >= LEAST_PLAUSIBLE).map(({ text }) => text),
  };
}

/**
 * One error can often be mended in several ways, as "a files" or "to to" can. A slip is flagged only if it is likelier
 * than the slips near it and than the misspellings that it overlaps.
 */
export function withoutRivals(slips: readonly Flag[], spellings: readonly Flag[]): Flag[] {
  const kept: Flag[] = [];
  for (const slip of slips.toSorted((a, b) => b.confidence - a.confidence)) {
    const isBeaten = spellings.some((other) => overlaps(other, slip) && other.confidence >= slip.confidence);
    if (!isBeaten && !kept.some((other) => affectEachOther(other, slip))) kept.push(slip);
  }
  return kept;
}

function mayBeMeantTwice({ text, score }: Alternative): boolean {
  return OFTEN_TWICE.words.test(text) && score < OFTEN_TWICE.leastGain;
}
