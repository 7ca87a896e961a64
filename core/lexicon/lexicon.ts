import { editDistance } from "../channel/edit-distance.ts";
import { COST_STEP } from "./character-model.ts";
import { deletionKeys, INDEXED_EDITS, soundKeys, type WordIndexArrays, wordsWithKeys } from "./word-index.ts";
import { lettersOf, WordTable, type WordTableArrays } from "./word-table.ts";

/** Words are in lower case and numbered from the most frequent down. */
export interface LexiconTables extends WordTableArrays, WordIndexArrays {
  readonly flags: Uint8Array;
  readonly frequencyCosts: Uint8Array;
  /** Bit i is set if letter i is always a capital. */
  readonly capitals: Uint32Array;
  /** The number of the word that this one is an inflection of, or its own. */
  readonly lemmas: Uint32Array;
  /** An `InitialSound`, or 0 if the pronunciation is not known. */
  readonly initialSounds: Uint8Array;
}

export interface Entry {
  readonly word: string;
  readonly flags: number;
  readonly logFrequency: number;
  readonly capitals: number;
  readonly lemma: number;
}

export interface Neighbour {
  readonly entry: Entry;
  readonly edits: number;
}

/** Below that of any word that was ever counted. */
export const UNSEEN_LOG_FREQUENCY = -20;

export function misspellingKey(typed: string, meant: string): string {
  return `${typed}>${meant}`;
}

/** The words of English. Every method takes a word in lower case. */
export class Lexicon {
  readonly #tables: LexiconTables;
  readonly #words: WordTable;
  readonly #misspellings: WordTable;

  constructor(tables: LexiconTables, misspellings: WordTableArrays) {
    this.#misspellings = new WordTable(misspellings);
    this.#tables = tables;
    this.#words = new WordTable(tables);
  }

  /** A dictionary's word, or one that is only attested. A possessive is found under its noun. */
  find(word: string): Entry | undefined {
    const id = this.#words.find(word);
    if (id >= 0) return this.#entry(id, word);
    const noun = word.endsWith("'s") ? this.find(word.slice(0, -2)) : undefined;
    return noun && { ...noun, word, logFrequency: Math.max(UNSEEN_LOG_FREQUENCY, noun.logFrequency - 4) };
  }

  /** A word that a dictionary lists. */
  findListed(word: string): Entry | undefined {
    const entry = this.find(word);
    return entry?.flags ? entry : undefined;
  }

  /** The word that an entry is an inflection of, or its own. */
  lemmaOf({ lemma }: Entry): string {
    return this.#words.word(lemma);
  }

  initialSoundOf(word: string): number {
    return this.#tables.initialSounds[this.#words.find(word)] ?? 0;
  }

  /** Whether people are known to type this in error and, if `meant` is given, for that word. */
  isMisspelling(typed: string, meant?: string): boolean {
    return this.#misspellings.find(meant === undefined ? typed : misspellingKey(typed, meant)) >= 0;
  }

  /** The other words within `edits`. Their first seven letters must be within two edits, or one for a rare word. */
  near(word: string, edits: number): Neighbour[] {
    return this.#within(word, deletionKeys(word, Math.min(edits, INDEXED_EDITS)), edits);
  }

  soundingLike(word: string, edits: number): Neighbour[] {
    const sounds = soundKeys(word);
    return this.#within(word, sounds, edits).filter(({ entry }) =>
      [...soundKeys(entry.word)].some((key) => sounds.has(key)),
    );
  }

  /** All entries, from the most frequent down. */
  *entries(): Generator<Entry> {
    for (let id = 0; id < this.#words.size; id++) yield this.#entry(id, this.#words.word(id));
  }

  #within(word: string, keys: Iterable<string>, limit: number): Neighbour[] {
    const neighbours: Neighbour[] = [];
    const letters = lettersOf(word);
    const mayBeNear = (id: number): boolean =>
      Math.abs(this.#words.lengthOf(id) - word.length) <= limit && this.#words.leastEdits(id, letters) <= limit;
    for (const id of wordsWithKeys(this.#tables, keys, mayBeNear)) {
      const other = this.#words.word(id);
      const edits = editDistance(word, other, limit);
      if (edits > 0 && edits <= limit) neighbours.push({ entry: this.#entry(id, other), edits });
    }
    return neighbours;
  }

  #entry(id: number, word: string): Entry {
    const { flags, frequencyCosts, capitals, lemmas } = this.#tables;
    return {
      word,
      flags: flags[id],
      logFrequency: -frequencyCosts[id] * COST_STEP,
      capitals: capitals[id],
      lemma: lemmas[id],
    };
  }
}
