import { countEach } from "../../core/helpers/counts.ts";
import type { TypoPair } from "../evaluation/pairs.ts";

/** A word as written and as meant, in the form of `plainForm`, with how often the two were seen together. */
export interface CountedPair {
  readonly source: string;
  readonly target: string;
  readonly count: number;
}

/** Joins the words that one written word stands for. */
export const JOINER = "_";

/** A word as the models see it: composed, in lower case, and with `JOINER` for spaces. */
export function plainForm(word: string): string {
  return word.normalize().toLowerCase().replace(/\s+/g, JOINER);
}

export function countPairs(pairs: readonly TypoPair[]): CountedPair[] {
  return [...countEach(pairs.map(({ wrong, right }) => `${plainForm(wrong)} ${plainForm(right)}`))].map(
    ([key, count]) => {
      const [source, target] = key.split(" ");
      return { source, target, count };
    },
  );
}
