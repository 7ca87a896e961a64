import type { Anchor, FindingKind } from "./finding.ts";
import type { Dialect } from "./lexicon/dialect.ts";
import { ENGLISH } from "./lexicon/locales.ts";
import { WordSet } from "./lexicon/word-set.ts";
import type { ReadOptions } from "./prose/prose.ts";
import type { Span } from "./span.ts";
import type { ProjectWords } from "./vocabulary/project-words.ts";

export type Sensitivity = "low" | "normal" | "high";

/** What the user has said about a document, in settings and lists. */
export interface Preferences extends ReadOptions {
  readonly words: WordSet;
  readonly locales: readonly string[];
  /** Where their dictionaries are looked for, before the system's folders. */
  readonly dictionaryFolders: readonly string[];
  /** Unset for a document that belongs to no project. */
  readonly projectWords?: ProjectWords;
  /** Whether its path suggests that the project did not write it, or that something depends on its very words. */
  readonly isBorrowed?: boolean;
  /** If set, the spellings of the other dialect are flagged. */
  readonly dialect?: Dialect;
  readonly sensitivity: Sensitivity;
  readonly skipKinds?: readonly FindingKind[];
  readonly grammar?: boolean;
  /** Words and phrases, each with what to write in its place. One in lower case is banned in any case. */
  readonly banned: ReadonlyMap<string, readonly string[]>;
  /** The `anchorKey` of each finding that is to be left alone. */
  readonly ignored: ReadonlySet<string>;
  /** Those of a file that has gone, and so may have been renamed, and those of names in paths. */
  readonly ignoredAnywhere?: ReadonlySet<string>;
  /** Those that stand for a word and its suggestion in the whole project. */
  readonly dismissed?: ReadonlySet<string>;
  /** Finds the text that the project's patterns exempt. The spans may overlap, and come in any order. */
  readonly ignoredText?: { spansIn(source: string): Span[] };
}

export const NO_PREFERENCES: Preferences = {
  words: new WordSet(),
  locales: [ENGLISH],
  dictionaryFolders: [],
  sensitivity: "normal",
  banned: new Map(),
  ignored: new Set(),
};

export function skippedKinds({ skipKinds = [], grammar = true }: Preferences): readonly FindingKind[] {
  return grammar ? skipKinds : [...skipKinds, "grammar"];
}

export function anchorKey({ before, word, after }: Anchor): string {
  return JSON.stringify([before, word, after]);
}

/**
 * An entry is a word or a phrase, and may go on with `->` and its replacements. One of `caseSensitive` that has a
 * capital bans only that spelling, as in cspell.
 */
export function parseBanned(entries: readonly string[], caseSensitive: readonly string[] = []): Preferences["banned"] {
  const parse = (entry: string): [string, string[]] => {
    const [phrase, instead] = entry.split("->").map((part) => part.trim().replace(/\s+/g, " "));
    return [plainSpelling(phrase), instead ? instead.split(/ ?, ?/) : []];
  };
  const anyCase = entries.map(parse).map(([phrase, instead]) => [phrase.toLowerCase(), instead] as const);
  return new Map([...caseSensitive.map(parse), ...anyCase].filter(([phrase]) => phrase !== ""));
}

/** What to write in place of some words, if they are banned. "github -> GitHub" does not ban "GitHub". */
export function replacementsOf(typed: string, banned: Preferences["banned"]): readonly string[] | undefined {
  const replacements = banned.get(typed) ?? banned.get(typed.toLowerCase());
  return replacements?.includes(typed) ? undefined : replacements;
}

/** The words in an entry of a list, as the checker would meet them: "Node.js" and "topsy-turvy" each hold two. */
export function wordsIn(entry: string): string[] {
  return plainSpelling(entry).match(/[\p{L}\p{M}\p{N}]+(?:'[\p{L}\p{M}]+)*/gu) ?? [];
}

function plainSpelling(text: string): string {
  return text.normalize("NFKC").replace(/[’ʼ]/g, "'");
}
