import { singleEdits } from "../channel/edit-distance.ts";
import { cached } from "../helpers/memo.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { OFTEN, SHORTEST_RIVAL, vouchedKey } from "./file-words.ts";

/** The project mostly spells a word another way if this many times as many files do. */
const RIVAL_LEAD = 3;

/** What a project's other files say of the words of one document. Words are in lower case. */
export class ProjectWords {
  readonly #filesWith: (key: string) => number;
  readonly #lexicon: EnglishLexicon;
  readonly #isTerm = new Map<string, boolean>();
  readonly #asked = new Set<string>();

  constructor(filesWith: (key: string) => number, lexicon: EnglishLexicon) {
    this.#filesWith = filesWith;
    this.#lexicon = lexicon;
  }

  /** Whether prose and comments may use a word that no dictionary lists. */
  isTerm(word: string): boolean {
    return cached(
      this.#isTerm,
      word,
      () =>
        (this.#filesWith(word) >= OFTEN || this.#filesWith(vouchedKey(word)) > 0) &&
        !this.#lexicon.isMisspelling(word) &&
        !this.#rivalsOf(word).some((other) => this.#filesWith(other) >= RIVAL_LEAD * this.#filesWith(word)),
    );
  }

  /** Whether several files vouch for it. One may only quote a misspelling. */
  isVouchedFor(word: string): boolean {
    this.#asked.add(word);
    return this.#filesWith(vouchedKey(word)) >= OFTEN;
  }

  /** Whether some file uses it often, or in its code. */
  isCommon(word: string): boolean {
    this.#asked.add(word);
    return this.#filesWith(vouchedKey(word)) > 0;
  }

  /** Whether names may use it. One other file proves nothing, since it may only use the name. */
  isWidespread(word: string): boolean {
    return this.isTerm(word) && this.#filesWith(word) >= OFTEN;
  }

  filesWith(word: string): number {
    this.#asked.add(word);
    return this.#filesWith(word);
  }

  /** The terms that a word could be a typo of. */
  termsNear(word: string): string[] {
    return this.#rivalsOf(word).filter((other) => !this.#lexicon.findListed(other) && this.isTerm(other));
  }

  /** Whether the document's findings may change with the counts of some words. */
  dependsOn(words: readonly string[]): boolean {
    return words.some((word) => this.#isTerm.has(word) || this.#asked.has(word));
  }

  /** The words of the project that are one edit away. A letter more at either end makes another word. */
  #rivalsOf(word: string): string[] {
    const isAffixed = (other: string): boolean => [word.slice(1), word.slice(0, -1)].includes(other);
    return (word.length < SHORTEST_RIVAL ? [] : [...new Set(singleEdits(word))]).filter(
      (other) => other[0] === word[0] && !isAffixed(other) && !other.startsWith(word) && this.#filesWith(other) > 0,
    );
  }
}
