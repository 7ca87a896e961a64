// The words within identifiers.
import { increase } from "../helpers/counts.ts";

/** A word in lower case or with one capital, or a run of capitals with any plural ending, as in `parseHTTPHeaderIDs`. */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;

export function partsOf(identifier: string): { text: string; start: number; end: number }[] {
  return Array.from(identifier.matchAll(PART), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
}

/** For each word in lower case, how many different identifiers and words of a text hold it. */
export function spellingsIn(source: string): Map<string, number> {
  const spellings = new Map<string, number>();
  for (const token of new Set(source.match(/[\p{L}\d_]+/gu)))
    for (const part of token.match(PART) ?? []) increase(spellings, part.toLowerCase());
  return spellings;
}
