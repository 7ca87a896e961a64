// What one file says of its project's words. It is read by patterns, since parsing every file would be slow.
import { countEach, increase } from "../helpers/counts.ts";
import { memoized } from "../helpers/memo.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { properNounsIn } from "../lexicon/english/proper-nouns.ts";
import { partsOf } from "./name-parts.ts";

/** A word is a term from this many uses in one file, or from this many files. */
export const OFTEN = 3;
/** A shorter word is near some other by chance, so its rivals are not counted. */
export const SHORTEST_RIVAL = 6;
/** Any large project has the words that are commoner than this. */
export const UNCOMMON_WORD = -10.5;
/** A string that is one name, as a key of a dictionary is. */
export const QUOTED_KEY = /(?<=(["']))[A-Za-z_]\w{4,59}(?=\1)/g;

const TOKEN = /[\p{L}\d_]+/gu;
/** Comments and strings of several words in most languages, and any other line that reads as a sentence. */
const NOT_CODE =
  /\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|<!--[\s\S]*?-->|(?:\/\/|(?<!\S)(?:#+|--|;+|%+) ).*|(["'])(?:(?!\1).)*\1|(?<![\w-])(?:[A-Za-z][a-z]*,? ){3}[a-z]+ .*/g;
const CODE_IN_PROSE = /`[^`\n]{1,200}`/g;
/** A longer token is a hash or encoded data. */
const LONGEST_TOKEN = 60;
const CACHED_TOKENS = 100_000;

/** The key for a word that a file vouches for: by a name in code or, if it is no known misspelling, by using it often. */
export function vouchedKey(word: string): string {
  return `=${word}`;
}

/** The key for a name that a file's code has in quotes. */
export function quotedKey(name: string): string {
  return `"${name}`;
}

/** The tokens of a file's code, with its strings of one word, which are mostly keys. */
export function namesIn(text: string, isCode: boolean): Set<string> {
  const code = isCode
    ? text.replace(NOT_CODE, (part, quote) => (quote && /^.[^\sA-Z]\S*$/.test(part) ? part : " "))
    : (text.match(CODE_IN_PROSE)?.join(" ") ?? "");
  return new Set(code.match(TOKEN));
}

/** Returns a function that gives a file's distinct words in lower case, the `vouchedKey` of some, and its `quotedKey`s. */
export function createWordReader(lexicon: EnglishLexicon): (text: string, isCode: boolean) => Set<string> {
  const wordsIn = memoized(CACHED_TOKENS, (token) =>
    (token.length > LONGEST_TOKEN ? [] : partsOf(token)).flatMap(({ text }) => {
      const word = text.toLowerCase();
      const entry = lexicon.findListed(word);
      const isDoubted = properNounsIn(text).length > 0 || !entry;
      const mayBeTerm = (isDoubted || entry.logFrequency < UNCOMMON_WORD) && !lexicon.isMisspelling(word);
      return word.length >= (isDoubted || mayBeTerm ? 2 : SHORTEST_RIVAL) ? { word, isDoubted, mayBeTerm } : [];
    }),
  );
  return (text, isCode) => {
    const keys = new Set<string>();
    const uses = new Map<string, number>();
    // Copies of a line, as of a licence header, count once.
    const lines = [...new Set(text.split("\n"))].join("\n");
    for (const [token, count] of countEach(lines.match(TOKEN) ?? [])) {
      for (const { word, isDoubted, mayBeTerm } of wordsIn(token)) {
        if (mayBeTerm) increase(uses, word, count);
        if (isDoubted || word.length >= SHORTEST_RIVAL) keys.add(word);
      }
    }
    for (const token of namesIn(text, isCode))
      for (const { word, isDoubted } of wordsIn(token)) if (isDoubted) increase(uses, word, OFTEN);
    for (const [word, count] of uses) if (count >= OFTEN) keys.add(vouchedKey(word));
    for (const name of (isCode && lines.match(QUOTED_KEY)) || []) keys.add(quotedKey(name));
    return keys;
  };
}
