import type { Span } from "../span.ts";

/** The words of a language: English from the built-in tables, and any other from a Hunspell dictionary. */
export interface Lexicon {
  /** As German does, so that a capital marks no name. */
  readonly capitalizesNouns?: boolean;
  /** Where the word to check begins in a run of letters of a text. Nothing means that there is none. */
  wordStartIn(text: string, letters: Span): number | undefined;
  /** Of a word as it was typed. The methods below take one in lower case. */
  statusOf(typed: string): WordStatus;
  /** A dictionary's word, or one that is only attested. */
  find(word: string): Entry | undefined;
  /** A word that a dictionary lists. */
  findListed(word: string): Entry | undefined;
  /** Whether it is two known words run together, as much jargon is. */
  isCompound(word: string): boolean;
  /** Whether people are known to type this in error and, if `meant` is given, for that word. */
  isMisspelling(typed: string, meant?: string): boolean;
  /** Whether some standard may accept a typed word in place of `meant`, though this lexicon does not. */
  mayBeRight(typed: string, meant: string): boolean;
  /** How many of some 1,500 source packages have it in their names. */
  packagesWith?(word: string): number;
}

/** `miscased` lacks its capitals, and `derived` is regularly made from listed words. */
export type WordStatus = "known" | "miscased" | "derived" | "unknown";

export interface Entry {
  readonly word: string;
  /** Some of `WordFlag`. */
  readonly flags: number;
  readonly logFrequency: number;
  /** Bit i is set if letter i is always a capital. */
  readonly capitals: number;
  /** A number that the inflections of one word share, if the lexicon has such numbers. */
  readonly lemma?: number;
}

/** Below that of any word that was ever counted. */
export const UNSEEN_LOG_FREQUENCY = -20;
/** As a logarithm. Only articles, prepositions and the like are more frequent. */
export const LEAST_FUNCTION_WORD_FREQUENCY = -7;
