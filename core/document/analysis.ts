import { memoized } from "../helpers/memo.ts";
import { casingOf, isKnownMisspelling } from "../lexicon/casing.ts";
import { type Dialect, dialectShownBy } from "../lexicon/dialect.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { withoutAccents } from "../lexicon/hunspell/accents.ts";
import type { LanguageGuesser } from "../lexicon/languages.ts";
import type { Window } from "../prose/windows.ts";
import { findWords, type Word } from "../prose/words.ts";
import { editsOf, splitsOf } from "../search/respellings.ts";
import type { Span } from "../span.ts";
import { inSentenceCase, isOrdinary } from "./sentence-case.ts";
import { isWrittenAsSpoken, marksVernacular } from "./spoken-words.ts";

/** What the dictionaries alone can say of a window. */
export interface WindowAnalysis {
  /** The `useKey` of each of its words that are to be checked. */
  readonly words: readonly string[];
  /** The words in its code and the like, in lower case. */
  readonly contextWords: readonly string[];
  readonly unlisted: readonly UnlistedWord[];
  /** The words with a capital that are no ordinary word. */
  readonly properNames: readonly Word[];
  readonly foreign: readonly Span[];
  /** The words that are written as they are spoken, and English amid another language. They are not among `unlisted`. */
  readonly exempt: readonly Span[];
  readonly vernacularMarks: readonly Word[];
  /** The window as it is searched. */
  readonly sentenceCased: string;
  /** How many words are in another script. */
  readonly otherScript: number;
  /** The dialect of each word that the other dialect spells differently. */
  readonly dialects: readonly Dialect[];
}

export interface UnlistedWord extends Word {
  /** Whether it is not written as a name, and is close to a common word or to two run together. */
  readonly looksMistyped: boolean;
  readonly isKnownMisspelling: boolean;
}

export type Analyzer = (window: Window) => WindowAnalysis;

export const EMPTY_ANALYSIS: WindowAnalysis = {
  words: [],
  contextWords: [],
  unlisted: [],
  properNames: [],
  foreign: [],
  exempt: [],
  vernacularMarks: [],
  sentenceCased: "",
  otherScript: 0,
  dialects: [],
};

const COMMON_WORD = -13.5;
const RUN_ON_WORD = -6;
const TWO_EDITS_FROM_LENGTH = 7;
/** Some scripts have no spaces, so a word counts as at most this many letters. One letter alone is a symbol. */
const OTHER_SCRIPT = /\p{Script=Han}{1,2}|[^\P{L}\p{Script=Latin}][\p{L}\p{M}]{1,9}/gu;
/** Fewer listed words in a row may by chance be those of another language. */
const FEWEST_ENGLISH_WORDS = 8;
const CACHED_WORDS = 30_000;

/** For English. */
export function createAnalyzer(lexicon: EnglishLexicon, languages: LanguageGuesser): Analyzer {
  function looksMistyped(typed: string): boolean {
    const word = typed.toLowerCase();
    if (word.length <= 2 || !["lower", "mixed"].includes(casingOf(typed)) || lexicon.find(word)) return false;
    return (
      editsOf(lexicon, word, word.length < TWO_EDITS_FROM_LENGTH ? 1 : 2).some(
        ({ parts }) => parts[0].logFrequency > COMMON_WORD,
      ) || splitsOf(lexicon, word, 0).some(({ parts }) => parts.some(({ logFrequency }) => logFrequency > RUN_ON_WORD))
    );
  }
  const factsOf = memoized(CACHED_WORDS, (typed) => {
    const word = typed.toLowerCase();
    const unlisted =
      lexicon.statusOf(typed) === "known"
        ? undefined
        : { looksMistyped: looksMistyped(typed), isKnownMisspelling: isKnownMisspelling(lexicon, typed) };
    const isProperName = typed !== word && !isOrdinary(word, lexicon);
    // "Résumé" and "Raphaël" are no misspellings of "resume" and "Raphael".
    const keepsAccents =
      unlisted && word.length > 4 && /\P{ASCII}/u.test(word) && lexicon.findListed(withoutAccents(word));
    return { word, isProperName, keepsAccents, key: useKey(word), dialect: dialectShownBy(lexicon, word), unlisted };
  });

  return (window) => {
    const all = findWords(window);
    const facts = all.map(({ text }) => factsOf(text));
    const isPlainEnglish = facts.length >= FEWEST_ENGLISH_WORDS && !facts.some(({ unlisted }) => unlisted);
    const isForeign = isPlainEnglish ? [] : languages.foreignWords(facts.map(({ word }) => word));
    const [words, unlisted, foreign, dialects]: [string[], UnlistedWord[], Span[], Dialect[]] = [[], [], [], []];
    const exempt: Span[] = [];
    all.forEach((word, index) => {
      const { key, dialect, unlisted: signs } = facts[index];
      if (isForeign[index]) foreign.push(word);
      else {
        words.push(key);
        if (facts[index].keepsAccents || isWrittenAsSpoken(word, window.text, lexicon)) exempt.push(word);
        else if (signs) unlisted.push({ ...word, ...signs });
        if (dialect) dialects.push(dialect);
      }
    });
    const context = contextOf(window);
    const otherScript = (window.text.match(OTHER_SCRIPT)?.length ?? 0) - (context.match(OTHER_SCRIPT)?.length ?? 0);
    return {
      words,
      unlisted,
      properNames: all.filter((_, index) => facts[index].isProperName && !isForeign[index]),
      foreign,
      exempt,
      vernacularMarks: all.filter((word, index) => !isForeign[index] && marksVernacular(word, window.text, lexicon)),
      sentenceCased: inSentenceCase(window.text, all, lexicon),
      otherScript,
      dialects,
      contextWords: contextWordsIn(window),
    };
  };
}

export function contextWordsIn(window: Window): string[] {
  return (
    contextOf(window)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

function contextOf({ text, locked }: Window): string {
  return locked.map(({ start, end }) => text.slice(start, end)).join(" ");
}

/** What a word's uses are counted by: its lower-case form without a possessive ending. */
export function useKey(word: string): string {
  const lower = word.toLowerCase();
  return lower.endsWith("'s") ? lower.replace(/(?<=.{3}|^(?!it|he)..)'s$/, "") : lower;
}

/** What `useKey` keeps of a word, in the case that it was typed in. */
export function withoutPossessive(word: string): string {
  return word.slice(0, useKey(word).length);
}
