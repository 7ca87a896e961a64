import { dictionary as pronunciations } from "cmu-pronouncing-dictionary";
import { editDistance } from "../../core/channel/edit-distance.ts";
import type { Confusions } from "../../core/channel/learned-channel.ts";
import { increase } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { areDialectTwins } from "../../core/lexicon/dialect.ts";
import { isWritersChoice } from "../../core/lexicon/english/choices.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import type { Entry } from "../../core/lexicon/lexicon.ts";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import type { TypoPair } from "../evaluation/pairs.ts";

/** What each sort of evidence adds to a confusion's strength, which the channel reads in nats. */
const EVIDENCE = {
  homophone: 1.2,
  listed: 0.5,
  listedAsTyped: 0.6,
  nearSound: 0.7,
  easyTypo: 1.2,
  commonTypo: 0.7,
  oneSound: 0.2,
  spacing: 1.2,
};
const WEAKEST = 1.2;
const STRONGEST = 3;
const RAREST = -12.3;
const RAREST_SHORT = -8.5;
const RAREST_TYPO = -11.3;
const RAREST_COMMON = -6.8;
const RAREST_COMPOUND = -10.5;
/** A word that is this much rarer than another is too seldom meant to explain it. */
const WIDEST_FREQUENCY_GAP = 4.5;
/** Any other word in 's is a possessive, and whether one is called for is a matter of grammar. */
const CONTRACTION = /^(it|let|who|that|what|there|here|he|she)'s$/;
/** Compounds of these mean something else when written apart. Whether to close up two nouns is a matter of style. */
const COMPOUND =
  /^(any|every|some|no|what|when|where|who|how|with|in|on|out|over|be|may|to|for|an|through|there|them|it|your)(.{2,})$/;

/** Pairs that teachers warn of. The lists are too short to have them all. */
const WELL_KNOWN = `accept/except affects/effects than/then thank/think bought/brought dairy/diary raise/rise want/won't
  want/went ever/every the/they of/or fell/fill well/will some/same our/out he's/his non/none hop/hope farm/form noise/noisy`
  .split(/\s+/)
  .map((pair) => ({ wrong: pair.split("/")[0], right: pair.split("/")[1], typed: false }));

