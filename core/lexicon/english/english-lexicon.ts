import { editDistance } from "../../channel/edit-distance.ts";
import { memoized } from "../../helpers/memo.ts";
import type { Span } from "../../span.ts";
import { casingOf } from "../casing.ts";
import { COST_STEP } from "../character-model.ts";
import { type Entry, type Lexicon, UNSEEN_LOG_FREQUENCY, type WordStatus } from "../lexicon.ts";
import { WordFlag } from "../word-flags.ts";
import { lettersOf, mayBeWithin, WordTable, type WordTableArrays } from "../word-table.ts";
import { isCompound, isDerived } from "./derivations.ts";
import { type BucketReader, bucketOf, deletionKeys, INDEXED_EDITS, soundKeys, soundsAlike } from "./word-index.ts";

/** Words are in lower case and numbered from the most frequent down. */
export interface LexiconTables extends WordTableArrays {
  /** Where each bucket of the index begins. */
  readonly bucketStarts: Uint32Array;
  readonly flags: Uint8Array;
  readonly frequencyCosts: Uint8Array;
  readonly capitals: Uint16Array;
  /** The number of the word that this one is an inflection of, or its own. */
  readonly lemmas: Uint32Array;
  /** An `InitialSound`, or 0 if the pronunciation is not known. */
  readonly initialSounds: Uint8Array;
}

export interface NamePartTable extends WordTableArrays {
  readonly packages: Uint16Array;
}

export interface Neighbour {
  readonly entry: Entry;
  readonly edits: number;
}

const CACHED_WORDS = 30_000;
const LATIN = /^[\p{Script=Latin}']+$/u;

export function misspellingKey(typed: string, meant: string): string {
  return `${typed}>${meant}`;
}

export function offensiveKey(word: string): string {
  return `!${word}`;
}

export function englishWordStartIn(text: string, { start, end }: Span): number | undefined {
  return LATIN.test(text.slice(start, end)) ? start : undefined;
}

/** The words of English, with the indexes that its search needs. */
export class EnglishLexicon implements Lexicon {
  readonly wordStartIn = englishWordStartIn;
  readonly #tables: LexiconTables;
  readonly #readBucket: BucketReader;
  readonly #words: WordTable;
  readonly #misspellings: WordTable;
  readonly #nameParts: WordTable;
  readonly #packages: Uint16Array;

  constructor(
    tables: LexiconTables,
    readBucket: BucketReader,
    misspellings: WordTableArrays,
    nameParts: NamePartTable,
  ) {
    this.#readBucket = readBucket;
    this.#nameParts = new WordTable(nameParts);
    this.#packages = nameParts.packages;
    this.#misspellings = new WordTable(misspellings);
    this.#tables = tables;
    this.#words = new WordTable(tables);
  }

  /** It is asked several times about every word of a text. */
  readonly statusOf = memoized(CACHED_WORDS, (typed): WordStatus => {
    const word = typed.toLowerCase();
    const entry = this.findListed(word);
    const needsCapitals = entry?.capitals && !(entry.flags & WordFlag.alsoLowerCase);
    if (entry) return needsCapitals && casingOf(typed) === "lower" ? "miscased" : "known";
    return isDerived(this, word.replace(/'s$/, "")) ? "derived" : "unknown";
  });

  /** A possessive is found under its noun. */
  find(word: string): Entry | undefined {
    const id = this.#words.find(word);
    if (id >= 0) return this.#entry(id, word);
    const noun = word.endsWith("'s") ? this.find(word.slice(0, -2)) : undefined;
    return noun && { ...noun, word, logFrequency: Math.max(UNSEEN_LOG_FREQUENCY, noun.logFrequency - 4) };
  }

  findListed(word: string): Entry | undefined {
    const entry = this.find(word);
    return entry?.flags ? entry : undefined;
  }

  /** The word that this one is an inflection of, or itself. */
  lemmaOf(word: string): string | undefined {
    const lemma = this.find(word)?.lemma;
    return lemma === undefined ? undefined : this.#words.word(lemma);
  }

  /** The words that share an entry's lemma, possessives aside. */
  inflectionsOf({ lemma = -1 }: Entry): string[] {
    const { lemmas } = this.#tables;
    const words: string[] = [];
    for (let id = lemmas.indexOf(lemma); id >= 0; id = lemmas.indexOf(lemma, id + 1)) words.push(this.#words.word(id));
    return words.filter((word) => !word.endsWith("'s"));
  }

  isCompound(word: string): boolean {
    return isCompound(this, word);
  }

  /** A disputed variant is listed as standing for itself. Accents mark a foreign word, and an apostrophe speech. */
  mayBeRight(typed: string, meant: string): boolean {
    const [word, other] = [typed.toLowerCase(), meant.toLowerCase()];
    const isSpoken = /'(?!s$)/.test(word) && word.replaceAll("'", "") !== other.replace(/[' ]/g, "");
    return this.isMisspelling(word, word) || /\P{ASCII}/u.test(word) || isSpoken;
  }

  packagesWith(word: string): number {
    return this.#packages[this.#nameParts.find(word)] ?? 0;
  }

  initialSoundOf(word: string): number {
    return this.#tables.initialSounds[this.#words.find(word)] ?? 0;
  }

  isMisspelling(typed: string, meant?: string): boolean {
    return this.#misspellings.find(meant === undefined ? typed : misspellingKey(typed, meant)) >= 0;
  }

  /** The other words within `edits`. Their first seven letters must be within two edits, or one for a rare word. */
  near(word: string, edits: number): Neighbour[] {
    return this.#within(word, deletionKeys(word, Math.min(edits, INDEXED_EDITS)), edits);
  }

  soundingLike(word: string, edits: number): Neighbour[] {
    return this.#within(word, soundKeys(word), edits).filter(({ entry }) => soundsAlike(word, entry.word));
  }

  /** All entries, from the most frequent down. */
  *entries(): Generator<Entry> {
    for (let id = 0; id < this.#words.size; id++) yield this.#entry(id, this.#words.word(id));
  }

  #within(word: string, keys: Iterable<string>, limit: number): Neighbour[] {
    const [words, { bucketStarts }, letters] = [this.#words, this.#tables, lettersOf(word)];
    const ids = new Set<number>();
    for (const bucket of Array.from(keys, bucketOf))
      for (const id of this.#readBucket(bucketStarts[bucket], bucketStarts[bucket + 1]))
        if (Math.abs(words.lengthOf(id) - word.length) <= limit && mayBeWithin(limit, letters, words.lettersOf(id)))
          ids.add(id);
    const neighbours: Neighbour[] = [];
    for (const id of ids) {
      const other = words.word(id);
      const edits = editDistance(word, other, limit);
      if (edits > 0 && edits <= limit && this.#mayOffer(other, word, edits))
        neighbours.push({ entry: this.#entry(id, other), edits });
    }
    return neighbours;
  }

  /** An obscenity or a slur is offered only for a non-word that all but spells it. */
  #mayOffer(word: string, typed: string, edits: number): boolean {
    return this.#misspellings.find(offensiveKey(word)) < 0 || (edits === 1 && !this.findListed(typed));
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
