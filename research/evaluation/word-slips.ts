// Errors that leave only real words behind. The screen learns to find them, and the decision step to judge them.
import type { Channel } from "../../core/channel/channel.ts";
import { memoized } from "../../core/helpers/memo.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { areDialectTwins } from "../../core/lexicon/dialect.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { otherFormsOf } from "../../core/lexicon/english/inflections.ts";
import type { Entry } from "../../core/lexicon/lexicon.ts";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import { SMALL_WORDS } from "../../core/screen/tags.ts";
import type { Corruptor } from "./noise.ts";
import { pickWeighted } from "./random.ts";

type Weighted = [text: string, weight: number][];

const CACHED_WORDS = 200_000;
/** A typo that makes a rarer word than this is as plain as a non-word. */
const RAREST_NEIGHBOUR = -15;
/** Words above this log-frequency are spared in part, or they would make up nearly all errors. */
const COMMON_WORD = -8;

/** Another real word one edit away, by the root of its frequency and of the typo's probability. */
export function realWordNoise(lexicon: EnglishLexicon, channel: Channel): Corruptor {
  const isOrdinary = ({ flags, capitals, word, logFrequency }: Entry): boolean =>
    (flags & (WordFlag.american | WordFlag.british)) !== 0 &&
    capitals === 0 &&
    logFrequency >= (word.length > 2 ? RAREST_NEIGHBOUR : COMMON_WORD);
  return replacing(lexicon, (meant) =>
    lexicon
      .near(meant.word, 1)
      .map(({ entry }) => entry)
      .filter((typed) => isOrdinary(typed) && typed.lemma !== meant.lemma && !areDialectTwins(typed, meant))
      .map(({ word, logFrequency }) => [word, Math.exp((logFrequency - channel.cost(word, meant.word)) / 2)]),
  );
}

/** Another form of the word. Writers most often drop or add an s. */
export function formNoise(lexicon: EnglishLexicon): Corruptor {
  return replacing(lexicon, (meant) =>
    otherFormsOf(lexicon, meant.word).map(({ word, logFrequency }) => [
      word,
      Math.exp(logFrequency / 4 - Math.abs(word.length - meant.word.length)) * (word.endsWith("ing") ? 0.5 : 1),
    ]),
  );
}

/** Drops the second word of a run, if it is a small one. */
export const missingWordNoise: Corruptor = ([word, next]) =>
  SMALL_WORDS.includes(next) ? { text: word, words: 2 } : undefined;

/** Adds a small word after the first. Most such words are left over from rewording, and stand beside another. */
export function extraWordNoise(lexicon: EnglishLexicon): Corruptor {
  const extras = SMALL_WORDS.map((word): [string, number] => [
    word,
    Math.exp(0.8 * (lexicon.find(word.toLowerCase()) as Entry).logFrequency) * (word === "a" ? 2 : 1),
  ]);
  return ([word, next], random) => {
    const isBesideSmall = SMALL_WORDS.includes(word) || SMALL_WORDS.includes(next);
    if (!next || (!isBesideSmall && random() < 0.5)) return undefined;
    return { text: `${word} ${pickWeighted(extras, random)}`, words: 1 };
  };
}

export const doubledWordNoise: Corruptor = ([word], random) =>
  casingOf(word) === "lower" && (SMALL_WORDS.includes(word) || random() < 0.3)
    ? { text: `${word} ${word}`, words: 1 }
    : undefined;

export const articleNoise: Corruptor = ([word]) =>
  /^an?$/i.test(word) ? { text: word.length === 1 ? `${word}n` : word[0], words: 1 } : undefined;

function replacing(lexicon: EnglishLexicon, optionsFor: (meant: Entry) => Weighted): Corruptor {
  const known = memoized(CACHED_WORDS, (word) => {
    const entry = lexicon.findListed(word);
    return { options: entry ? optionsFor(entry) : [], logFrequency: entry?.logFrequency ?? 0 };
  });
  return ([word], random) => {
    const { options, logFrequency } = known(word.toLowerCase());
    const isSpared = random() > Math.exp(0.3 * (COMMON_WORD - logFrequency));
    if (options.length === 0 || isSpared || /.\p{Lu}/u.test(word)) return undefined;
    return { text: inCasing(casingOf(word), pickWeighted(options, random)), words: 1 };
  };
}
