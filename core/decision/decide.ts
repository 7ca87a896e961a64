import type { Correction, Detection } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { inTypedCase } from "../document/sentence-case.ts";
import { TERM_USES } from "../document/vocabulary.ts";
import type { Flag } from "../finding.ts";
import { casingOf, inCasing, isKnownMisspelling, SHORTEST_KNOWN_TYPO } from "../lexicon/casing.ts";
import { dialectOf, respell } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { isWrittenAsName } from "../prose/words.ts";
import { SLIPS } from "../screen/slips.ts";
import { Tag } from "../screen/tags.ts";
import { affectEachOther } from "../search/beam.ts";
import { againstStaying, type DecisionModel, type Features, oddsOf } from "./decision-model.ts";
import { isFlagged, type PriorShifts } from "./error-rates.ts";
import { featuresOf } from "./features.ts";

/** A detection with its log-odds in a text of the usual rate of errors: that no alternative is right, and then each one's. */
export interface Weighed {
  readonly detection: Detection;
  readonly odds: readonly number[];
  readonly model: DecisionModel;
}

interface Suggestion {
  readonly text: string;
  probability: number;
}

const MOST_SUGGESTIONS = 5;
/** If no candidate is as likely as this, they would only mislead. */
const LEAST_PLAUSIBLE = 0.05;
/** The prior in a vernacular and for a writer's own words. The fitting text has too few for the trees to learn it. */
const LIKELY_MEANT = -4;
/** The prior of a short word that no list has, which is often an abbreviation. */
const ABBREVIATION = -2;
/** Below these log-odds, a model has all but ruled out the best candidate. */
const DISBELIEF = -6;
/** From this shift of the prior on, a text is thick with misspellings. */
const NOISY = 1;
const LONGEST_ABBREVIATION = 3;
/** The record of a long known misspelling makes up for some probability. */
const SURE_ON_RECORD = 0.8;

export function weigh(
  window: DocumentWindow,
  { detections }: Correction,
  document: ProseDocument,
  decision: DecisionModel,
): Weighed[] {
  const { paragraph, offset } = window.placed;
  return detections.map((detection) => {
    const { slip, start, end, typed, alternatives } = detection;
    const model = (slip && decision.slips) || decision;
    const { prior = 0, ifShorter = 0 } = slip ? SLIPS[slip] : {};
    const rows = featuresOf(detection, window, document);
    const isSpoken = document.isVernacular(paragraph.toSource({ start: offset + start, end: offset + end }));
    const own = isSpoken ? LIKELY_MEANT : priorOf(detection, rows[0], window, document);
    const odds = oddsOf(model, rows, alternatives.length).map(
      (one, at) => one + prior + own + (alternatives[at - 1]?.text.length < typed.length ? ifShorter : 0),
    );
    return { detection, model, odds };
  });
}

/** Names, abbreviations and a writer's own words are likely meant. */
function priorOf(
  { slip, typed, alternatives, opensSentence }: Detection,
  { nameLike, capitalNeighbours, dropsAccents, term }: Features,
  { lexicon, request }: DocumentWindow,
  document: ProseDocument,
): number {
  const ifMeant = (isMeant: boolean): number => (isMeant ? LIKELY_MEANT : 0);
  if (slip) return ifMeant(SLIPS[slip].tag === Tag.capital && document.isName(typed));
  // The fitting text of the other languages has few people's names.
  if (request.dictionary && nameLike && !term)
    return LIKELY_MEANT * (dropsAccents ? 3 : Math.min(1, capitalNeighbours));
  const isTypo = isKnownMisspelling(lexicon, typed);
  if (lexicon.statusOf(typed) === "known") return ifMeant(!isTypo && document.isOwnWord(useKey(typed)));
  const { score = 0, screenOdds = 0 } = alternatives[0] ?? {};
  if (typed.length <= LONGEST_ABBREVIATION) return score < DISBELIEF ? LIKELY_MEANT : isTypo ? 0 : ABBREVIATION;
  const isOdd = screenOdds < DISBELIEF || isWrittenAsName({ text: typed, opensSentence });
  return ifMeant(casingOf(typed) === "mixed" || (!isTypo && isOdd && document.uses.of(useKey(typed)) >= TERM_USES));
}

