import type { LanguageModel } from "../../core/language-model.ts";

/** Word frequencies alone, which stand in other languages where the n-gram model does in English. */
export function createUnigramModel(logProbabilityOf: (word: string) => number): LanguageModel {
  const sum = (words: string): number =>
    words.split(" ").reduce((total, word) => total + logProbabilityOf(word.toLowerCase()), 0);
  return {
    read: async (text, probes = []) => ({
      estimates: probes.map(() => 0),
      logProbability: (start, end) => sum(text.slice(start, end)),
      logProbabilityAfter: () => 0,
      score: async (replacements) =>
        replacements.map((one) => ({ replaced: sum(one.text) - sum(text.slice(one.start, one.end)), following: 0 })),
    }),
  };
}
