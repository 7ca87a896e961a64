import type { Alternative, Correction, Detection } from "../corrector.ts";
import type { DocumentTraits } from "../document/document.ts";
import type { FindingKind, Flag } from "../finding.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { dialectOf, respell } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Window } from "../prose/windows.ts";
import type { Sensitivity } from "../rules.ts";
import { type DecisionModel, probabilitiesOf } from "./decision-model.ts";
import { defenceOf } from "./deliberate.ts";
import { featuresOf } from "./features.ts";
import { leastErrorProbabilityOf, leastProbabilityOf } from "./floors.ts";
import { slipFlag, withoutRivals } from "./slips.ts";

interface Suggestion {
  readonly text: string;
  probability: number;
}

interface Verdict {
  readonly detection: Detection;
  readonly suggestions: readonly Suggestion[];
  readonly errorProbability: number;
}

const MOST_SUGGESTIONS = 5;
/** If no candidate is as likely as this, or has this score, they would only mislead. */
const LEAST_PLAUSIBLE = 0.1;
const CLEAR_SCORE = 6;
/** What the odds of an error are multiplied by before they meet the threshold. */
const READINESS: Record<Sensitivity, number> = { low: 1 / 6, normal: 1, high: 3 };

/** Turns a window's detections into flags, in the light of the whole document. They may overlap; the strongest come first. */
export function decide(
  window: Window,
  correction: Correction,
  document: DocumentTraits,
  model: DecisionModel,
  lexicon: Lexicon,
): Flag[] {
  const thresholdOf = (flagAt: number): number =>
    flagAt / (flagAt + READINESS[document.rules.sensitivity] * (1 - flagAt));
  const thresholdFor = ({ typed }: Detection): number =>
    thresholdOf(model.flagListedAt && lexicon.statusOf(typed) === "known" ? model.flagListedAt : model.flagAt);
  // However often a writer repeats it.
  const isKnownTypo = ({ typed, opensSentence, alternatives }: Detection): boolean =>
    (opensSentence || casingOf(typed) === "lower") &&
    lexicon.statusOf(typed) !== "known" &&
    lexicon.isMisspelling(typed.toLowerCase(), alternatives[0]?.text.toLowerCase() ?? "");
  const { grammar } = model;
  const slips = correction.detections.flatMap((detection) => {
    if (!detection.slip || !grammar) return [];
    return (
      slipFlag(
        detection,
        featuresOf(detection, window.text, document, lexicon),
        grammar,
        thresholdOf(grammar.flagAt),
      ) ?? []
    );
  });
  const spellings = correction.detections
    .filter(({ slip }) => !slip)
    .map((detection) => judge(detection, window, document, model, lexicon))
    .filter(({ detection, errorProbability }) => errorProbability >= thresholdFor(detection) || isKnownTypo(detection))
    .sort((a, b) => strength(b) - strength(a))
    .map(({ detection, suggestions, errorProbability }): Flag => {
      const [best] = suggestions;
      return {
        start: detection.start,
        end: detection.end,
        kind: kindOf(detection.typed, best?.text, lexicon),
        confidence: Math.floor((best?.probability ?? errorProbability) * 1000) / 1000,
        isProbable: best?.probability >= (model.sureAt ?? Number.POSITIVE_INFINITY),
        suggestions: suggestions.slice(0, MOST_SUGGESTIONS).map(({ text }) => text),
      };
    });
  return [...withoutRivals(slips, spellings), ...spellings];
}

function judge(
  detection: Detection,
  window: Window,
  document: DocumentTraits,
  model: DecisionModel,
  lexicon: Lexicon,
): Verdict {
  const features = featuresOf(detection, window.text, document, lexicon);
  const { alternatives, other } = probabilitiesOf(model, features, detection.alternatives.length);
  const counts = defenceOf(detection, window.text, document, lexicon);
  const readings = detection.alternatives
    .map((one, index) => ({ ...one, probability: alternatives[index] }))
    .filter((one) => counts?.(one) ?? true);
  const distinct = distinctSuggestions(readings, detection, document, lexicon);
  const best = distinct[0]?.probability ?? 0;
  const total = distinct.reduce((sum, { probability }) => sum + probability, other);
  const anyError = Math.max(leastErrorProbabilityOf(detection, lexicon), Math.min(1, total));
  const isOneUnlistedWord = !detection.typed.includes(" ") && lexicon.statusOf(detection.typed) !== "known";
  return {
    detection,
    suggestions: best >= LEAST_PLAUSIBLE || detection.alternatives[0]?.score >= CLEAR_SCORE ? distinct : [],
    // To flag a real word or a chosen one helps only if there is a likely one to put in its place.
    errorProbability: isOneUnlistedWord && !counts ? anyError : best,
  };
}

/** One word in two cases or two dialects is one suggestion, in its likelier form. The best comes first. */
function distinctSuggestions(
  readings: readonly (Alternative & Suggestion)[],
  detection: Detection,
  document: DocumentTraits,
  lexicon: Lexicon,
): Suggestion[] {
  const likelierFirst = (a: Suggestion, b: Suggestion): number => b.probability - a.probability;
  const merged = new Map<string, Alternative & Suggestion>();
  for (const reading of readings.toSorted(likelierFirst)) {
    const text = inDialect(inOpeningCase(reading.text, detection, document, lexicon), document, lexicon);
    const word = text.toLowerCase();
    const key = (dialectOf(lexicon.findListed(word)) === "british" && respell(lexicon, word, "american")?.word) || word;
    const same = merged.get(key);
    if (same) same.probability += reading.probability;
    else if (reading.edits === 0 ? text !== detection.typed : word !== detection.typed.toLowerCase())
      merged.set(key, { ...reading, text });
  }
  return [...merged.values()]
    .map((one) => ({
      text: one.text,
      probability: Math.max(one.probability, leastProbabilityOf(one, detection, document, lexicon)),
    }))
    .sort(likelierFirst);
}

/** Of two readings of the same words, the surer wins, and between equally sure ones the search's favourite. */
function strength({ detection, suggestions }: Verdict): number {
  return (suggestions[0]?.probability ?? 0) + (detection.alternatives[0]?.score ?? 0) / 1000;
}

/** Comments and list items often open in lower case, and a fix keeps that. Amid noise the capital may have been lost. */
function inOpeningCase(
  text: string,
  { typed, start }: Detection,
  { noiseLevel }: DocumentTraits,
  lexicon: Lexicon,
): string {
  const lower = text.toLowerCase();
  const isOrdinary = lexicon.findListed(lower.split(" ")[0])?.capitals === 0;
  return start === 0 &&
    noiseLevel === 0 &&
    casingOf(typed) === "lower" &&
    casingOf(text) === "capitalized" &&
    isOrdinary
    ? lower
    : text;
}

function inDialect(text: string, { dialect }: DocumentTraits, lexicon: Lexicon): string {
  const word = text.toLowerCase();
  const twin = dialect && dialectOf(lexicon.findListed(word)) ? respell(lexicon, word, dialect) : undefined;
  return twin ? inCasing(casingOf(text), twin.word) : text;
}

function kindOf(typed: string, suggestion: string | undefined, lexicon: Lexicon): FindingKind {
  if (typed.includes(" ") || suggestion?.includes(" ")) return "spacing";
  return lexicon.statusOf(typed) === "known" ? "real-word" : "non-word";
}
