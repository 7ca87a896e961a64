// Errors as people make them in a language that has a Hunspell dictionary. No list of real ones is used.
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { withoutAccents } from "../../core/lexicon/hunspell/accents.ts";
import type { Hunspell } from "../../core/lexicon/hunspell/hunspell-lexicon.ts";
import type { Corruptor } from "./noise.ts";
import { pick, pickWeighted, type Random } from "./random.ts";
import { keyingNoise, spacingNoise } from "./typos.ts";

/** Each way to get a lower-case word wrong. */
type Misspeller = (word: string) => string[];

export function hunspellNoise({ alphabet, replacements }: Hunspell): Corruptor {
  const withAccents = (letter: string): string[] =>
    alphabet.filter((other) => other !== withoutAccents(other) && withoutAccents(other) === withoutAccents(letter));
  const misspellers: [Misspeller, number][] = [
    [(word) => atEach(word, /\P{ASCII}/gu, (letter) => [withoutAccents(letter)]), 10],
    [(word) => [withoutAccents(word)], 2],
    [(word) => atEach(word, /\p{L}/gu, withAccents), 0.15],
    [(word) => atEach(word, /(\p{L})\1/gu, ([letter]) => [letter]), 2],
    [(word) => atEach(word, /(?<=\p{L}{2})[lmnprst](?=[aeioué])/gu, (letter) => [letter + letter]), 0.6],
    [(word) => replacements.flatMap(([typed, meant]) => replacedOnce(word, meant, typed)), 0.6],
    [(word) => atEach(word, /'/g, () => [""]), 0.5],
  ];
  const sorts: [Corruptor, number][] = [
    [keyingNoise, 6],
    [spacingNoise, 0.15],
    [([word]) => (casingOf(word) === "capitalized" ? { text: word.toLowerCase(), words: 1 } : undefined), 0.3],
    ...misspellers.map(([misspell, weight]): [Corruptor, number] => [inTypedCase(misspell), weight]),
  ];
  return (run, random) => pickWeighted(sorts, random)(run, random);
}

function inTypedCase(misspell: Misspeller): Corruptor {
  return ([word], random: Random) => {
    const lower = word.toLowerCase();
    const forms = misspell(lower).filter((form) => form !== lower);
    return forms.length > 0 ? { text: inCasing(casingOf(word), pick(forms, random)), words: 1 } : undefined;
  };
}

function atEach(word: string, pattern: RegExp, replace: (found: string) => string[]): string[] {
  return [...word.matchAll(pattern)].flatMap(({ 0: found, index }) =>
    replace(found).map((text) => word.slice(0, index) + text + word.slice(index + found.length)),
  );
}

function replacedOnce(word: string, from: string, to: string): string[] {
  return /[$^]/.test(to) || !word.includes(from) ? [] : [word.replace(from, to)];
}
