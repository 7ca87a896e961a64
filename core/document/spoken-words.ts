// Words that are written as they are spoken: clipped, stuttered, stretched or broken off. They are meant.
import { casingOf } from "../lexicon/casing.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import type { Word } from "../prose/words.ts";

/** What speakers drop from a word's end and from its start. */
const DROPPED = { end: "g d t f th e y l ll n r ve".split(" "), start: "h th a be e i un ex".split(" ") };
const COMMON_WORD = -13.5;
const OPENING_QUOTE = /(?<![\p{L}\d])'\p{L}/u;
/** A dash or an ellipsis with which a speech ends. */
const BREAK = /^(?:[—–―…]|-+|\.\.\.)[?!]?(?:"|'(?!\p{L}))/u;
const LONGEST_STUTTER = 4;
const STUTTER = /^(\p{L}+)(?:[-–—…]|\.\.\.) ?\1/iu;
/** The apostrophe of a possessive, one that is misplaced, and that of jargon such as "grep'd". */
const ORDINARY_APOSTROPHE = /'(?:s|nt|e?d|ing)$/;
/** The commonest words of vernaculars that the dictionaries list. */
const VERNACULAR_WORDS = new Set("ain't y'all ye yer thee thou nae hae".split(" "));

/** `text` is that of the word's window. */
export function isWrittenAsSpoken(word: Word, text: string, lexicon: EnglishLexicon): boolean {
  const lower = word.text.toLowerCase();
  if (isStretched(lower, lexicon) || isClipped(word, text, lexicon)) return true;
  if (text[word.end] === " ") return false;
  if (word.text.length <= LONGEST_STUTTER && STUTTER.test(text.slice(word.start, word.end + 8))) return true;
  return BREAK.test(text.slice(word.end, word.end + 6)) && !isCommon(lower, lexicon) && !isKnownTypo(lower, lexicon);
}

/** Whether a word gives away a vernacular, as "nothin'", "s'pose" and "ye" do. */
export function marksVernacular(word: Word, text: string, lexicon: EnglishLexicon): boolean {
  const lower = word.text.toLowerCase();
  if (VERNACULAR_WORDS.has(lower)) return casingOf(word.text) !== "upper";
  if (lower.includes("'")) {
    const isOrdinary = ORDINARY_APOSTROPHE.test(lower) || lexicon.findListed(lower) || lexicon.isMisspelling(lower);
    return !isOrdinary && casingOf(word.text) === "lower";
  }
  // After an opening quote, the apostrophe may be the closing one.
  return (
    text[word.end] === "'" &&
    isClipped(word, text, lexicon) &&
    (lower.endsWith("in") || !OPENING_QUOTE.test(text.slice(0, word.end)))
  );
}

/** Whether an apostrophe stands for letters at one end of a word. */
function isClipped({ start, end, text: typed }: Word, text: string, lexicon: EnglishLexicon): boolean {
  const [before, after] = [text[start - 1] === "'", text[end] === "'"];
  if (before === after) return false;
  const word = typed.toLowerCase();
  if (before) return !lexicon.findListed(word) && DROPPED.start.some((letters) => isCommon(letters + word, lexicon));
  if (word.endsWith("in") && lexicon.findListed(`${word}g`)) return true;
  return !word.endsWith("s") && DROPPED.end.some((letters) => isCommon(word + letters, lexicon));
}

/** A letter that is typed three times in place of two is a typo, as in "misssing". */
function isStretched(word: string, lexicon: EnglishLexicon): boolean {
  if (!/(.)\1\1/.test(word) || lexicon.isMisspelling(word)) return false;
  const withRuns = (letters: string): string => word.replace(/(.)\1{2,}/g, letters);
  return isCommon(withRuns("$1$1"), lexicon) ? /(.)\1{3}/.test(word) : lexicon.find(withRuns("$1")) !== undefined;
}

/** Many a word's beginning is on record as a misspelling of the whole, so those do not count. */
function isKnownTypo(word: string, lexicon: EnglishLexicon): boolean {
  return lexicon.isMisspelling(word) && !lexicon.near(word, 1).some(({ entry }) => entry.word.startsWith(word));
}

function isCommon(word: string, lexicon: EnglishLexicon): boolean {
  const entry = lexicon.findListed(word);
  return entry?.capitals === 0 && entry.logFrequency > COMMON_WORD;
}
