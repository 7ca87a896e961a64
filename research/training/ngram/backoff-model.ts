import { increase } from "../../../core/helpers/counts.ts";
import { VOCABULARY_LIMIT } from "../../../models/ngram/ngram-tables.ts";

/** A trigram model while it is being made. An n-gram's key is its words as digits in base `VOCABULARY_LIMIT`. */
export class BackoffModel {
  /** For unigrams, bigrams and trigrams. */
  readonly probabilities: Map<number, number>[] = [new Map(), new Map(), new Map()];
  /** The weight of the next lower order after a unigram and after a bigram. */
  readonly backoffs: Map<number, number>[] = [new Map(), new Map()];

  probability(order: number, key: number): number {
    return this.probabilities[order - 1].get(key) ?? (order === 1 ? 0 : this.backedOff(order, key));
  }

  /** What the model would say without this n-gram. */
  backedOff(order: number, key: number): number {
    return (this.backoffs[order - 2].get(contextOf(key)) ?? 1) * this.probability(order - 1, suffixOf(order, key));
  }

  /** Sets the back-off weights so that the probabilities after every context sum to one. */
  normalize(): void {
    for (const order of [2, 3]) {
      const listed = new Map<number, number>();
      const lower = new Map<number, number>();
      for (const [key, probability] of this.probabilities[order - 1]) {
        increase(listed, contextOf(key), probability);
        increase(lower, contextOf(key), this.probability(order - 1, suffixOf(order, key)));
      }
      const weights = this.backoffs[order - 2];
      weights.clear();
      for (const [context, mass] of listed) {
        weights.set(context, Math.max(1 - mass, 1e-4) / Math.max(1 - (lower.get(context) as number), 1e-4));
      }
    }
  }
}

export function keyOf(words: readonly number[]): number {
  return words.reduce((key, word) => key * VOCABULARY_LIMIT + word, 0);
}

export function contextOf(key: number): number {
  return Math.floor(key / VOCABULARY_LIMIT);
}

export function suffixOf(order: number, key: number): number {
  return key % VOCABULARY_LIMIT ** (order - 1);
}
