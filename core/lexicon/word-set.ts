import { editDistance } from "../channel/edit-distance.ts";
import { deletionKeys } from "./word-index.ts";

/** A few words on top of the lexicon: a user's own, or the terms of a document. */
export class WordSet {
  readonly #spellings = new Map<string, string>();
  readonly #byKey = new Map<string, string[]>();
  readonly #base?: WordSet;

  constructor(spellings: Iterable<string> = [], base?: WordSet) {
    this.#base = base;
    for (const spelling of spellings) {
      const word = spelling.toLowerCase();
      this.#spellings.set(word, spelling);
      for (const key of deletionKeys(word, editsAllowed(word))) {
        const words = this.#byKey.get(key);
        if (words) words.push(word);
        else this.#byKey.set(key, [word]);
      }
    }
  }

  has(word: string): boolean {
    return (
      this.#spellings.has(word) || this.#spellings.has(word.replace(/'s$/, "")) || (this.#base?.has(word) ?? false)
    );
  }

  /** The spellings that a lower-case word could be a typo of. */
  near(word: string): string[] {
    return [...(this.#base?.near(word) ?? []), ...this.#ownNear(word)];
  }

  #ownNear(word: string): string[] {
    if (this.#spellings.size === 0) return [];
    const edits = editsAllowed(word);
    const others = new Set([...deletionKeys(word, edits)].flatMap((key) => this.#byKey.get(key) ?? []));
    return [...others]
      .filter((other) => other !== word && editDistance(word, other, edits) <= edits)
      .map((other) => this.#spellings.get(other) as string);
  }
}

function editsAllowed(word: string): number {
  return word.length < 8 ? 1 : 2;
}
