import type { EnglishLexicon } from "./english-lexicon.ts";

/** How a word may begin when it is spoken. One with both bits, such as "herb", takes either article. */
export const InitialSound = { vowel: 1, consonant: 2, either: 3 } as const;

/** The letters whose names begin with a vowel, as "em" does. */
const VOWEL_NAME = /^[aefhilmnorsx]/i;
/** The beginnings that one can say as those of a word. Anything else is spelled out. */
const SAYABLE = /^(?:[fhlmnrs]|f[lr]|s[chklmnptw]|s[cpt][rl]|sq|sch|rh)[aeiouy]/i;
/** The first part of a word or an identifier, which is what a reader says first. */
const FIRST_PART = /^(?:\d+|[A-Z]+(?![a-z]{2})|[A-Z]?[a-z]+)/;

/** The indefinite article that a text needs before it, or nothing if speakers differ or its sound is unknown. */
export function articleBefore(text: string, lexicon: EnglishLexicon): "a" | "an" | undefined {
  const bare = text.replace(/^["'(`[]+/, "");
  const part = FIRST_PART.exec(bare)?.[0];
  if (!part || /^[^\P{L}a-zA-Z]/u.test(bare.slice(part.length))) return undefined;
  const sound = initialSoundOf(part, lexicon);
  return sound === InitialSound.either ? undefined : sound === InitialSound.vowel ? "an" : "a";
}

function initialSoundOf(part: string, lexicon: EnglishLexicon): number {
  const { vowel, consonant, either } = InitialSound;
  // "1800" may be read as "eighteen hundred".
  if (/^\d/.test(part)) return /^(?:8|1[18]$)/.test(part) ? vowel : /^1[18]|^0/.test(part) ? either : consonant;
  const word = part.toLowerCase();
  const spelledOut = VOWEL_NAME.test(word) ? vowel : consonant;
  if (word.length === 1) return spelledOut;

  const entry = lexicon.findListed(word);
  const spoken = lexicon.initialSoundOf(word) || guessedSoundOf(word);
  const isOrdinary = entry?.capitals === 0 && entry.logFrequency > -13 && /[aeiouy]/.test(word);
  if (part === part.toUpperCase()) {
    // Capitals are an acronym, or a word that is stressed.
    const canBeSaid = isOrdinary || SAYABLE.test(word) || /^u.{3}/.test(word);
    return spelledOut | (canBeSaid && spoken !== either ? spoken : 0);
  }
  // An abbreviation such as "fn" or "rvalue" is spelled out by some, and expanded by others.
  return isOrdinary || !VOWEL_NAME.test(word) || SAYABLE.test(word) ? spoken : spoken | spelledOut;
}

/** For a word whose pronunciation is not listed. */
function guessedSoundOf(word: string): number {
  if (/^un[^aio]/.test(word)) return InitialSound.vowel;
  if (/^(?:u|e[uw]|on[ce]|ho[nu]|he[ir]|x)/.test(word)) return InitialSound.either;
  return /^[aeio]/.test(word) ? InitialSound.vowel : InitialSound.consonant;
}
