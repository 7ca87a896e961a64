import type { Correction, Detection } from "../corrector.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { inTypedCase } from "../document/sentence-case.ts";
import type { Flag } from "../finding.ts";
import { casingOf, inCasing, isKnownMisspelling, SHORTEST_KNOWN_TYPO } from "../lexicon/casing.ts";
import { dialectOf, respell } from "../lexicon/dialect.ts";
import { withoutAccents } from "../lexicon/hunspell/accents.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Sensitivity } from "../rules.ts";
import { affectEachOther } from "../search/beam.ts";
import { type DecisionModel, probabilitiesOf } from "./decision-model.ts";
import { featuresOf } from "./features.ts";

interface Suggestion {
  readonly text: string;
  probability: number;
}

const MOST_SUGGESTIONS = 5;
/** If no candidate is as likely as this, they would only mislead. */
const LEAST_PLAUSIBLE = 0.05;
/** What the odds of an error are multiplied by before they meet the threshold. */
const ODDS_FACTOR: Record<Sensitivity, number> = { low: 1 / 6, normal: 1, high: 3 };
const LONGEST_ABBREVIATION = 3;
/** What the first suggestion needs where odd words are mostly meant. */
const PLAIN_TYPO = 0.9;
/** The rule for "a" and "an" is seldom wrong, so the trees only hold a veto. */
const FLAG_ARTICLE_AT = 0.03;
/** The record of a long known misspelling makes up for some probability. */
const SURE_ON_RECORD = 0.8;
const OFTEN_TWICE = /^(had|that|do|long|very|much|many|really) \1$/i;

/** Turns a window's detections into flags, in the light of the whole document. They may overlap; the strongest come first. */
export function decide(
  window: DocumentWindow,
  correction: Correction,
  document: ProseDocument,
  model: DecisionModel,
): Flag[] {
  const flags = correction.detections
    .flatMap((detection) => judge(detection, window, document, (detection.slip && model.grammar) || model) ?? [])
    .sort((a, b) => b.strength - a.strength)
    .map(({ flag }) => inTypedCase(flag, window.request.text, window.placed.text));
  // One slip can often be mended in several ways, as "a files" can.
  return flags.filter(
    (flag, rank) => !flag.slip || !flags.slice(0, rank).some((other) => other.slip && affectEachOther(other, flag)),
  );
}

export function isFlagged(probability: number, flagAt: number, sensitivity: Sensitivity): boolean {
  return probability >= flagAt / (flagAt + ODDS_FACTOR[sensitivity] * (1 - flagAt));
}