/** Common words that are taken for one another: homophones, pairs in the lists, near neighbours, and split compounds. */
export async function deriveConfusions(
  pairs: readonly (TypoPair & { readonly typed?: boolean })[],
  lexicon: EnglishLexicon,
  ngrams: LanguageModel,
): Promise<Confusions> {
  const common = new Map([...lexicon.entries()].filter(isCommon).map((entry) => [entry.word, entry]));
  const sounds = soundsOf((word) => common.has(word));
  const bySound = new Map<string, string[]>();
  for (const [word, own] of sounds) for (const sound of own) cached(bySound, sound, () => []).push(word);
  const soundDistance = (a: string, b: string): number =>
    Math.min(...(sounds.get(a) ?? []).flatMap((one) => (sounds.get(b) ?? []).map((other) => editDistance(one, other))));
  const listed = new Map<string, number>();
  for (const { wrong, right, typed } of [...pairs, ...WELL_KNOWN]) {
    increase(listed, `${wrong}\t${right}`, EVIDENCE.listed + (typed ? EVIDENCE.listedAsTyped : 0));
    increase(listed, `${right}\t${wrong}`, EVIDENCE.listed);
  }

  const confusions = new Map<string, Record<string, number>>();
  const add = (typed: string, meant: string, strength: number): void => {
    if (strength < WEAKEST) return;
    confusions.set(typed, { ...confusions.get(typed), [meant]: Number(Math.min(strength, STRONGEST).toFixed(1)) });
  };
  for (const typed of common.values()) {
    const homophones = (sounds.get(typed.word) ?? []).flatMap((sound) => bySound.get(sound) ?? []);
    for (const word of new Set([...homophones, ...lexicon.near(typed.word, 2).map(({ entry }) => entry.word)])) {
      const meant = common.get(word);
      if (!meant || meant === typed || typed.logFrequency - meant.logFrequency > WIDEST_FREQUENCY_GAP) continue;
      const sound = soundDistance(typed.word, word);
      const rarer = Math.min(typed.logFrequency, meant.logFrequency);
      const isEasy = rarer >= RAREST_TYPO && isEasyTypo(typed.word, word);
      // "lead" for "led" and "chose" for "choose" are spelling mistakes, although each pair is one verb.
      const isSameVerb = sound === 0 || (isEasy && typed.lemma === meant.lemma && word.length > 4);
      if (areDialectTwins(typed, meant) || (isWritersChoice(typed, meant) && !isSameVerb)) continue;
      const isOneEdit = editDistance(typed.word, word) === 1;
      const isNear = sound === 1 && differByVowel(typed.word, word);
      const likeness = Math.max(
        sound === 0 ? EVIDENCE.homophone : 0,
        isNear ? EVIDENCE.nearSound : 0,
        isEasy ? EVIDENCE.easyTypo : 0,
        isOneEdit && rarer >= RAREST_COMMON && typed.word[0] === word[0] ? EVIDENCE.commonTypo : 0,
        isOneEdit && sound === 1 && word.length > 4 ? EVIDENCE.oneSound : 0,
      );
      if (likeness > 0) add(typed.word, word, likeness + (listed.get(`${typed.word}\t${word}`) ?? 0));
    }
    const parts = COMPOUND.exec(typed.word)?.slice(1) ?? [];
    if (typed.logFrequency >= RAREST_COMPOUND && (common.get(parts[1])?.logFrequency ?? RAREST) >= RAREST_COMPOUND) {
      const split = parts.join(" ");
      add(split, typed.word, EVIDENCE.spacing + (listed.get(`${split}\t${typed.word}`) ?? 0));
      // The other way round, the two words must also be in use side by side.
      const gap = (await logProbability(ngrams, typed.word)) - (await logProbability(ngrams, split));
      if (gap < WIDEST_FREQUENCY_GAP / 2) add(typed.word, split, EVIDENCE.spacing);
    }
  }
  return Object.fromEntries([...confusions].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function isCommon({ word, flags, capitals, logFrequency }: Entry): boolean {
  const isAbbreviation =
    word.length < 2 || !/[aeiouy]/.test(word) || (word.length === 2 && logFrequency < RAREST_SHORT);
  const isGeneral = (flags & (WordFlag.american | WordFlag.british)) !== 0 && capitals === 0;
  return isGeneral && !isAbbreviation && logFrequency >= RAREST && (!word.endsWith("'s") || CONTRACTION.test(word));
}

/** Words that differ only in their vowels sound much alike, and so do long ones that differ only in their first syllable. */
function differByVowel(a: string, b: string): boolean {
  const consonants = (word: string): string => word.replace(/[aeiouy']/g, "");
  return consonants(a) === consonants(b) || (a.length > 5 && a.slice(2) === b.slice(2));
}

/** Two letters swapped, a letter doubled, or a mark or an h that is not heard. */
function isEasyTypo(a: string, b: string): boolean {
  const sorted = (word: string): string => [...word].sort().join("");
  const heard = (word: string): string => word.replace(/'|(?<=w)h/g, "").replace(/(.)\1/g, "$1");
  return editDistance(a, b) === 1 && (sorted(a) === sorted(b) || heard(a) === heard(b));
}

/** After a word that the model does not know, so with no context. */
async function logProbability(ngrams: LanguageModel, words: string): Promise<number> {
  return (await ngrams.read(`0 ${words}`, [])).logProbability(2, 2 + words.length);
}

/** Each pronunciation as a string with one character for each phoneme, without stress. */
function soundsOf(isWanted: (word: string) => boolean): Map<string, string[]> {
  const symbols = new Map<string, string>();
  const symbolOf = (phoneme: string): string => cached(symbols, phoneme, () => String.fromCharCode(65 + symbols.size));
  const sounds = new Map<string, string[]>();
  for (const [entry, phonemes] of Object.entries(pronunciations)) {
    const word = entry.replace(/\(\d+\)$/, "");
    const sound = (phonemes.match(/[A-Z]+/g) ?? []).map(symbolOf).join("");
    if (isWanted(word)) cached(sounds, word, () => []).push(sound);
  }
  return sounds;
}
