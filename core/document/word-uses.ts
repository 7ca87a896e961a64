// How often a document has a word or a phrase.
import { increase } from "../helpers/counts.ts";
import { cached } from "../helpers/memo.ts";
import type { Steps } from "../helpers/steps.ts";
import type { Window } from "../prose/windows.ts";
import { useKey, type WindowAnalysis } from "./analysis.ts";

export interface WordUses {
  /** By its `useKey`, in prose and in code. */
  of(key: string): number;
  /** The same in prose alone. */
  inProse(key: string): number;
  /** In prose, in any case. With `isExact`, only in this case, and where it opens no sentence. */
  ofPhrase(phrase: string, isExact?: boolean): number;
}

/** A phrase is looked for in no more windows than this, so that a long document takes no longer for each word. */
const MOST_SEARCHED = 60;
const IN_WORD = /[\p{L}\d'-]/u;
const IN_SENTENCE = /[\p{L}\d,] /u;

export function* countUses(windows: readonly Window[], analyses: readonly WindowAnalysis[]): Steps<WordUses> {
  const [places, inContext] = [new Map<string, Window[]>(), new Map<string, number>()];
  for (const [index, { words, contextWords }] of analyses.entries()) {
    for (const key of words) cached(places, key, () => []).push(windows[index]);
    for (const word of contextWords) increase(inContext, word);
    yield;
  }
  const lowerCased = new Map<Window, string>();
  const inProse = (key: string): number => places.get(key)?.length ?? 0;
  return {
    inProse,
    of: (key) => inProse(key) + (inContext.get(key) ?? 0),
    ofPhrase(phrase, isExact = false) {
      const [rarest] = (phrase.match(/\p{L}+(?:'\p{L}+)*/gu) ?? []).map(useKey).sort((a, b) => inProse(a) - inProse(b));
      const wanted = isExact ? phrase : phrase.toLowerCase();
      let count = 0;
      for (const window of new Set(places.get(rarest)?.slice(0, MOST_SEARCHED))) {
        const text = isExact ? window.text : cached(lowerCased, window, () => window.text.toLowerCase());
        for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
          const before = text.slice(Math.max(0, at - 2), at);
          const isWhole = !IN_WORD.test(before.slice(-1) + text.charAt(at + wanted.length));
          const isProse = !window.locked.some(({ start, end }) => start <= at && at < end);
          count += Number(isWhole && isProse && (!isExact || IN_SENTENCE.test(before)));
        }
      }
      return count;
    },
  };
}
