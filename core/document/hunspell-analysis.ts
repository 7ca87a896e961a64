import { memoized } from "../helpers/memo.ts";
import { casingOf } from "../lexicon/casing.ts";
import type { HunspellLexicon } from "../lexicon/hunspell/hunspell-lexicon.ts";
import type { LanguageGuesser } from "../lexicon/languages.ts";
import { ENGLISH, languageOf } from "../lexicon/locales.ts";
import { findWords, type Word } from "../prose/words.ts";
import { type Analyzer, contextWordsIn, EMPTY_ANALYSIS, useKey } from "./analysis.ts";

/** A passage is in another language if it seems so, and the dictionary lacks this many of its words and this share. */
const FOREIGN = { words: 3, share: 0.3 };
const CACHED_WORDS = 30_000;

/** For a language other than English. */
export function createHunspellAnalyzer(locale: string, lexicon: HunspellLexicon, guesser: LanguageGuesser): Analyzer {
  const factsOf = memoized(CACHED_WORDS, (typed) => {
    const isListed = lexicon.statusOf(typed) === "known";
    const isLower = casingOf(typed) === "lower";
    return {
      isListed,
      // Names are unknown in any language.
      isStrange: isLower && (!isListed || lexicon.isLoan(typed)),
      looksMistyped: !isListed && isLower && typed.length > 2 && lexicon.commonWordsNear(typed).length > 0,
    };
  });

  return (window) => {
    const all = findWords(window, lexicon);
    const guesses = guesser.languagesOf(all.map(({ text }) => text.toLowerCase()));
    const [own, foreign, exempt]: Word[][] = [[], [], []];
    for (let first = 0, end = 1; first < all.length; first = end++) {
      while (end < all.length && guesses[end] === guesses[first]) end++;
      const passage = all.slice(first, end);
      const strange = passage.filter(({ text }) => factsOf(text).isStrange).length;
      const isOther = strange >= Math.max(FOREIGN.words, FOREIGN.share * passage.length);
      if (!isOther || guesses[first] === languageOf(locale)) own.push(...passage);
      else (guesses[first] === ENGLISH ? exempt : foreign).push(...passage);
    }
    return {
      ...EMPTY_ANALYSIS,
      words: own.map(({ text }) => useKey(text)),
      contextWords: contextWordsIn(window),
      unlisted: own
        .filter(({ text }) => !factsOf(text).isListed)
        .map((word) => ({ ...word, looksMistyped: factsOf(word.text).looksMistyped, isKnownMisspelling: false })),
      foreign,
      exempt,
      sentenceCased: window.text,
    };
  };
}
