// Errors as typists make them, for fitting the decision step.

import { NEIGHBOURING_KEYS } from "../../core/channel/keyboard.ts";
import type { Confusions } from "../../core/channel/learned-channel.ts";
import { cached } from "../../core/helpers/memo.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import type { Corruptor } from "./noise.ts";
import { pick, pickWeighted, type Random } from "./random.ts";

const KEYING_ERRORS = [
  ["omit", 0.38],
  ["swap", 0.22],
  ["double", 0.08],
  ["brush", 0.08],
  ["stray", 0.06],
  ["miss", 0.09],
  ["vowel", 0.09],
] as const;

/** A writer who has once misspelled a longer word in some way may do so every time. */
export function withHabits(corrupt: Corruptor, rate: number): Corruptor {
  const habits = new Map<string, string>();
  return (run, random) => {
    const habit = habits.get(run[0]);
    if (habit) return { text: habit, words: 1 };
    const noisy = random() < rate ? corrupt(run, random) : undefined;
    if (noisy?.words === 1 && run[0].length >= 7 && random() < 0.1) habits.set(run[0], noisy.text);
    return noisy;
  };
}

export function confusionNoise(confusions: Confusions): Corruptor {
  const typedFor = new Map<string, [string, number][]>();
  for (const [typed, meanings] of Object.entries(confusions)) {
    for (const [meant, strength] of Object.entries(meanings))
      cached(typedFor, meant, () => []).push([typed, Math.exp(strength)]);
  }
  return (run, random) => {
    const words = run.length > 1 && typedFor.has(run.slice(0, 2).join(" ").toLowerCase()) ? 2 : 1;
    const meant = run.slice(0, words).join(" ");
    const options = typedFor.get(meant.toLowerCase());
    // The commonest words, which are short, would otherwise make up nearly all confusions.
    if (!options || random() > (meant.length / 4) ** 2) return undefined;
    return { text: inCasing(casingOf(meant), pickWeighted(options, random)), words };
  };
}

/** A longer word has more keys to get wrong, and its errors are harder to notice. */
export const keyingNoise: Corruptor = ([word], random) => {
  if (word.length < 2 || random() > (word.length / 10) ** 1.5) return undefined;
  const once = mistype(word, random);
  return { text: once.length > 5 && random() < 0.08 ? mistype(once, random) : once, words: 1 };
};

export function mistype(word: string, random: Random): string {
  // The first letter is seldom wrong.
  const at = random() < 0.04 ? 0 : 1 + Math.floor(random() * (word.length - 1));
  const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
  const neighbour = pick(NEIGHBOURING_KEYS.get(letter.toLowerCase()) ?? letter, random);
  const typed = {
    omit: after,
    swap: after.charAt(0) + letter + after.slice(1),
    double: letter + letter + after,
    brush: letter + neighbour + after,
    stray: letter + pick(word.toLowerCase(), random) + after,
    miss: neighbour + after,
    vowel: (letter + after).replace(/[aeiou]/, pick("aeiou", random)),
  };
  return before + typed[pickWeighted(KEYING_ERRORS, random)];
}

export const spacingNoise: Corruptor = ([word, next], random) => {
  const choice = random();
  if (next && choice < 0.6) return { text: word + next, words: 2 };
  if (next && word.length > 1 && choice < 0.7)
    return { text: `${word.slice(0, -1)} ${word.slice(-1)}${next}`, words: 2 };
  const at = 1 + Math.floor(random() * (word.length - 1));
  return word.length > 3 ? { text: `${word.slice(0, at)} ${word.slice(at)}`, words: 1 } : undefined;
};
