import type { Anchor } from "./finding.ts";
import type { Dialect } from "./lexicon/dialect.ts";
import { WordSet } from "./lexicon/word-set.ts";
import type { ReadOptions } from "./prose/prose.ts";

export type Sensitivity = "low" | "normal" | "high";

/** What the user has said about a document, in settings and lists. */
export interface Rules extends ReadOptions {
  readonly words: WordSet;
  /** The only one that is accepted. */
  readonly dialect?: Dialect;
  readonly sensitivity: Sensitivity;
  /** Words and phrases in lower case, each with what to write in its place. */
  readonly banned: ReadonlyMap<string, readonly string[]>;
  /** The `anchorKey` of each finding that is to be left alone. */
  readonly ignored: ReadonlySet<string>;
}

export const NO_RULES: Rules = { words: new WordSet(), sensitivity: "normal", banned: new Map(), ignored: new Set() };

export function anchorKey({ before, word, after }: Anchor): string {
  return JSON.stringify([before, word, after]);
}

/** An entry is a word or a phrase, and may go on with `->` and its replacements. */
export function parseBanned(entries: readonly string[]): Rules["banned"] {
  const parsed = entries.map((entry) => entry.split("->").map((part) => part.trim().replace(/\s+/g, " ")));
  return new Map(
    parsed
      .filter(([phrase]) => phrase !== "")
      .map(([phrase, instead]) => [plainSpelling(phrase).toLowerCase(), instead ? instead.split(/ ?, ?/) : []]),
  );
}

/** The words in an entry of a list, as the checker would meet them: "Node.js" and "topsy-turvy" each hold two. */
export function wordsIn(entry: string): string[] {
  return plainSpelling(entry).match(/[\p{L}\p{M}\p{N}]+(?:'[\p{L}\p{M}]+)*/gu) ?? [];
}

function plainSpelling(text: string): string {
  return text.normalize("NFKC").replace(/[’ʼ]/g, "'");
}
