import { memoized } from "../helpers/memo.ts";
import { CHARACTER_MODEL_SIZE, COST_STEP, spellingLogProbability } from "./character-model.ts";
import type { EnglishLexicon } from "./english/english-lexicon.ts";
import { WordTable, type WordTableArrays } from "./word-table.ts";

/** The common words of other languages in Latin script. Language 0 is English, which has a character model only. */
export interface LanguageTables extends WordTableArrays {
  /** Where each word's uses begin. */
  readonly useStarts: Uint32Array;
  readonly useLanguages: Uint8Array;
  readonly useCosts: Uint8Array;
  /** A character model for each language, end to end. */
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

/** Tells passages in other languages from English, with a hidden Markov model over the words. */
export class LanguageGuesser {
  readonly #tables: LanguageTables;
  readonly #words: WordTable;
  readonly #lexicon: EnglishLexicon;
  readonly #spellings: Uint8Array[] = [];
  readonly #evidence = memoized(CACHED_WORDS, (word) => this.#weigh(word));

  constructor(tables: LanguageTables, lexicon: EnglishLexicon) {
    this.#tables = tables;
    this.#words = new WordTable(tables);
    this.#lexicon = lexicon;
    for (let at = 0; at < tables.spellingCosts.length; at += CHARACTER_MODEL_SIZE) {
      this.#spellings.push(tables.spellingCosts.subarray(at, at + CHARACTER_MODEL_SIZE));
    }
  }

  /** For each of a passage's lower-case words, whether it is in another language. */
  foreignWords(words: readonly string[]): boolean[] {
    const count = this.#spellings.length;
    const scores = new Float64Array(count).fill(-FOREIGN_START, 1);
    const cameFrom = new Uint8Array(words.length * count);
    let leader = 0;
    words.forEach((word, index) => {
      const evidence = this.#evidence(word);
      const [origin, switched] = [leader, scores[leader] - SWITCH];
      leader = 0;
      for (let language = 0; language < count; language++) {
        cameFrom[index * count + language] = scores[language] >= switched ? language : origin;
        scores[language] = Math.max(scores[language], switched) + evidence[language];
        if (scores[language] > scores[leader]) leader = language;
      }
    });
    const foreign = words.map(() => false);
    for (let index = words.length - 1, language = leader; index >= 0; index--) {
      foreign[index] = language !== 0;
      language = cameFrom[index * count + language];
    }
    // A lone foreign word is not believed: at a passage's end, where no switch back is paid for, it may be a typo.
    return foreign.map(
      (is, index) => is && (words.length === 1 || foreign[index - 1] === true || foreign[index + 1] === true),
    );
  }

  /** The word's log-probability in each language, less that in English. */
  #weigh(word: string): Float32Array {
    const { useStarts, useLanguages, useCosts } = this.#tables;
    const scores = this.#spellings.map((costs) => spellingLogProbability(costs, word) - UNLISTED_FOREIGN);
    const id = this.#words.find(word);
    for (let use = useStarts[id]; id >= 0 && use < useStarts[id + 1]; use++) {
      scores[useLanguages[use]] = Math.max(scores[useLanguages[use]], -useCosts[use] * COST_STEP);
    }
    const entry = this.#lexicon.findListed(word);
    const readings = entry
      ? [entry.logFrequency]
      : this.#lexicon.near(word, 1).map((neighbour) => neighbour.entry.logFrequency - TYPO);
    const english = Math.max(spellingLogProbability(this.#spellings[0], word) - UNLISTED_ENGLISH, ...readings);
    return Float32Array.from(scores, (score, language) =>
      language === 0 ? 0 : Math.min(STRONGEST_WORD, Math.max(-LOAN, score - english)),
    );
  }
}
