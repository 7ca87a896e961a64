import { NEIGHBOURING_KEYS } from "../../core/channel/keyboard.ts";
import type { Confusions } from "../../core/channel/learned-channel.ts";
import { type Corruptor, realisticNoise } from "../../core/evaluation/noise.ts";
import { pick, pickWeighted, type Random } from "../../core/evaluation/random.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import type { SourcedPair } from "./channel.ts";

/** Offers of a word that each sort of error gets. Most offers of a misspelling or a confusion are declined. */
export interface ErrorMix {
  readonly slips: number;
  readonly spacing: number;
  readonly typedMisspellings: number;
  readonly anyMisspellings: number;
  readonly confusions: number;
}

export const FLUENT_WRITER: ErrorMix = {
  slips: 5,
  spacing: 0.25,
  typedMisspellings: 8,
  anyMisspellings: 0.7,
  confusions: 1.5,
};
/** One whose non-words a dictionary has already caught. */
export const CONFUSED_WRITER: ErrorMix = {
  slips: 0,
  spacing: 0,
  typedMisspellings: 0,
  anyMisspellings: 0,
  confusions: 1,
};
export const LEARNER: ErrorMix = {
  slips: 3.5,
  spacing: 0.2,
  typedMisspellings: 14,
  anyMisspellings: 3,
  confusions: 1.2,
};

const MOST_TICS = 4;
const SLIPS = [
  ["omit", 0.38],
  ["swap", 0.22],
  ["double", 0.08],
  ["brush", 0.08],
  ["stray", 0.06],
  ["miss", 0.09],
  ["vowel", 0.09],
] as const;

/** Errors as people make them, from the pairs that the channel has not seen. */
export function typistNoise(mix: ErrorMix, pairs: readonly SourcedPair[], confusions: Confusions): Corruptor {
  const unseen = pairs.filter(({ heldOut }) => heldOut);
  const sorts: [Corruptor, number][] = [
    [slip, mix.slips],
    [spacingSlip, mix.spacing],
    [realisticNoise(unseen.filter(({ typed }) => typed)), mix.typedMisspellings],
    [realisticNoise(unseen), mix.anyMisspellings],
    [confusionNoise(confusions), mix.confusions],
  ];
  return (run, random) => pickWeighted(sorts, random)(run, random);
}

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

/** A writer who keeps making one slip in a few everyday words, as in "teh". */
export function withTics(corrupt: Corruptor, isEveryday: (word: string) => boolean): Corruptor {
  const tics = new Map<string, string>();
  return (run, random) => {
    const [word] = run;
    if (tics.size < MOST_TICS && !tics.has(word) && isEveryday(word) && random() < 0.2)
      tics.set(word, slipIn(word, random));
    const tic = tics.get(word);
    return tic && random() < 0.8 ? { text: tic, words: 1 } : corrupt(run, random);
  };
}

export function confusionNoise(confusions: Confusions): Corruptor {
  const typedFor = new Map<string, [string, number][]>();
  for (const [typed, meanings] of Object.entries(confusions)) {
    for (const [meant, strength] of Object.entries(meanings)) {
      typedFor.set(meant, [...(typedFor.get(meant) ?? []), [typed, Math.exp(strength)]]);
    }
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
const slip: Corruptor = ([word], random) => {
  if (word.length < 2 || random() > (word.length / 10) ** 1.5) return undefined;
  const once = slipIn(word, random);
  return { text: once.length > 5 && random() < 0.08 ? slipIn(once, random) : once, words: 1 };
};

function slipIn(word: string, random: Random): string {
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
  return before + typed[pickWeighted(SLIPS, random)];
}

const spacingSlip: Corruptor = ([word, next], random) => {
  const choice = random();
  if (next && choice < 0.6) return { text: word + next, words: 2 };
  if (next && word.length > 1 && choice < 0.7)
    return { text: `${word.slice(0, -1)} ${word.slice(-1)}${next}`, words: 2 };
  const at = 1 + Math.floor(random() * (word.length - 1));
  return word.length > 3 ? { text: `${word.slice(0, at)} ${word.slice(at)}`, words: 1 } : undefined;
};
