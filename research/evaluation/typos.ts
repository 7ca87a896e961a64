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

const SAME_SOUNDS =
  `a/e e/i i/y a/o o/u a/u ee/ea/ie/ei/e/i ai/ay/a/ei/ey oa/ow/o ou/ow/o/u oo/u/ew/ue au/aw/or/o er/ur/ir/or/ar/re
  igh/i/y c/s/ss/sc c/k/ck/ch qu/kw/cu f/ph/ff/gh g/j/dg s/z x/cs/cks wh/w kn/n wr/r mb/m ti/si/ci/sh ch/tch/sh th/t/f
  le/el/al ed/d/t ght/t ence/ance/ense ent/ant able/ible ous/us/ious l/ll m/mm n/nn p/pp r/rr s/ss t/tt d/dd c/cc g/gg b/bb`
    .split(/\s+/)
    .map((group) => group.split("/"));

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

/** Spells a word by ear, in up to three places. */
export const soundAlikeNoise: Corruptor = ([word], random) => {
  if (/.\p{Lu}/u.test(word) || random() > word.length / 9) return undefined;
  let text = word.toLowerCase();
  for (let changes = 0; changes === 0 || (changes < 3 && random() < word.length / 25); changes++) {
    const places = SAME_SOUNDS.flatMap((spellings) =>
      spellings.flatMap((spelling) => {
        const at = text.indexOf(spelling, Math.floor(random() * text.length));
        return at < 0 || (at === 0 && spelling.length === 1) ? [] : { at, spelling, spellings };
      }),
    );
    if (places.length === 0) break;
    const { at, spelling, spellings } = pick(places, random);
    text = text.slice(0, at) + pick(spellings, random) + text.slice(at + spelling.length);
  }
  const ending = random();
  if (ending < 0.12) text = ending < 0.07 ? text.replace(/(?<=...)e$/, "") : text.replace(/(?<=[^aeiouy])$/, "e");
  return { text: inCasing(casingOf(word), text), words: 1 };
};

export const spacingNoise: Corruptor = ([word, next], random) => {
  const choice = random();
  if (next && choice < 0.6) return { text: word + next, words: 2 };
  if (next && word.length > 1 && choice < 0.7)
    return { text: `${word.slice(0, -1)} ${word.slice(-1)}${next}`, words: 2 };
  const at = 1 + Math.floor(random() * (word.length - 1));
  return word.length > 3 ? { text: `${word.slice(0, at)} ${word.slice(at)}`, words: 1 } : undefined;
};
