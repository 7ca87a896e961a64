import { LRUCache } from "lru-cache";
import { cached } from "../../core/helpers/memo.ts";
import { WordSet } from "../../core/lexicon/word-set.ts";
import { NO_PREFERENCES, wordsIn } from "../../core/preferences.ts";

const MOST_CHARACTERS = 4_000_000;

/** For the text of a list, its set on top of each base. A long list takes a while to read and seldom changes. */
const sets = new LRUCache<string, WeakMap<WordSet, WordSet>>({
  max: 1000,
  maxSize: MOST_CHARACTERS,
  sizeCalculation: (_, text) => Math.min(text.length, MOST_CHARACTERS / 2),
  memoMethod: () => new WeakMap(),
});

/** The same object for the same lists. The longest is the base of the others, so that projects share it. */
export function wordSetOf(lists: readonly string[]): WordSet {
  const longestFirst = [...new Set(lists)].filter(Boolean).sort((a, b) => b.length - a.length);
  return longestFirst.reduce(
    (base, text) => cached(sets.memo(text), base, () => new WordSet(wordsIn(text), base)),
    NO_PREFERENCES.words,
  );
}