/** Turns a window's detections into flags. They may overlap; the strongest come first. */
export function decide(
  window: DocumentWindow,
  weighed: readonly Weighed[],
  document: ProseDocument,
  shifts: PriorShifts,
): Flag[] {
  const flags = weighed
    .flatMap((one) => judge(one, window.lexicon, document, shifts) ?? [])
    .sort((a, b) => b.strength - a.strength)
    .map(({ flag }) => inTypedCase(flag, window.request.text, window.placed.text));
  // One slip can often be mended in several ways, as "a files" can. Two words in a row may both lack a capital.
  const isRival = (a: Flag, b: Flag): boolean =>
    Boolean(a.slip && b.slip) && a.kind !== "capital" && b.kind !== "capital" && affectEachOther(a, b);
  // What can be mended as a misspelling is one, and may then have a sure fix.
  const isMisspelling = ({ start, suggestions: [first] }: Flag): boolean =>
    flags.some((other) => !other.slip && other.start === start && other.suggestions[0] === first);
  return flags
    .filter((flag) => !flag.slip || !isMisspelling(flag))
    .filter((flag, rank, kept) => !kept.slice(0, rank).some((other) => isRival(other, flag)));
}

function judge(
  { detection, odds, model }: Weighed,
  lexicon: Lexicon,
  document: ProseDocument,
  shifts: PriorShifts,
): { flag: Flag; strength: number } | undefined {
  const { start, end, typed, slip, alternatives, opensSentence } = detection;
  const sort = slip ? "slips" : "spelling";
  const [other, ...probabilities] = againstStaying(odds.map((one) => one + shifts[sort]));
  const suggestions = slip
    ? alternatives.map(({ text }, at) => ({ text, probability: probabilities[at] })).sort(likelierFirst)
    : distinctSuggestions(detection, probabilities, document, lexicon, shifts.spelling > NOISY);
  const [best = { text: "", probability: 0 }] = suggestions;
  const isListed = Boolean(slip) || typed.includes(" ") || lexicon.statusOf(typed) === "known";
  // To flag a real word helps only if there is a likely one to put in its place.
  const error = isListed ? best.probability : suggestions.reduce((sum, one) => sum + one.probability, other);
  const flagAt = (isListed && model.flagListedAt) || model.flagAt;
  // A name that recurs is someone's own.
  const isMisspelledName =
    lexicon.statusOf(best.text.toLowerCase()) === "miscased" && document.uses.of(useKey(typed)) < TERM_USES;
  // It is reported however often a writer repeats it. A short one may be an abbreviation, so its sentence must agree.
  const isKnownTypo =
    !isListed &&
    (typed.length > LONGEST_ABBREVIATION || alternatives[0]?.score > 0) &&
    (!isWrittenAsName({ text: typed, opensSentence }) || isMisspelledName) &&
    isKnownMisspelling(lexicon, typed, best.text);
  if (!isKnownTypo && !isFlagged(error, flagAt, document.preferences.sensitivity, sort, shifts[sort])) return undefined;

  const shown =
    best.probability >= LEAST_PLAUSIBLE || isKnownTypo || slip ? suggestions.slice(0, MOST_SUGGESTIONS) : [];
  const isSpacing = `${typed}${shown[0]?.text}`.includes(" ");
  const isOnRecord = isKnownTypo && typed.length >= SHORTEST_KNOWN_TYPO;
  const flag: Flag = {
    start,
    end,
    ...(slip
      ? { slip, kind: SLIPS[slip].kind, reason: SLIPS[slip].reason }
      : { kind: isSpacing ? "spacing" : isListed ? "real-word" : "non-word" }),
    confidence: Math.floor(Math.min(1, shown[0]?.probability ?? error) * 1000) / 1000,
    isProbable: model.sureAt !== undefined && best.probability >= (isOnRecord ? SURE_ON_RECORD : model.sureAt),
    suggestions: shown
      .filter((one) => !slip || one === best || one.probability >= LEAST_PLAUSIBLE)
      .map(({ text }) => text),
  };
  // Of two readings of the same words, the surer wins, and between equally sure ones the search's favourite.
  return { flag, strength: best.probability + (alternatives[0]?.score ?? 0) / 1000 };
}

function likelierFirst(a: Suggestion, b: Suggestion): number {
  return b.probability - a.probability;
}

/** One word in two cases or two dialects is one suggestion, in its likelier form. The best comes first. */
function distinctSuggestions(
  { typed, start, alternatives }: Detection,
  probabilities: readonly number[],
  { dialect }: ProseDocument,
  lexicon: Lexicon,
  isNoisy: boolean,
): Suggestion[] {
  const merged = new Map<string, Suggestion>();
  const readings = alternatives.map((one, index) => ({ ...one, probability: probabilities[index] }));
  for (const { text: proposed, edits, probability } of readings.sort(likelierFirst)) {
    const word = proposed.toLowerCase();
    // Comments and list items often open in lower case, and a fix keeps that. Amid noise the capital may have been lost.
    const opensLower = start === 0 && !isNoisy && casingOf(typed) === "lower" && casingOf(proposed) === "capitalized";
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
