// Names for things that no dictionary lists, so that the decision step meets jargon that only looks like a typo.

import { capitalize } from "../../core/lexicon/casing.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import type { Corruptor } from "../evaluation/noise.ts";
import { pick, type Random } from "../evaluation/random.ts";
import { mistype } from "../evaluation/typos.ts";

const RARE_WORD = -14;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** Typos in well-known names, terms and rare words, which ordinary noise seldom meets, and now and then a hand on the keys. */
export function rareWordNoise(lexicon: EnglishLexicon): Corruptor {
  return ([word], random) => {
    const { logFrequency = -Infinity, capitals = 0 } = lexicon.find(word.toLowerCase()) ?? {};
    // Nothing shows a typo in an obscure name.
    const isWanted =
      word.length > 5 &&
      (word === word.toLowerCase() ? logFrequency < RARE_WORD : capitals > 0 && logFrequency > RARE_WORD);
    if (isWanted && random() < 0.07) return { text: mistype(word, random), words: 1 };
    const keys = (): string => Array.from({ length: 6 + 8 * random() }, () => pick(LETTERS, random)).join("");
    return random() < 0.0006 ? { text: keys(), words: 1 } : undefined;
  };
}

/** Gives a new name to what a document is about. */
export function renamed(lines: readonly string[], subject: RegExp, lexicon: EnglishLexicon, random: Random): string[] {
  const words = lines.join(" ").match(/\b[a-z]{4,8}\b/g) ?? ["name"];
  const letters = (count: number): string => Array.from({ length: count }, () => pick(LETTERS, random)).join("");
  const coinages = [
    (): string => letters(2),
    (): string => letters(2),
    (): string => letters(3),
    (): string => pick(words, random).replace(/[aeiou](?=[^aeiou]*$)/, ""),
    (): string => pick(words, random) + pick(["y", "x", "o", "r", "d", "ly"], random),
    (): string => letters(1) + pick(words, random),
    (): string => pick(words, random) + pick(words, random),
  ];
  const coin = pick(coinages, random);
  let name = coin();
  for (let tries = 0; tries < 20 && (lexicon.statusOf(name) === "known" || lexicon.isMisspelling(name)); tries++)
    name = coin();
  const spelling = pick([name, name, name, capitalize(name), capitalize(name) + letters(2).toUpperCase()], random);
  return lines.map((line) => line.replace(subject, spelling));
}
