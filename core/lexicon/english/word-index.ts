import { doubleMetaphone } from "double-metaphone";
import { memoized } from "../../helpers/memo.ts";
import { hashText } from "../word-table.ts";

/** Deleting from a word's beginning alone finds the same neighbours from a far smaller index. */
const INDEXED_LETTERS = 7;
export const INDEXED_EDITS = 2;
const BUCKETS = 2 ** 20;

/** From a key's hash to the numbers of the words that have it. Keys may collide, so callers check what they get. */
export interface WordIndexArrays {
  readonly bucketStarts: Uint32Array;
  readonly bucketWords: Uint32Array;
}

/** Gives a part of `bucketWords`, which holds until the next call. */
export type BucketReader = (start: number, end: number) => Uint32Array;

/** The stumps of §5.1.2: two words within `edits` of each other share one. */
export function deletionKeys(word: string, edits: number): Set<string> {
  const keys = new Set([word.slice(0, INDEXED_LETTERS)]);
  for (let round = 0; round < edits; round++) {
    for (const key of [...keys]) {
      for (let index = 0; index < key.length; index++) keys.add(key.slice(0, index) + key.slice(index + 1));
    }
  }
  return keys;
}

/** In capitals, so they cannot be mistaken for stumps. Words that sound alike share one. */
export const soundKeys: (word: string) => ReadonlySet<string> = memoized(
  10_000,
  (word) => new Set(doubleMetaphone(word)),
);

export function soundsAlike(word: string, other: string): boolean {
  return [...soundKeys(word)].some((key) => soundKeys(other).has(key));
}

export function wordsWithKeys(
  bucketStarts: Uint32Array,
  readBucket: BucketReader,
  keys: Iterable<string>,
  passes: (id: number) => boolean,
): Set<number> {
  const ids = new Set<number>();
  for (const key of keys) {
    const bucket = hashText(key) % BUCKETS;
    for (const id of readBucket(bucketStarts[bucket], bucketStarts[bucket + 1])) if (passes(id)) ids.add(id);
  }
  return ids;
}

/** Indexes words by their position in the list. */
export function buildWordIndex(words: readonly string[], keysOf: (word: string) => string[]): WordIndexArrays {
  const buckets = words.map((word) => Uint32Array.from(keysOf(word), (key) => hashText(key) % BUCKETS));
  const bucketStarts = new Uint32Array(BUCKETS + 1);
  for (const own of buckets) for (const bucket of own) bucketStarts[bucket + 1]++;
  for (let bucket = 0; bucket < BUCKETS; bucket++) bucketStarts[bucket + 1] += bucketStarts[bucket];
  const bucketWords = new Uint32Array(bucketStarts[BUCKETS]);
  const next = bucketStarts.slice();
  buckets.forEach((own, id) => {
    for (const bucket of own) bucketWords[next[bucket]++] = id;
  });
  return { bucketStarts, bucketWords };
}
