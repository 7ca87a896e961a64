// Appendix B: a misspelling is a rare word that is close to a frequent one and stands in the same context.

import { editDistance } from "../../core/channel/edit-distance.ts";
import { increase } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { deletionKeys } from "../../core/lexicon/english/word-index.ts";
import type { TypoPair } from "./pairs.ts";

/** How many times more frequent than its misspelling the right word must be, overall and between the same two words. */
export interface Ratios {
  readonly word: number;
  readonly trigram: number;
}

/** For one edit and for two. */
export const THESIS_RATIOS: readonly Ratios[] = [
  { word: 100, trigram: 200 },
  { word: 10_000, trigram: 1000 },
];

const TOKEN = /\d+(?:[.,]\d+)*|[\p{L}\p{N}_]+(?:['-][\p{L}\p{N}_]+)*|\S/gu;
const WORD = /^\p{Ll}[\p{Ll}']{0,39}$/u;

/** Pairs in lower case, the commonest misspellings first. Three passes keep all but the needed trigrams out of memory. */
export function mineTypos(corpus: readonly string[], ratios: readonly Ratios[]): TypoPair[] {
  const counts = new Map<string, number>();
  eachTrigram(corpus, (word) => increase(counts, word));
  const suspects = findSuspects(counts, ratios);

  const suspectsIn = new Map<string, Map<string, number>>();
  eachTrigram(corpus, (word, context) => {
    if (!suspects.has(word)) return;
    const uses = cached(suspectsIn, context(), () => new Map());
    increase(uses, word);
  });
  const meant = new Set([...suspects.values()].flat());
  const trigrams = new Map<string, number>();
  eachTrigram(corpus, (word, context) => {
    if (meant.has(word) && suspectsIn.has(context())) increase(trigrams, `${word} ${context()}`);
  });

  const pairs = new Map<string, TypoPair>();
  for (const [context, words] of suspectsIn) {
    for (const [wrong, count] of words) {
      for (const right of suspects.get(wrong) as string[]) {
        const { trigram } = ratios[editDistance(wrong, right) - 1];
        if ((trigrams.get(`${right} ${context}`) ?? 0) >= trigram * count)
          pairs.set(`${wrong} ${right}`, { wrong, right });
      }
    }
  }
  return [...pairs.values()].sort((a, b) => (counts.get(b.wrong) as number) - (counts.get(a.wrong) as number));
}

/** For each word, the near ones that are frequent enough to be what it was meant as. */
function findSuspects(counts: ReadonlyMap<string, number>, ratios: readonly Ratios[]): Map<string, string[]> {
  const fewest = Math.min(...ratios.map(({ word }) => word));
  const frequent = new Map<string, string[]>();
  for (const [word, count] of counts) {
    for (const key of count >= fewest ? deletionKeys(word, ratios.length) : [])
      cached(frequent, key, () => []).push(word);
  }
  const suspects = new Map<string, string[]>();
  for (const [word, count] of counts) {
    const near = new Set([...deletionKeys(word, ratios.length)].flatMap((key) => frequent.get(key) ?? []));
    const likelier = [...near].filter((other) => {
      const ratio = (counts.get(other) as number) / count;
      return (
        ratio >= fewest &&
        ratio >= (ratios[editDistance(word, other, ratios.length) - 1]?.word ?? Number.POSITIVE_INFINITY)
      );
    });
    if (likelier.length > 0) suspects.set(word, likelier);
  }
  return suspects;
}

function eachTrigram(corpus: readonly string[], visit: (word: string, context: () => string) => void): void {
  for (const line of corpus) {
    const tokens = line.normalize("NFC").toLowerCase().replaceAll("’", "'").match(TOKEN) ?? [];
    for (let index = 1; index < tokens.length - 1; index++) {
      if (WORD.test(tokens[index])) visit(tokens[index], () => `${tokens[index - 1]} ${tokens[index + 1]}`);
    }
  }
}
