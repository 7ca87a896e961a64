import { buildCharacterModel, COST_STEP, quantizeCost } from "../../../core/lexicon/character-model.ts";
import { buildWordTable } from "../../../core/lexicon/word-table.ts";
import { MARKERS, type NgramTables, VOCABULARY_LIMIT } from "../../../models/ngram/ngram-tables.ts";
import { type BackoffModel, suffixOf } from "./backoff-model.ts";

export function toTables(model: BackoffModel, vocabulary: readonly string[]): NgramTables {
  const unigrams = vocabulary.map((_, id) => id);
  const [bigrams, trigrams] = [1, 2].map((index) => Float64Array.from(model.probabilities[index].keys()).sort());
  const costs = (order: number, keys: Iterable<number>): Uint8Array =>
    Uint8Array.from(keys, (key) => quantizeCost(Math.log(model.probability(order, key))));
  const backoffs = (order: number, keys: Iterable<number>): Int8Array =>
    Int8Array.from(keys, (key) => Math.round(-Math.log(model.backoffs[order - 1].get(key) ?? 1) / COST_STEP));
  const starts = (order: number, keys: Float64Array): Uint32Array => {
    const offsets = new Uint32Array(vocabulary.length + 1);
    for (const key of keys) offsets[Math.floor(key / VOCABULARY_LIMIT ** (order - 1)) + 1]++;
    for (const id of unigrams) offsets[id + 1] += offsets[id];
    return offsets;
  };
  return {
    ...buildWordTable(vocabulary),
    unigramCosts: costs(1, unigrams),
    unigramBackoffs: backoffs(1, unigrams),
    bigramStarts: starts(2, bigrams),
    bigramWords: Uint16Array.from(bigrams, (key) => suffixOf(2, key)),
    bigramCosts: costs(2, bigrams),
    bigramBackoffs: backoffs(2, bigrams),
    trigramStarts: starts(3, trigrams),
    trigramWords: Uint32Array.from(trigrams, (key) => suffixOf(3, key)),
    trigramCosts: costs(3, trigrams),
    spellingCosts: buildCharacterModel(vocabulary.slice(MARKERS.length)),
  };
}
