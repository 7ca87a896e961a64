// What must be known before a fix is made unseen. What is not known makes a finding a question.
import { editDistance } from "../channel/edit-distance.ts";
import { useKey } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { JARGON_PACKAGES, TERM_USES } from "../document/vocabulary.ts";
import type { Flag } from "../finding.ts";
import { isKnownMisspelling, SHORTEST_KNOWN_TYPO } from "../lexicon/casing.ts";
import { withoutAccents } from "../lexicon/hunspell/accents.ts";
import { LEAST_FUNCTION_WORD_FREQUENCY, UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { isFullSentence } from "../prose/windows.ts";
import { findWords, isWrittenAsName } from "../prose/words.ts";
import type { Span } from "../span.ts";
import { isMention } from "./mentions.ts";
import { isVerbatim } from "./verbatim.ts";

/** A flag's first suggestion, in its place. */
export interface Fix {
  readonly flag: Flag;
  readonly window: DocumentWindow;
  readonly document: ProseDocument;
  /** In the window's paragraph. */
  readonly span: Span;
  /** In the window. */
  readonly sentence: Span;
  readonly typed: string;
  readonly right: string;
  /** What would stand there in the document, with its markup. */
  readonly edit: string;
}

/** A sentence shows its language by this many other words of the dictionary, which are this share of all. */
const LANGUAGE_EVIDENCE = { words: 3, share: 0.7 };
/** No sentence needs one of these twice in a row, unlike "had had" or "log in in time". */
const NEVER_TWICE = /^(the|an?|of|and|or|to|be|are|we|with|from|than|at|by|as|for) \1$/i;
/** Shorter words follow almost any letter by chance. */
const SHORTEST_COINED_FROM = 4;
/** Programs repeat common misspellings too, so only a short one that more of them use is jargon, as "iif" is. */
const ABBREVIATION = { letters: 3, packages: 10 };
/** A licence must be kept as it was granted. */
const LEGAL_TERMS =
  /\b(?:copyright (?:\(c\)|©|\d|notice|holder)|warrant(?:y|ies)|hereby|licen[cs]ed under|licensee|public licen[cs]e)/i;

export function isSure(fix: Fix): boolean {
  return [isProbable, isOwnText, isCertainlyProse, isInItsLanguage, isWrongByEveryStandard, keepsLayout].every(
    (isKnown) => isKnown(fix),
  );
}

/**
 * Whether a replacement cannot change the syntax around it. Letters and spaces end no string, but any other sign may, and
 * its escape would depend on every layer of quoting.
 */
export function isEditable({ isQuoted }: Paragraph, typed: string, right: string): boolean {
  const signsIn = (text: string): string => text.replace(/[\p{L}\p{M}\p{N} -]/gu, "");
  return !isQuoted || signsIn(typed).includes(signsIn(right));
}

function isProbable({ flag, right }: Fix): boolean {
  return flag.isProbable === true && right === flag.suggestions[0];
}

/** Nor is it quoted, or shown for its spelling. */
export function isOwnText(fix: Pick<Fix, "document" | "window" | "span" | "right">): boolean {
  const { document, window, span, right } = fix;
  const { paragraph } = window.placed;
  return (
    document.isOwn &&
    !LEGAL_TERMS.test(window.placed.text) &&
    !document.protectedSpans.overlaps(paragraph.toSource(span)) &&
    !isVerbatim(document, paragraph, span) &&
    !isMention(paragraph, span, right, document.source)
  );
}

/** A program may compare a string with another, and other code may use a name. */
function isCertainlyProse({ window: { placed } }: Fix): boolean {
  return placed.paragraph.isCertain && ["prose", "comment"].includes(placed.paragraph.where);
}

function isInItsLanguage({ flag, sentence, window: { placed, lexicon, isAmidForeign } }: Fix): boolean {
  const others = findWords(placed, lexicon).filter(
    ({ start, end }) => sentence.start <= start && end <= sentence.end && (end <= flag.start || flag.end <= start),
  );
  // Words in capitals are mostly labels or the names of constants.
  const listed = others.flatMap(
    ({ text }) => (!/\p{Lu}{2}/u.test(text) && lexicon.findListed(text.toLowerCase())) || [],
  );
  // A sentence that has its stop is whole, and no list or label.
  const fewest = LANGUAGE_EVIDENCE.words - Number(/\p{L}[.!?]$/u.test(placed.text.slice(0, sentence.end)));
  return (
    !isAmidForeign &&
    listed.length >= Math.max(fewest, LANGUAGE_EVIDENCE.share * others.length) &&
    listed.some(isFunctionWord)
  );
}

function isFunctionWord(entry?: { readonly logFrequency?: number }): boolean {
  return (entry?.logFrequency ?? UNSEEN_LOG_FREQUENCY) > LEAST_FUNCTION_WORD_FREQUENCY;
}

function isWrongByEveryStandard(fix: Fix): boolean {
  const { flag, window, document, sentence, typed, right } = fix;
  const { lexicon, placed, request } = window;
  if (flag.slip) return flag.slip === "article" || (flag.slip === "doubled" && NEVER_TWICE.test(typed));
  // Capitals that the search did not see may be those of a name.
  if (request.text.slice(flag.start, flag.end) !== typed) return false;
  if (lexicon.mayBeRight(typed, right) || document.isVernacular(placed.source)) return false;
  // Comments leave words out, and the models then mistake a real word for another. And two words that carry meaning, such
  // as "contest" and "context", may both make sense.
  if (typed.split(" ").every((word) => lexicon.statusOf(word) === "known"))
    return (
      placed.paragraph.where === "prose" &&
      [...typed.split(" "), right].some((word) => isFunctionWord(lexicon.findListed(word.toLowerCase()))) &&
      isFullSentence(placed.text.slice(sentence.start, sentence.end)) &&
      !mayBeName(fix)
    );
  const mayBeTerm = mayBeCoined(fix) || mayBeName(fix) || document.uses.of(useKey(typed)) >= TERM_USES;
  return isUnambiguous(fix) && !mayBeJargon(fix) && (!mayBeTerm || isKnownMisspelling(lexicon, typed));
}

/** The project's code or many programs use it as a name, or use a stem that the fix would change, as in "mmaping". */
function mayBeJargon({ typed, right, document, window: { lexicon } }: Fix): boolean {
  const word = typed.toLowerCase();
  if (document.inCode.has(word) || document.preferences.projectWords?.isVouchedFor(word)) return true;
  const stem = word.replace(/(?:ing|ed|s)$/, "");
  return [word, ...(right.toLowerCase().startsWith(stem) ? [] : [stem])].some((name) => {
    const packages = lexicon.packagesWith?.(name) ?? 0;
    if (!lexicon.isMisspelling(name)) return packages >= JARGON_PACKAGES;
    return name.length <= ABBREVIATION.letters && packages >= ABBREVIATION.packages;
  });
}

/** It is made as "rvalue" and "truey" are, and the fix would change the letter that was added. */
function mayBeCoined({ typed, right, window: { lexicon } }: Fix): boolean {
  const word = typed.toLowerCase();
  const stems = [
    ...(typed[0] === right[0] ? [] : [word.slice(1)]),
    ...(word.endsWith("y") && !right.endsWith("y") ? [word.slice(0, -1), `${word.slice(0, -1)}e`] : []),
  ];
  return word.length > SHORTEST_COINED_FROM && stems.some((stem) => lexicon.findListed(stem));
}

function mayBeName({ typed, flag, sentence }: Fix): boolean {
  return isWrittenAsName({ text: typed, opensSentence: flag.start <= sentence.start + 1 });
}

/**
 * Whether the letters say which word was meant. A known misspelling must be on record for that word alone, and any other
 * one edit from it alone. Unless it is a long known one, no different suggestion may have all its letters either, as
 * "counter" has those of "cnter".
 */
function isUnambiguous({ typed, flag, window: { lexicon, request } }: Fix): boolean {
  const [word, best, ...others] = [typed, ...flag.suggestions].map((text) => text.toLowerCase());
  // The models do not know the project's terms, and may have ranked the right one too low to suggest it.
  const terms = request.terms.map((term) => term.toLowerCase()).filter((term) => term !== best && term !== word);
  const editsTo = (other: string): number => editDistance(withoutAccents(word), withoutAccents(other));
  const isKnown = isKnownMisspelling(lexicon, typed);
  const fits = (other: string): boolean =>
    isKnown ? lexicon.isMisspelling(word, other) : editsTo(other) <= Math.min(1, editsTo(best));
  const isSettled = isKnown && word.length >= SHORTEST_KNOWN_TYPO;
  const isRival = (other: string): boolean =>
    fits(other) || (!isSettled && hasLetters(other, word) && !hasLetters(other, best));
  return fits(best) && !others.some(isRival) && !terms.some((term) => editsTo(term) <= editsTo(best));
}

function hasLetters(text: string, letters: string): boolean {
  return [...letters].every((letter) => text.split(letter).length >= letters.split(letter).length);
}

/** The lines of a drawn table must still fit, and a hyphen at a line's end may belong to the word. */
function keepsLayout({ window: { placed }, span, typed, right, edit }: Fix): boolean {
  const source = placed.paragraph.sourceText(span);
  return (
    isEditable(placed.paragraph, typed, right) &&
    (!placed.paragraph.hasFixedWidth || edit.length === source.length) &&
    !/-[ \t]*[\r\n]/.test(source)
  );
}
