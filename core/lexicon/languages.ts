import { memoized } from "../helpers/memo.ts";
import { COST_STEP, trigramsOf } from "./character-model.ts";
import type { EnglishLexicon } from "./english/english-lexicon.ts";
import { WordTable, type WordTableArrays } from "./word-table.ts";

/** Those that have a list of common words. The ones in Latin script come first, and English before all. */
export const LISTED_LANGUAGES =
  "en af sq ca cs da nl et fi fr de hu id it lv lt nb pl pt ro sr sk sl es sv tr vi ar bg el fa he hi kk mk ru uk".split(
    " ",
  );
export const LATIN_LANGUAGES = LISTED_LANGUAGES.indexOf("ar");

/** The common words of other languages. English has a character model only, and other scripts have none. */
export interface LanguageTables extends WordTableArrays {
  /** Where each word's uses begin. */
  readonly useStarts: Uint32Array;
  readonly useLanguages: Uint8Array;
  readonly useCosts: Uint8Array;
  /** The character models, side by side: for each trigram, its cost in each language in Latin script. */
  readonly spellingCosts: Uint8Array;
}

/** In nats: how rare it is for a text to be in one given other language, and to change language on the way. */
const FOREIGN_START = 6;
const SWITCH = 9;
/** How rare a word is that its language's list lacks. Those lists are short, and in English such a word is often a typo. */
const UNLISTED_FOREIGN = 1.5;
const UNLISTED_ENGLISH = 3.5;
/** A misspelling of a common English word is this much rarer than the word. */
const TYPO = 9;
/** Other languages borrow English words freely, in technical writing above all. */
const LOAN = 5;
/** One word alone, such as a name or a typo, cannot make a passage foreign. */
const STRONGEST_WORD = 11;
const CACHED_WORDS = 20_000;

/** A language is named only if its list has this share of a text's words. */
const LEAST_COVERAGE = 0.4;
const RAREST_COMMON_WORD = -12;

/** Tells the languages of passages apart, with a hidden Markov model over the words. */
export class LanguageGuesser {
  readonly #tables: LanguageTables;
  readonly #words: WordTable;
  readonly #lexicon: EnglishLexicon;
  readonly #evidence = memoized(CACHED_WORDS, (word) => this.#weigh(word));

  constructor(tables: LanguageTables, lexicon: EnglishLexicon) {
    this.#tables = tables;
    this.#words = new WordTable(tables);
    this.#lexicon = lexicon;
  }

  /** For each of a passage's lower-case words, whether it is in another language than English. */
  foreignWords(words: readonly string[]): boolean[] {
    const foreign = this.#likeliest(words).map((language) => language !== 0);
    // A lone foreign word is not believed: at a passage's end, where no switch back is paid for, it may be a typo.
    return foreign.map(
      (is, index) => is && (words.length === 1 || foreign[index - 1] === true || foreign[index + 1] === true),
    );
  }

  /** The language of each of a passage's lower-case words, if it is in Latin script. */
  languagesOf(words: readonly string[]): (string | undefined)[] {
    const isLatin = words.map((word) => /^\p{Script=Latin}/u.test(word));
    const latin = this.#likeliest(words.filter((_, index) => isLatin[index])).values();
    return isLatin.map((is) => (is ? LISTED_LANGUAGES[latin.next().value as number] : undefined));
  }

  /** The language that most of some lower-case words are in, in any script. */
  languageOf(words: readonly string[]): string | undefined {
    const [scores, hits] = [0, 1].map(() => LISTED_LANGUAGES.map(() => 0));
    for (const word of words) {
      const english = [0, this.#lexicon.findListed(word)?.logFrequency ?? RAREST_COMMON_WORD];
      for (const [language, logFrequency] of [english, ...this.#usesOf(word)]) {
        scores[language] += Math.max(0, logFrequency - RAREST_COMMON_WORD);
        hits[language] += Number(logFrequency > RAREST_COMMON_WORD);
      }
    }
    const best = scores.indexOf(Math.max(...scores));
    return hits[best] > LEAST_COVERAGE * words.length ? LISTED_LANGUAGES[best] : undefined;
  }

  /** The log-frequency of each common word of a language. It is empty for one that has no list. */
  frequenciesIn(code: string): Map<string, number> {
    const { useStarts, useLanguages, useCosts } = this.#tables;
    const [language, frequencies] = [LISTED_LANGUAGES.indexOf(code), new Map<string, number>()];
    for (let id = 0, use = 0; use < useLanguages.length; use++) {
      while (useStarts[id + 1] <= use) id++;
      if (useLanguages[use] === language) frequencies.set(this.#words.word(id), -useCosts[use] * COST_STEP);
    }
    return frequencies;
  }

  #usesOf(word: string): [language: number, logFrequency: number][] {
    const { useStarts, useLanguages, useCosts } = this.#tables;
    const id = this.#words.find(word);
    const uses: [number, number][] = [];
    for (let use = useStarts[id]; id >= 0 && use < useStarts[id + 1]; use++)
      uses.push([useLanguages[use], -useCosts[use] * COST_STEP]);
    return uses;
  }

  #likeliest(words: readonly string[]): number[] {
    const scores = new Float64Array(LATIN_LANGUAGES).fill(-FOREIGN_START, 1);
    const cameFrom = new Uint8Array(words.length * LATIN_LANGUAGES);
    let leader = 0;
    for (let index = 0; index < words.length; index++) {
      const evidence = this.#evidence(words[index]);
      const origin = leader;
      const switched = scores[leader] - SWITCH;
      leader = 0;
      for (let language = 0; language < LATIN_LANGUAGES; language++) {
        cameFrom[index * LATIN_LANGUAGES + language] = scores[language] >= switched ? language : origin;
        scores[language] = Math.max(scores[language], switched) + evidence[language];
        if (scores[language] > scores[leader]) leader = language;
      }
    }
    const path = words.map(() => 0);
    for (let index = words.length - 1, language = leader; index >= 0; index--) {
      path[index] = language;
      language = cameFrom[index * LATIN_LANGUAGES + language];
    }
    return path;
  }

  /** The word's log-probability in each language, less that in English. */
  #weigh(word: string): Float32Array {
    const { spellingCosts } = this.#tables;
    const costs: number[] = new Array(LATIN_LANGUAGES).fill(0);
    for (const trigram of trigramsOf(word))
      for (let language = 0; language < LATIN_LANGUAGES; language++)
        costs[language] += spellingCosts[trigram * LATIN_LANGUAGES + language];
    const scores = costs.map((cost) => -cost * COST_STEP - UNLISTED_FOREIGN);
    for (const [language, logFrequency] of this.#usesOf(word))
      if (language < scores.length) scores[language] = Math.max(scores[language], logFrequency);
    const entry = this.#lexicon.findListed(word);
    const readings = entry
      ? [entry.logFrequency]
      : this.#lexicon.near(word, 1).map((neighbour) => neighbour.entry.logFrequency - TYPO);
    const english = Math.max(-costs[0] * COST_STEP - UNLISTED_ENGLISH, ...readings);
    const leads = scores.map((score) => Math.min(STRONGEST_WORD, Math.max(-LOAN, score - english)));
    return new Float32Array(leads).fill(0, 0, 1);
  }
}
