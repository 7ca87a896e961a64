import { increase } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { pack, unpack } from "../../core/lexicon/packed.ts";
import { buildWordTable, WordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";

/** The table holds the words, and after them each file's path. */
interface StoredCounts extends WordTableArrays {
  /** For each word, how many files have it. */
  readonly totals: Uint32Array;
  readonly stamps: Uint32Array;
  /** Where the numbers of each file's words begin. */
  readonly starts: Uint32Array;
  readonly numbers: Uint32Array;
}

interface FileWords {
  readonly stamp: number;
  readonly numbers: Uint32Array;
}

const EMPTY = { ...buildWordTable([]), totals: Uint32Array.of(), stamps: Uint32Array.of(), starts: Uint32Array.of(0) };

/** Which files have which words. What was stored is used in place, with the files that have changed since on top. */
export class WordCounts {
  readonly #stored: StoredCounts;
  readonly #table: WordTable;
  readonly #newWords = new Map<string, number>();
  readonly #growth = new Map<number, number>();
  /** Nothing stands for a file that has gone. */
  readonly changed = new Map<string, FileWords | undefined>();

  /** Takes what `toBytes` gave. */
  constructor(bytes?: Uint8Array) {
    this.#stored = bytes ? unpack<StoredCounts>(bytes) : { ...EMPTY, numbers: Uint32Array.of() };
    this.#table = new WordTable(this.#stored);
  }

  get paths(): string[] {
    const { totals, stamps } = this.#stored;
    const stored = Array.from(stamps, (_, file) => this.#table.word(totals.length + file).slice(1));
    return [...new Set([...stored, ...this.changed.keys()])].filter((path) => this.fileAt(path));
  }

  get fileCount(): number {
    let count = this.#stored.stamps.length;
    for (const [path, file] of this.changed) count += Number(file !== undefined) - Number(this.#storedFile(path) >= 0);
    return count;
  }

  fileAt(path: string): FileWords | undefined {
    if (this.changed.has(path)) return this.changed.get(path);
    const [{ stamps, starts, numbers }, file] = [this.#stored, this.#storedFile(path)];
    return file < 0 ? undefined : { stamp: stamps[file], numbers: numbers.subarray(starts[file], starts[file + 1]) };
  }

  filesWith(word: string, except?: string): number {
    const number = this.#newWords.get(word) ?? this.#table.find(word);
    const total = number < 0 ? 0 : this.#totalOf(number);
    return total > 0 && except && this.fileAt(except)?.numbers.includes(number) ? total - 1 : total;
  }

  /** Without words, the file has gone. Returns the numbers of the words that it has gained or lost. */
  set(path: string, stamp: number, words?: Iterable<string>): number[] {
    const lost = new Set(this.fileAt(path)?.numbers);
    const numbers = Uint32Array.from(words ?? [], (word) => {
      const stored = this.#table.find(word);
      return stored >= 0
        ? stored
        : cached(this.#newWords, word, () => this.#stored.totals.length + this.#newWords.size);
    });
    const gained = numbers.filter((number) => !lost.delete(number));
    for (const number of gained) increase(this.#growth, number);
    for (const number of lost) increase(this.#growth, number, -1);
    this.changed.set(path, words && { stamp, numbers });
    return [...gained, ...lost];
  }

  /** The words with these numbers. */
  wordsOf(numbers: Iterable<number>): string[] {
    const [added, { length }] = [[...this.#newWords.keys()], this.#stored.totals];
    return Array.from(numbers, (number) => (number < length ? this.#table.word(number) : added[number - length]));
  }

  toBytes(): Uint8Array {
    const all = Uint32Array.from({ length: this.#stored.totals.length + this.#newWords.size }, (_, number) => number);
    const { paths } = this;
    const files = paths.map((path) => this.fileAt(path) as FileWords);
    const starts = new Uint32Array(files.length + 1);
    for (const [index, file] of files.entries()) starts[index + 1] = starts[index] + file.numbers.length;
    const numbers = new Uint32Array(starts[files.length]);
    for (const [index, file] of files.entries()) numbers.set(file.numbers, starts[index]);
    return pack({
      ...buildWordTable([...this.wordsOf(all), ...paths.map((path) => `/${path}`)]),
      totals: all.map((number) => this.#totalOf(number)),
      stamps: Uint32Array.from(files, ({ stamp }) => stamp),
      starts,
      numbers,
    });
  }

  #totalOf(number: number): number {
    return (this.#stored.totals[number] ?? 0) + (this.#growth.get(number) ?? 0);
  }

  #storedFile(path: string): number {
    return Math.max(-1, this.#table.find(`/${path}`) - this.#stored.totals.length);
  }
}
