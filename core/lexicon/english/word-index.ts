import { doubleMetaphone } from "double-metaphone";
import { memoized } from "../../helpers/memo.ts";
import { hashText } from "../word-table.ts";

/** Deleting from a word's beginning alone finds the same neighbours from a far smaller index. */
const INDEXED_LETTERS = 7;
export const INDEXED_EDITS = 2;
export const BUCKETS = 2 ** 20;

/** Gives a part of the index, which is the numbers of the words in each bucket in turn. It holds until the next call. */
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

/** Keys may collide, so callers check the words that they find there. */
export function bucketOf(key: string): number {
  return hashText(key) % BUCKETS;
}
