import { COST_STEP } from "../../core/lexicon/character-model.ts";
import type { WordTableArrays } from "../../core/lexicon/word-table.ts";

/** Words are numbered in 16 bits. The first three are these. */
export const SENTENCE_START = 0;
export const SENTENCE_END = 1;
export const UNKNOWN = 2;
export const MARKERS = ["<s>", "</s>", "<unk>"];
export const VOCABULARY_LIMIT = 2 ** 16;

/** A back-off trigram model. Costs and back-off weights are negated logarithms, in units of `COST_STEP`. */
export interface NgramTables extends WordTableArrays {
  readonly unigramCosts: Uint8Array;
  readonly unigramBackoffs: Int8Array;
  /** Where each first word's bigrams begin. They are sorted by second word. */
  readonly bigramStarts: Uint32Array;
  readonly bigramWords: Uint16Array;
  readonly bigramCosts: Uint8Array;
  readonly bigramBackoffs: Int8Array;
  /** Where each first word's trigrams begin. They are sorted by the other two, which share 32 bits. */
  readonly trigramStarts: Uint32Array;
  readonly trigramWords: Uint32Array;
  readonly trigramCosts: Uint8Array;
  /** The character model that spells unknown words. */
  readonly spellingCosts: Uint8Array;
}

export function trigramLogProbability(tables: NgramTables, first: number, second: number, word: number): number {
  let cost = 0;
  const context = find(tables.bigramWords, tables.bigramStarts, first, second);
  if (context >= 0) {
    const trigram = find(tables.trigramWords, tables.trigramStarts, first, second * VOCABULARY_LIMIT + word);
    if (trigram >= 0) return -tables.trigramCosts[trigram] * COST_STEP;
    cost = tables.bigramBackoffs[context];
  }
  const bigram = find(tables.bigramWords, tables.bigramStarts, second, word);
  cost += bigram >= 0 ? tables.bigramCosts[bigram] : tables.unigramBackoffs[second] + tables.unigramCosts[word];
  return -cost * COST_STEP;
}

function find(keys: Uint16Array | Uint32Array, starts: Uint32Array, firstWord: number, key: number): number {
  let low = starts[firstWord];
  let high = starts[firstWord + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] === key) return middle;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return -1;
}
