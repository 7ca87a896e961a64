// Capitals make a word look like a name or an acronym, and the models read them badly. So text in ALL CAPS or in
// Title Case is searched as the ordinary sentence that it stands for.
import type { Flag } from "../finding.ts";
import { capitalize, casingOf, spellingOf } from "../lexicon/casing.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { WordFlag } from "../lexicon/word-flags.ts";
import type { Word } from "../prose/words.ts";
import { applyReplacements } from "../span.ts";

/** Fewer words in a row are as often a name, or a list of acronyms. */
const FEWEST_WORDS = 4;
/** A title leaves words that are as frequent as this in lower case. */
const SMALL_WORD = -8;
const COMMON_WORD = -13.5;
const LONGEST_ACRONYM = 4;
const TWO_EDITS_FROM_LENGTH = 8;

/** Has the length of `text`. Words that may be names keep their capitals. */
export function inSentenceCase(text: string, words: readonly Word[], lexicon: EnglishLexicon): string {
  const isTitle = words.every(
    (word) => /^\p{Lu}/u.test(word.text) || (lexicon.find(word.text)?.logFrequency ?? SMALL_WORD) > SMALL_WORD,
  );
  const runs = isTitle ? [words.filter((word) => /^\p{Lu}/u.test(word.text))] : runsInCapitals(words);
  const recased = runs.flatMap((run) => {
    const isShouted = run.every(isInCapitals);
    const ordinary = run.filter((word) => isOrdinary(word.text.toLowerCase(), lexicon));
    if (run.length < 2 || 2 * ordinary.length < run.length) return [];
    const typos = run.filter((word) => mayBeTypo(word.text.toLowerCase(), lexicon));
    if (run.length < FEWEST_WORDS && typos.length === 0) return [];
    return run.flatMap((word) => {
      if (!isShouted && casingOf(word.text) !== "capitalized") return [];
      const lower = word.text.toLowerCase();
      const entry = lexicon.findListed(lower);
      const spelling = typos.includes(word)
        ? lower
        : entry && (isShouted || ordinary.includes(word)) && spellingOf(entry);
      if (!spelling || spelling.length !== word.text.length) return [];
      return [{ ...word, text: word.opensSentence ? capitalize(spelling) : spelling }];
    });
  });
  return recased.length > 0 ? applyReplacements(text, recased) : text;
}

/** A flag on the `searched` text, with suggestions in the case of the `typed` one. */
export function inTypedCase(flag: Flag, searched: string, typed: string): Flag {
  const words = typed.slice(flag.start, flag.end);
  if (searched === typed || searched.toLowerCase() !== typed.toLowerCase() || !/^\p{Lu}/u.test(words)) return flag;
  const isShouted = !/\p{Ll}/u.test(words.length > 1 ? words : typed.slice(flag.start, flag.end + 2));
  const recase = (text: string): string =>
    isShouted ? text.toUpperCase() : text.replace(/^\p{Ll}+\b|(?<= )\p{Ll}{4,}\b/gu, capitalize);
  return { ...flag, isProbable: false, suggestions: [...new Set(flag.suggestions.map(recase))] };
}

function runsInCapitals(words: readonly Word[]): Word[][] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (isInCapitals(word)) runs[runs.length - 1].push(word);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs.filter(({ length }) => length >= FEWEST_WORDS);
}

function isInCapitals({ text }: Word): boolean {
  return !/[a-z]/.test(text) && text === text.toUpperCase();
}

export function isOrdinary(word: string, lexicon: EnglishLexicon): boolean {
  const entry = lexicon.findListed(word);
  return entry?.capitals === 0 && entry.flags !== WordFlag.technical;
}

/** Whether a word that no corpus has is close to a common one. Nearly every acronym is, so those need a very common one. */
function mayBeTypo(word: string, lexicon: EnglishLexicon): boolean {
  if (lexicon.isMisspelling(word)) return !lexicon.findListed(word);
  if (word.length <= 2 || lexicon.find(word)) return false;
  const least = word.length <= LONGEST_ACRONYM ? SMALL_WORD : COMMON_WORD;
  return lexicon
    .near(word, word.length < TWO_EDITS_FROM_LENGTH ? 1 : 2)
    .some(({ entry }) => entry.logFrequency > least && isOrdinary(entry.word, lexicon));
}
