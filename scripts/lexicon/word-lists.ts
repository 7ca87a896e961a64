// The word lists that no npm package has under terms that we could verify.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { NamePartTable } from "../../core/lexicon/english/english-lexicon.ts";
import { buildWordTable } from "../../core/lexicon/word-table.ts";

export interface WordLists {
  readonly british: readonly string[];
  /** Spellings that dictionaries give beside the usual one, such as "cancelation". */
  readonly variants: readonly string[];
  /** The same, with those that only some dictionaries accept. */
  readonly disputed: readonly string[];
  /** Scientific, regional and obscure words. */
  readonly rare: readonly string[];
}

export const WORD_LISTS_FILE = join(import.meta.dirname, "word-lists.json.gz");
export const NAME_PARTS_FILE = join(import.meta.dirname, "name-parts.json.gz");
/** Zipf's law, set to agree with the other sources' frequencies. The list has ranks only. */
const ZIPF = { rank: 5000, logFrequency: -11, slope: 1.8 };

export function readWordLists(): WordLists {
  return JSON.parse(gunzipSync(readFileSync(WORD_LISTS_FILE)).toString());
}

export function buildNamePartTable(): NamePartTable {
  const counts: Record<string, number> = JSON.parse(gunzipSync(readFileSync(NAME_PARTS_FILE)).toString());
  return { ...buildWordTable(Object.keys(counts)), packages: Uint16Array.from(Object.values(counts)) };
}

/** The log-frequency of each word of Wikipedia's, names among them, in lower case. */
export function readWikipediaWords(): Map<string, number> {
  const words = readPackageFile("popular-english-words/words.js").match(/(?<=')[a-z]+(?=')/g) ?? [];
  return new Map(words.map((word, rank) => [word, ZIPF.logFrequency - ZIPF.slope * Math.log(1 + rank / ZIPF.rank)]));
}

/** Several of these packages do not export their data files, so they are read by path. */
export function readPackageFile(file: string): string {
  const bytes = readFileSync(join(import.meta.dirname, "../../node_modules", file));
  return new TextDecoder().decode(file.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}
