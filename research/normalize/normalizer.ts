/** Gives words their modern spelling, without context. Words are in the form of `plainForm`. */
export interface Normalizer {
  normalize(words: readonly string[]): Verdict[];
  /** Whether a word was seen in training. */
  knows(word: string): boolean;
}

export interface Verdict {
  /** The modern spelling. It is unset if every method abstains. */
  readonly word?: string;
  /** The answer of each method that was asked. */
  readonly votes: readonly { readonly method: string; readonly word?: string }[];
}
