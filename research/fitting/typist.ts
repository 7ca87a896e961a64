import type { Confusions } from "../../core/channel/learned-channel.ts";
import { type Corruptor, realisticNoise } from "../evaluation/noise.ts";
import { pickWeighted } from "../evaluation/random.ts";
import { confusionNoise, keyingNoise, mistype, soundAlikeNoise, spacingNoise } from "../evaluation/typos.ts";
import type { SourcedPair } from "./channel.ts";

/** Offers of a word that each sort of error gets. Most offers of a misspelling or a confusion are declined. */
export interface ErrorMix {
  readonly keying: number;
  readonly spacing: number;
  readonly typedMisspellings: number;
  readonly byEar: number;
  readonly confusions: number;
}

export const FLUENT_WRITER: ErrorMix = {
  keying: 5,
  spacing: 0.25,
  typedMisspellings: 8,
  byEar: 0.25,
  confusions: 1.5,
};
/** One whose non-words a dictionary has already caught. */
export const CONFUSED_WRITER: ErrorMix = {
  keying: 0,
  spacing: 0,
  typedMisspellings: 0,
  byEar: 0,
  confusions: 1,
};
export const LEARNER: ErrorMix = {
  keying: 3.5,
  spacing: 0.2,
  typedMisspellings: 14,
  byEar: 3,
  confusions: 1.2,
};

const MOST_TICS = 4;
/** Errors as people make them, from the pairs that the channel has not seen. */
export function typistNoise(mix: ErrorMix, pairs: readonly SourcedPair[], confusions: Confusions): Corruptor {
  const unseen = pairs.filter(({ heldOut }) => heldOut);
  const sorts: [Corruptor, number][] = [
    [keyingNoise, mix.keying],
    [spacingNoise, mix.spacing],
    [realisticNoise(unseen.filter(({ typed }) => typed)), mix.typedMisspellings],
    [soundAlikeNoise, mix.byEar],
    [confusionNoise(confusions), mix.confusions],
  ];
  return (run, random) => pickWeighted(sorts, random)(run, random);
}

/** A writer who keeps making one typo in a few everyday words, as in "teh". */
export function withTics(corrupt: Corruptor, isEveryday: (word: string) => boolean): Corruptor {
  const tics = new Map<string, string>();
  return (run, random) => {
    const [word] = run;
    if (tics.size < MOST_TICS && !tics.has(word) && isEveryday(word) && random() < 0.2)
      tics.set(word, mistype(word, random));
    const tic = tics.get(word);
    return tic && random() < 0.8 ? { text: tic, words: 1 } : corrupt(run, random);
  };
}
