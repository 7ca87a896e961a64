import { editDistance } from "../channel/edit-distance.ts";
import { lettersOf, mayBeWithin } from "./word-table.ts";

/** The words of one length, each with its `lettersOf`. */
interface Bucket {
  readonly words: string[];
  readonly letters: number[];
}

/** Words on top of the lexicon: a user's own, or the terms of a document. */
export class WordSet {
  readonly #spellings = new Map<string, string>();
  readonly #base?: WordSet;
  /** These are scanned, since an index of deletions takes seconds to build for a long list. */
  readonly #byLength: Bucket[] = [];
  readonly #near = new Map<string, string[]>();

  constructor(spellings: Iterable<string> = [], base?: WordSet) {
    this.#base = base;
    for (const spelling of spellings) this.#spellings.set(spelling.toLowerCase(), spelling);
    for (const word of this.#spellings.keys()) {
      this.#byLength[word.length] ??= { words: [], letters: [] };
      this.#byLength[word.length].words.push(word);
      this.#byLength[word.length].letters.push(lettersOf(word));
    }
  }

  has(word: string): boolean {
    return (
      this.#spellings.has(word) || this.#spellings.has(word.replace(/'s$/, "")) || (this.#base?.has(word) ?? false)
    );
  }

  /** The spellings that a lower-case word could be a typo of. */
  near(word: string): string[] {
    if (this.#spellings.size > 0 && !this.#near.has(word)) this.#near.set(word, this.#scan(word));
    return [...(this.#base?.near(word) ?? []), ...(this.#near.get(word) ?? [])];
  }

  #scan(word: string): string[] {
    const edits = word.length < 8 ? 1 : 2;
    const own = lettersOf(word);
    const found: string[] = [];
    for (let length = word.length - edits; length <= word.length + edits; length++) {
      const { words = [], letters = [] } = this.#byLength[length] ?? {};
      for (let index = 0; index < words.length; index++) {
        if (!mayBeWithin(edits, own, letters[index]) || words[index] === word) continue;
        if (editDistance(word, words[index], edits) <= edits) found.push(this.#spellings.get(words[index]) as string);
      }
    }
    return found;
  }
}
