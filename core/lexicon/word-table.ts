/** Strings and their numbers, as a hash table in flat arrays. */
export interface WordTableArrays {
  /** UTF-16 codes, in 8 bits if they all fit. */
  readonly characters: Uint8Array | Uint16Array;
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

  /** As `lettersOf` gives them, without making the string. */
  lettersOf(id: number): number {
    const { characters, wordStarts } = this.#arrays;
    let letters = 0;
    for (let index = wordStarts[id]; index < wordStarts[id + 1]; index++) letters |= 1 << characters[index];
    return letters;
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

/** A quick test on the `lettersOf` two words: each letter that only one of them has takes an edit. */
export function mayBeWithin(edits: number, letters: number, others: number): boolean {
  let lost = letters & ~others;
  let gained = others & ~letters;
  for (let edit = 0; edit < edits; edit++) {
    lost &= lost - 1;
    gained &= gained - 1;
  }
  return lost === 0 && gained === 0;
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
  const codes = Uint16Array.from(words.join("").split(""), (character) => character.charCodeAt(0));
  return { characters: codes.every((code) => code < 256) ? new Uint8Array(codes) : codes, wordStarts, slots };
}

/** FNV-1a, with the high bits folded in because callers keep only the low ones. Packed tables depend on it. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 1;
}