function judge(
  detection: Detection,
  window: DocumentWindow,
  document: ProseDocument,
  model: DecisionModel,
): { flag: Flag; strength: number } | undefined {
  const { start, end, typed, slip, alternatives, opensSentence } = detection;
  const { lexicon, placed } = window;
  const features = featuresOf(detection, window, document);
  const [other, ...probabilities] = probabilitiesOf(model, features, alternatives.length);
  const suggestions = distinctSuggestions(detection, probabilities, document, lexicon);
  const [best = { text: "", probability: 0 }] = suggestions;
  const isListed = typed.includes(" ") || lexicon.statusOf(typed) === "known";
  const [{ mixed, nameLike, capitalNeighbours }] = features;
  // The fitting text has too few names and abbreviations for the trees to learn what follows.
  // "Raphaël" is no misspelling of "Raphael".
  if (nameLike && typed !== best.text && withoutAccents(typed) === best.text) return undefined;
  const mayBeName =
    (!isListed && mixed > 0) || placed.text.slice(start, end) !== typed || nameLike * capitalNeighbours > 0;
  const isPlausible = best.probability >= LEAST_PLAUSIBLE;
  const mayBeAbbreviation = !isListed && typed.length <= LONGEST_ABBREVIATION;
  // Amid many typos, an odd word is seldom meant.
  const mayBeMeant =
    ((mayBeName || mayBeAbbreviation) && (document.noiseLevel === 0 || !isPlausible)) ||
    OFTEN_TWICE.test(typed) ||
    document.isEyeDialect(placed.paragraph.toSource({ start: placed.offset + start, end: placed.offset + end }));
  // To flag a real word helps only if there is a likely one to put in its place.
  const error =
    isListed || mayBeMeant ? best.probability : suggestions.reduce((sum, one) => sum + one.probability, other);
  const fitted = (slip ? model.flagSlipAt : isListed ? model.flagListedAt : undefined) ?? model.flagAt;
  const flagAt = mayBeMeant ? PLAIN_TYPO : slip === "article" ? FLAG_ARTICLE_AT : fitted;
  // It is reported however often a writer repeats it. A short one may be an abbreviation, so its sentence must agree.
  const isKnownTypo =
    !isListed &&
    (typed.length > LONGEST_ABBREVIATION || alternatives[0]?.score > 0) &&
    (opensSentence || casingOf(typed) === "lower") &&
    isKnownMisspelling(lexicon, typed, best.text);
  if (!isKnownTypo && !isFlagged(error, flagAt, document.rules.sensitivity)) return undefined;

  const shown = isPlausible || isKnownTypo || slip ? suggestions.slice(0, MOST_SUGGESTIONS) : [];
  const isSpacing = `${typed}${shown[0]?.text}`.includes(" ");
  const isOnRecord = isKnownTypo && typed.length >= SHORTEST_KNOWN_TYPO;
  const flag: Flag = {
    start,
    end,
    ...(slip && { slip }),
    kind: slip ? "grammar" : isSpacing ? "spacing" : isListed ? "real-word" : "non-word",
    confidence: Math.floor(Math.min(1, shown[0]?.probability ?? error) * 1000) / 1000,
    isProbable: model.sureAt !== undefined && best.probability >= (isOnRecord ? SURE_ON_RECORD : model.sureAt),
    suggestions: shown
      .filter((one) => !slip || one === best || one.probability >= LEAST_PLAUSIBLE)
      .map(({ text }) => text),
  };
  // Of two readings of the same words, the surer wins, and between equally sure ones the search's favourite.
  return { flag, strength: best.probability + (alternatives[0]?.score ?? 0) / 1000 };
}

/** One word in two cases or two dialects is one suggestion, in its likelier form. The best comes first. */
function distinctSuggestions(
  { typed, start, alternatives }: Detection,
  probabilities: readonly number[],
  { dialect, noiseLevel }: ProseDocument,
  lexicon: Lexicon,
): Suggestion[] {
  const likelierFirst = (a: Suggestion, b: Suggestion): number => b.probability - a.probability;
  const merged = new Map<string, Suggestion>();
  const readings = alternatives.map((one, index) => ({ ...one, probability: probabilities[index] }));
  for (const { text: proposed, edits, probability } of readings.sort(likelierFirst)) {
    const word = proposed.toLowerCase();
    // Comments and list items often open in lower case, and a fix keeps that. Amid noise the capital may have been lost.
    const opensLower =
      start === 0 && noiseLevel === 0 && casingOf(typed) === "lower" && casingOf(proposed) === "capitalized";
    const cased = opensLower && lexicon.findListed(word.split(" ")[0])?.capitals === 0 ? word : proposed;
    const own = dialectOf(lexicon.findListed(word));
    const twin = dialect && own && respell(lexicon, word, dialect);
    const text = twin ? inCasing(casingOf(cased), twin.word) : cased;
    const key = (own === "british" && respell(lexicon, word, "american")?.word) || word;
    const same = merged.get(key);
    if (same) same.probability += probability;
    else if (edits === 0 ? text !== typed : text.toLowerCase() !== typed.toLowerCase())
      merged.set(key, { text, probability });
  }
  return [...merged.values()].sort(likelierFirst);
}
