import { hashText } from "./word-table.ts";

/** Costs are stored in a byte, in steps of this many nats. */
export const COST_STEP = 0.1;

export function quantizeCost(logProbability: number): number {
  return Math.min(255, Math.max(0, Math.round(-logProbability / COST_STEP)));
}

/** Symbol 0 is the word's edge, 1 to 26 are a to z, and all other letters share the rest. */
const SYMBOLS = 40;
export const CHARACTER_MODEL_SIZE = SYMBOLS ** 3;

/** How much a lower-case string looks like the words that a table of letter trigrams was built from. */
export function spellingLogProbability(costs: Uint8Array, word: string): number {
  let cost = 0;
  for (const trigram of trigramsOf(word)) cost += costs[trigram];
  return -cost * COST_STEP;
}

/** Letter trigrams with Witten-Bell smoothing. */
export function buildCharacterModel(words: Iterable<string>): Uint8Array {
  const orders = [1, 2, 3].map((order) => new Float64Array(SYMBOLS ** order));
  for (const word of words) {
    for (const trigram of trigramsOf(word)) for (const counts of orders) counts[trigram % counts.length]++;
  }
  let lower = Float64Array.of(1 / SYMBOLS);
  for (const counts of orders) {
    for (let context = 0; context < counts.length; context += SYMBOLS) {
      const row = counts.subarray(context, context + SYMBOLS);
      const total = row.reduce((sum, count) => sum + count, 0);
      const kinds = Math.max(1, row.filter((count) => count > 0).length);
      row.set(row.map((count, symbol) => (count + kinds * lower[(context + symbol) % lower.length]) / (total + kinds)));
    }
    lower = counts;
  }
  return Uint8Array.from(lower, (probability) => quantizeCost(Math.log(probability)));
}

export function trigramsOf(word: string): number[] {
  const trigrams: number[] = [];
  let trigram = 0;
  for (let index = 0; index <= word.length; index++) {
    trigram = (trigram * SYMBOLS + (index < word.length ? symbolOf(word[index]) : 0)) % CHARACTER_MODEL_SIZE;
    trigrams.push(trigram);
  }
  return trigrams;
}

function symbolOf(letter: string): number {
  return letter >= "a" && letter <= "z" ? letter.charCodeAt(0) - 96 : 27 + (hashText(letter) % (SYMBOLS - 27));
}
