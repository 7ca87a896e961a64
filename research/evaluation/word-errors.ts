// Errors that leave only real words behind. The screen learns to find them, and the decision step to judge them.
import type { Channel } from "../../core/channel/channel.ts";
import { editDistance } from "../../core/channel/edit-distance.ts";
import { cached, memoized } from "../../core/helpers/memo.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { areDialectTwins } from "../../core/lexicon/dialect.ts";
import { isWritersChoice } from "../../core/lexicon/english/choices.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { otherFormsOf } from "../../core/lexicon/english/inflections.ts";
import type { Entry } from "../../core/lexicon/lexicon.ts";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import { WordTable } from "../../core/lexicon/word-table.ts";
import { SMALL_WORDS } from "../../core/screen/tags.ts";
import { embeddedNgramTables } from "../../models/embedded/embedded.ts";
import { trigramLogProbability, UNKNOWN } from "../../models/ngram/ngram-tables.ts";
import type { Corruptor } from "./noise.ts";
import type { CountedPair } from "./pairs.ts";
import { pickWeighted } from "./random.ts";

type Weighted = [text: string, weight: number][];

const CACHED_WORDS = 200_000;
/** A typo that makes a rarer word than this is as plain as a non-word. */
const RAREST_NEIGHBOUR = -15;
/** Words above this log-frequency are spared in part, or they would make up nearly all errors. */
const COMMON_WORD = -8;
const LEARNERS_WORDS = "the a an to of in for with on at from".split(" ");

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

/** Another form of the word. Writers most often drop an ending, and above all an s. */
export function formNoise(lexicon: EnglishLexicon): Corruptor {
  return replacing(lexicon, (meant) =>
    otherFormsOf(lexicon, meant.word).map(({ word, logFrequency }) => [
      word,
      Math.exp(logFrequency / 4 - Math.abs(word.length - meant.word.length + 0.4)),
    ]),
  );
}

/** Drops the second word of a run, if it is a small one. */
export const missingWordNoise: Corruptor = ([word, next]) =>
  SMALL_WORDS.includes(next) ? { text: word, words: 2 } : undefined;

/** The words that learners leave out most. */
export const droppedArticleNoise: Corruptor = (run, random) =>
  LEARNERS_WORDS.includes(run[1]) ? missingWordNoise(run, random) : undefined;

/** Adds a small word after the first. Most such words are left over from rewording, so they suit one of their neighbours. */
export function extraWordNoise(): Corruptor {
  const bigram = bigrams();
  return ([word, next], random) => {
    if (!next) return undefined;
    const suitsFirst = random() < 0.6;
    const extras = SMALL_WORDS.filter((small) => small !== word.toLowerCase() && small !== next).map(
      (small): [string, number] => {
        const fit = suitsFirst ? bigram(word, small) : bigram("", small) + bigram(small, next);
        return [small, Math.exp(0.8 * fit) * (small === "a" ? 2 : 1)];
      },
    );
    return { text: `${word} ${pickWeighted(extras, random)}`, words: 1 };
  };
}

/** Adds an article or a preposition that suits both neighbours, as learners do in "on the Mars" and "contact to them". */
export function needlessWordNoise(): Corruptor {
  const bigram = bigrams();
  return ([word, next], random) => {
    if (!next) return undefined;
    const extras = LEARNERS_WORDS.map((small): [string, number] => [
      small,
      Math.exp(bigram(word, small) + bigram(small, next) - bigram("", next)),
    ]);
    const fit = extras.reduce((sum, [, weight]) => sum + weight, 0);
    return random() < 4 * fit ? { text: `${word} ${pickWeighted(extras, random)}`, words: 1 } : undefined;
  };
}

function bigrams(): (first: string, second: string) => number {
  const tables = embeddedNgramTables();
  const vocabulary = new WordTable(tables);
  const idOf = memoized(CACHED_WORDS, (word) => Math.max(UNKNOWN, vocabulary.find(word.toLowerCase())));
  return (first, second) => trigramLogProbability(tables, UNKNOWN, idOf(first), idOf(second));
}

/** Two words in the wrong order, most often beside a small one. */
export const swappedWordsNoise: Corruptor = ([word, next], random) => {
  if (!next || word === next || casingOf(word + next) !== "lower") return undefined;
  return SMALL_WORDS.includes(word) || SMALL_WORDS.includes(next) || random() < 0.3
    ? { text: `${next} ${word}`, words: 2 }
    : undefined;
};

/** Errors as often as people were seen to make them, by the count of each and the frequency of the word that was meant. */
export function countedNoise(pairs: readonly CountedPair[], lexicon: EnglishLexicon): Corruptor {
  const typedFor = new Map<string, Weighted>();
  for (const { wrong, right, count } of pairs) cached(typedFor, right, () => []).push([wrong, count]);
  return ([word], random) => {
    const options = typedFor.get(word.toLowerCase());
    if (!options || /.\p{Lu}/u.test(word)) return undefined;
    const count = options.reduce((sum, [, own]) => sum + own, 0);
    const logFrequency = lexicon.find(word.toLowerCase())?.logFrequency ?? COMMON_WORD;
    if (random() > 0.1 * count ** 0.8 * Math.exp(0.7 * (COMMON_WORD - logFrequency))) return undefined;
    return { text: inCasing(casingOf(word), pickWeighted(options, random)), words: 1 };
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

/** Nothing for a change of style or of wording. */
export function errorKindOf(
  { wrong, right }: CountedPair,
  lexicon: EnglishLexicon,
): "non-word" | "real word" | "form" | undefined {
  const [typed, meant] = [wrong, right].map((word) => lexicon.findListed(word));
  if (!meant || !/^[a-z']+$/.test(wrong) || (right.length < 2 && right !== "a")) return undefined;
  if (typed && otherFormsOf(lexicon, right).some(({ word }) => word === wrong)) return "form";
  const edits = editDistance(wrong, right);
  if (edits > (right.length > 4 ? 2 : 1)) return undefined;
  if (!typed) return "non-word";
  return areDialectTwins(typed, meant) || (edits > 1 && isWritersChoice(typed, meant)) ? undefined : "real word";
}
