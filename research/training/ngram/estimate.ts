import { increase } from "../../../core/helpers/counts.ts";
import { SENTENCE_END, SENTENCE_START } from "../../../models/ngram/ngram-tables.ts";
import { BackoffModel, contextOf, keyOf, suffixOf } from "./backoff-model.ts";

const DISCOUNT = 0.8;
/** A map holds no more than 2^24. */
const MOST_COUNTED = 12_000_000;

/** Interpolated absolute discounting. Unlike Kneser-Ney, it leaves the unigrams usable as word frequencies. */
export function estimateModel(paragraphs: Iterable<readonly number[]>): BackoffModel {
  const counts = [new Map<number, number>(), new Map<number, number>(), new Map<number, number>()];
  for (const paragraph of paragraphs) {
    let recent = [SENTENCE_START];
    for (const word of paragraph) {
      if (word === SENTENCE_END && recent.length === 1) continue;
      recent = [...recent.slice(-2), word];
      for (let order = 1; order <= recent.length; order++) increase(counts[order - 1], keyOf(recent.slice(-order)));
      if (word === SENTENCE_END) recent = [SENTENCE_START];
    }
    if (counts[1].size + counts[2].size > MOST_COUNTED) forgetRarest(counts.slice(1));
  }

  const model = new BackoffModel();
  counts.forEach((ngrams, index) => {
    const totals = new Map<number, number>();
    const kinds = new Map<number, number>();
    for (const [key, count] of ngrams) {
      increase(totals, contextOf(key), count);
      increase(kinds, contextOf(key));
    }
    for (const [key, count] of ngrams) {
      const reserved = DISCOUNT * (kinds.get(contextOf(key)) as number);
      const smoothed =
        index === 0 ? count : count - DISCOUNT + reserved * model.probability(index, suffixOf(index + 1, key));
      model.probabilities[index].set(key, smoothed / (totals.get(contextOf(key)) as number));
    }
  });
  model.normalize();
  return model;
}

function forgetRarest(tables: readonly Map<number, number>[]): void {
  for (let least = 2; tables[0].size + tables[1].size > MOST_COUNTED / 2; least++) {
    for (const table of tables) for (const [key, count] of table) if (count < least) table.delete(key);
  }
}

/** One model with the n-grams of all. After each context, a part counts by its weight and by how well it knows that context. */
export function mixModels(parts: readonly { model: BackoffModel; weight: number }[]): BackoffModel {
  const mixed = new BackoffModel();
  mixed.probabilities.forEach((ngrams, index) => {
    for (const key of new Set(parts.flatMap(({ model }) => [...model.probabilities[index].keys()]))) {
      let sum = 0;
      let total = 0;
      for (const { model, weight } of parts) {
        const previous = suffixOf(2, contextOf(key));
        const share =
          index === 0
            ? weight
            : weight * Math.sqrt(1e-9 + model.probability(1, previous === SENTENCE_START ? SENTENCE_END : previous));
        sum += share * model.probability(index + 1, key);
        total += share;
      }
      ngrams.set(key, sum / total);
    }
  });
  mixed.normalize();
  return mixed;
}

/** What fits in 15 MB. */
const LIMITS = { bigrams: 1_500_000, trigrams: 1_280_000 };

/** Keeps the n-grams whose loss would change the model most (the weighted difference of Seymore and Rosenfeld). */
export function pruneModel(model: BackoffModel): void {
  const [, bigrams, trigrams] = model.probabilities;
  const frequency = (order: number, key: number): number => {
    if (order > 1) return frequency(order - 1, contextOf(key)) * model.probability(order, key);
    return model.probability(1, key === SENTENCE_START ? SENTENCE_END : key);
  };
  const worth = (order: number, key: number): number =>
    frequency(order, key) * Math.abs(Math.log(model.probability(order, key) / model.backedOff(order, key)));

  keepBest(trigrams, LIMITS.trigrams, (key) => worth(3, key));
  const contexts = new Set([...trigrams.keys()].map(contextOf));
  keepBest(bigrams, LIMITS.bigrams, (key) => (contexts.has(key) ? Number.POSITIVE_INFINITY : worth(2, key)));
  // A trigram is looked up through its first two words.
  for (const key of trigrams.keys()) if (!bigrams.has(contextOf(key))) trigrams.delete(key);
  model.normalize();
}

function keepBest(ngrams: Map<number, number>, limit: number, worth: (key: number) => number): void {
  const keys = [...ngrams.keys()];
  const worths = Float64Array.from(keys, worth);
  const least = worths.toSorted().at(-limit) ?? 0;
  keys.forEach((key, index) => {
    if (worths[index] < least) ngrams.delete(key);
  });
}
