// Words beyond the everyday dictionaries. Their lists are large and hold typos, so each word is vetted.
import { createRequire } from "node:module";
import { editDistance } from "../../core/channel/edit-distance.ts";
import { UNSEEN_LOG_FREQUENCY } from "../../core/lexicon/lexicon.ts";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import type { DictionaryEntry } from "./dictionaries.ts";
import { readMisspellings } from "./misspellings.ts";
import { readWikipediaWords, readWordLists } from "./word-lists.ts";

/** Longer words are mostly the systematic names of compounds, of which no list is complete. */
const WANTED = /^[a-z]{3,20}$/;
/** The endings of chemicals, diseases and the like, which tell Wikipedia's terms from its names. */
const SCIENTIFIC =
  /.{4}(?:itis|[eoya]sis|emia|[ai]ses?|[aoyn]mes?|[io]des?|cytes?|[mzdlp]ines?|ates?|[ai]cs?|ical|ous|tions?|it(?:y|ies)|oids?|yls?|ology)$/;
/** In nats. A word is taken for a typo if one that is an edit away is this much more frequent. */
const TYPO_GAP = 6.5;
/** A shorter word that no dictionary lists is as likely an abbreviation or a fragment as a name. */
const SHORTEST_NAME = 5;
const OBSCURE = -12;

/**
 * Adds the specialist words to the dictionary, and Wikipedia's words to the frequencies. Those that only have a frequency
 * are mostly names: they are not accepted outright, but are doubted less, and are offered for a capitalised word.
 */
export function addRareWords(dictionary: Map<string, DictionaryEntry>, frequencies: Map<string, number>): void {
  const logFrequencyOf = (word: string): number => Math.max(UNSEEN_LOG_FREQUENCY, Math.log(frequencies.get(word) ?? 0));
  const hidesTypo = typoTest([...dictionary.keys()].map((word) => [word, logFrequencyOf(word)]));
  const misspellings = readMisspellings();
  const isSound = (word: string, logFrequency: number): boolean =>
    !misspellings.has(word) && !hidesTypo(word, logFrequency);

  for (const [word, logFrequency] of readWikipediaWords()) {
    const isWanted = dictionary.has(word) || (word.length >= SHORTEST_NAME && isSound(word, logFrequency));
    if (isWanted && !frequencies.has(word)) frequencies.set(word, Math.exp(logFrequency));
  }
  for (const word of readWordLists().variants)
    if (WANTED.test(word) && !dictionary.has(word) && !misspellings.has(word))
      dictionary.set(word, { spelling: word, flags: WordFlag.technical });
  for (const word of readSpecialistWords()) {
    const entry = dictionary.get(word);
    const logFrequency = logFrequencyOf(word);
    if (!isSound(word, logFrequency)) continue;
    if (!entry) dictionary.set(word, { spelling: word, flags: WordFlag.technical });
    // An obscure name or abbreviation may be a term too, as "apo" is.
    else if (entry.spelling !== word && word.length < SHORTEST_NAME && logFrequency < OBSCURE)
      entry.flags |= WordFlag.alsoLowerCase;
  }
}

/** Scientific, medical and regional words, all in lower case. */
function readSpecialistWords(): Set<string> {
  const scientific = [...readWikipediaWords().keys()].filter((word) => word.length >= 9 && SCIENTIFIC.test(word));
  // WordNet has its names in lower case, so only its long words are taken, which are nearly all terms.
  const wordNet = Object.keys(createRequire(import.meta.url)("wink-lexicon/src/wn-words.js")).filter(
    ({ length }) => length >= 9,
  );
  const words = [...scientific, ...wordNet, ...readWordLists().rare];
  // These sources are mostly American.
  const british = words.map((word) => word.replace(/(?<=.{4}[^a])emia$/, "aemia"));
  return new Set([...words, ...british].filter((word) => WANTED.test(word)));
}

/** Returns a test of whether a word of some log-frequency would hide a typo of one of the listed words. */
function typoTest(listed: readonly [string, number][]): (word: string, logFrequency: number) => boolean {
  const common = new Map(listed.filter(([, logFrequency]) => logFrequency > UNSEEN_LOG_FREQUENCY + TYPO_GAP));
  const stumpsOf = (word: string): string[] => [
    word,
    ...Array.from(word, (_, index) => word.slice(0, index) + word.slice(index + 1)),
  ];
  const byStump = new Map<string, string[]>();
  for (const word of common.keys())
    for (const stump of stumpsOf(word)) byStump.set(stump, [...(byStump.get(stump) ?? []), word]);
  return (word, logFrequency) =>
    stumpsOf(word).some((stump) =>
      byStump.get(stump)?.some(
        (other) =>
          (common.get(other) as number) - logFrequency > TYPO_GAP &&
          // A plural that is in use is no typo of its singular.
          !(word === `${other}s` && logFrequency > UNSEEN_LOG_FREQUENCY) &&
          editDistance(word, other, 1) === 1,
      ),
    );
}
