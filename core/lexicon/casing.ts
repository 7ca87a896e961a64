import type { Entry, Lexicon } from "./lexicon.ts";

export type Casing = "lower" | "capitalized" | "upper" | "mixed";

export function casingOf(word: string): Casing {
  if (word === word.toLowerCase()) return "lower";
  const rest = word.slice(1);
  if (rest === rest.toLowerCase()) return "capitalized";
  // The plural and the possessive of an acronym keep a small s.
  const stem = word.replace(/'?s$/, "");
  return stem === stem.toUpperCase() ? "upper" : "mixed";
}

export function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** The word with the capitals that the dictionary gives it. */
export function spellingOf({ word, capitals }: Pick<Entry, "word" | "capitals">): string {
  if (capitals === 0) return word;
  return Array.from(word, (letter, index) =>
    index < 32 && (capitals >>> index) & 1 ? letter.toUpperCase() : letter,
  ).join("");
}

export function capitalsOf(spelling: string): number {
  return Array.from(spelling.slice(0, 32)).reduce(
    (bits, letter, index) => (letter === letter.toLowerCase() ? bits : bits | (1 << index)),
    0,
  );
}

/** A suggestion in the case that the writer used. */
export function inCasing(casing: Casing, spelling: string): string {
  if (casing === "upper") return spelling.toUpperCase();
  return casing === "capitalized" && casingOf(spelling) !== "mixed" ? capitalize(spelling) : spelling;
}

/** Whether capitals divide a word into words and acronyms, as they do in "OpenSSL" and not where the shift key was held too long. */
export function isCamelCase(lexicon: Lexicon, typed: string): boolean {
  const parts = typed.replace(/'s$/, "").match(/\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+|./gu) ?? [];
  const isWhole = (part: string): boolean =>
    /^\p{Lu}{2}/u.test(part) || (part.length > 2 && lexicon.findListed(part.toLowerCase()) !== undefined);
  return parts.length > 1 && parts.every(isWhole);
}

/** In letters. A shorter misspelling on record is as often an abbreviation. */
export const SHORTEST_KNOWN_TYPO = 6;

/** Takes the word in its typed case: "testng" is on record as a misspelling, but "TestNG" is a name. */
export function isKnownMisspelling(lexicon: Lexicon, typed: string, meant?: string): boolean {
  return casingOf(typed) !== "mixed" && lexicon.isMisspelling(typed.toLowerCase(), meant?.toLowerCase());
}
