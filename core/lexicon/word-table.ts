/** Strings and their numbers, as a hash table in flat arrays. */
export interface WordTableArrays {
  readonly characters: Uint16Array;
  readonly wordStarts: Uint32Array;
  /** A word's number plus one, or 0 for an empty slot. The length is a power of two. */
  readonly slots: Uint32Array;
}

export class WordTable {
  readonly #arrays: WordTableArrays;

  constructor(arrays: WordTableArrays) {
    this.#arrays = arrays;
  }

  get size(): number {
    return this.#arrays.wordStarts.length - 1;
  }

  /** The word's number, or -1. */
  find(word: string): number {
    const { slots } = this.#arrays;
    for (let slot = hashText(word); ; slot++) {
      const id = slots[slot & (slots.length - 1)] - 1;
      if (id < 0 || this.#equals(id, word)) return id;
    }
  }

  word(id: number): string {
    const { characters, wordStarts } = this.#arrays;
    let word = "";
    for (let index = wordStarts[id]; index < wordStarts[id + 1]; index++)
      word += String.fromCharCode(characters[index]);
    return word;
  }

  lengthOf(id: number): number {
    return this.#arrays.wordStarts[id + 1] - this.#arrays.wordStarts[id];
  }

  /** A bound from below on the edits between a word and one with these `lettersOf`: each lacking letter takes one. */
  leastEdits(id: number, letters: number): number {
    const { characters, wordStarts } = this.#arrays;
    let own = 0;
    for (let index = wordStarts[id]; index < wordStarts[id + 1]; index++) own |= 1 << characters[index];
    return Math.max(bitsIn(own & ~letters), bitsIn(letters & ~own));
  }

  #equals(id: number, word: string): boolean {
    const { characters, wordStarts } = this.#arrays;
    if (this.lengthOf(id) !== word.length) return false;
    for (let index = 0; index < word.length; index++) {
      if (characters[wordStarts[id] + index] !== word.charCodeAt(index)) return false;
    }
    return true;
  }
}

/** A bit for each letter that a word has. */
export function lettersOf(word: string): number {
  let letters = 0;
  for (let index = 0; index < word.length; index++) letters |= 1 << word.charCodeAt(index);
  return letters;
}

function bitsIn(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The words are numbered in the order given. */
export function buildWordTable(words: readonly string[]): WordTableArrays {
  const wordStarts = new Uint32Array(words.length + 1);
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(words.length * 1.5 + 1)));
  words.forEach((word, id) => {
    wordStarts[id + 1] = wordStarts[id] + word.length;
    let slot = hashText(word);
    while (slots[slot & (slots.length - 1)] !== 0) slot++;
    slots[slot & (slots.length - 1)] = id + 1;
  });
  const characters = Uint16Array.from(words.join("").split(""), (character) => character.charCodeAt(0));
  return { characters, wordStarts, slots };
}

/** FNV-1a, with the high bits folded in because callers keep only the low ones. Packed tables depend on it. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 1;
}
