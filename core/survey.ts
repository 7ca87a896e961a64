import { LRUCache } from "lru-cache";
import { casingOf } from "./lexicon/casing.ts";
import { type Dialect, dialectShownBy } from "./lexicon/dialect.ts";
import type { LanguageGuesser } from "./lexicon/languages.ts";
import type { Lexicon } from "./lexicon/lexicon.ts";
import { standingOf } from "./lexicon/standing.ts";
import type { Window } from "./prose/windows.ts";
import { findWords, type Word } from "./prose/words.ts";
import { editsOf, splitsOf } from "./search/respellings.ts";
import type { Span } from "./span.ts";

/** What the dictionaries alone can say of a window. */
export interface Survey {
  /** Its English words, in lower case. */
  readonly words: readonly string[];
  /** The words in its code and the like, in lower case. */
  readonly contextWords: readonly string[];
  readonly unlisted: readonly UnlistedWord[];
  readonly foreign: readonly Span[];
  /** One for each word that gives a dialect away. */
  readonly dialects: readonly Dialect[];
}

export interface UnlistedWord extends Word {
  /** No name, and close to a common word or to two run together. */
  readonly looksMistyped: boolean;
  readonly isKnownMisspelling: boolean;
}

const COMMON_WORD = -13.5;
const FUNCTION_WORD = -6;
const TWO_EDITS_FROM_LENGTH = 7;
const CACHED_CHARACTERS = 2_000_000;
const CACHED_WORDS = 20_000;

export function createSurveyor(lexicon: Lexicon, languages: LanguageGuesser): (window: Window) => Survey {
  const mistyped = new LRUCache<string, boolean>({
    max: CACHED_WORDS,
    memoMethod(typed) {
      const word = typed.toLowerCase();
      if (word.length <= 2 || !["lower", "mixed"].includes(casingOf(typed)) || lexicon.find(word)) return false;
      return (
        editsOf(lexicon, word, word.length < TWO_EDITS_FROM_LENGTH ? 1 : 2).some(
          ({ parts }) => parts[0].logFrequency > COMMON_WORD,
        ) ||
        splitsOf(lexicon, word, 0).some(({ parts }) => parts.some(({ logFrequency }) => logFrequency > FUNCTION_WORD))
      );
    },
  });
  const surveys = new LRUCache<string, Survey, Window>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
    memoMethod(_key, _stale, { context: window }) {
      const all = findWords(window);
      const isForeign = languages.foreignWords(all.map(({ text }) => text.toLowerCase()));
      const english = all.filter((_, index) => !isForeign[index]);
      const words = english.map(({ text }) => text.toLowerCase());
      return {
        words,
        contextWords: window.locked.flatMap(
          ({ start, end }) =>
            window.text
              .slice(start, end)
              .toLowerCase()
              .match(/\p{L}+/gu) ?? [],
        ),
        unlisted: english
          .filter(({ text }) => standingOf(lexicon, text) !== "known")
          .map((word) => ({
            ...word,
            looksMistyped: mistyped.memo(word.text),
            isKnownMisspelling: lexicon.isMisspelling(word.text.toLowerCase()),
          })),
        foreign: all.filter((_, index) => isForeign[index]).map(({ start, end }) => ({ start, end })),
        dialects: words.flatMap((word) => dialectShownBy(lexicon, word) ?? []),
      };
    },
  });
  return ({ text, locked }) => surveys.memo(JSON.stringify([text, locked]), { context: { text, locked } });
}
