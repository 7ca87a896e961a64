/** Gives words their modern spelling, without context. Words are in the form of `plainForm`. */
export interface Normalizer {
  normalize(words: readonly string[]): Verdict[];
  /** Whether a word was seen in training. */
  knows(word: string): boolean;
}

export interface Verdict {
  /** Unset if every method abstains. */
  readonly word?: string;
  /** Of the methods that were asked. */
  readonly votes: readonly { readonly method: string; readonly word?: string }[];
}
