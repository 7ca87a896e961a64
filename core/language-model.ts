import type { Replacement } from "./span.ts";

/** Judges text and changes to it. All figures are natural logarithms. */
export interface LanguageModel {
  /**
   * Reads a text once. It is one line, with single spaces between words.
   * `probes` are replacements to get a free estimate for, in `Reading.estimates`. Without them, a network reads no more
   * than `Reading.score` needs, and knows the log-probabilities only of the ranges that it has scored.
   */
  read(text: string, probes?: readonly Replacement[]): Promise<Reading>;
}

export interface Reading {
  /** For each probe, an upper bound on `Gain.replaced`. */
  readonly estimates: readonly number[];
  /** The log-probability of the tokens that overlap the range. */
  logProbability(start: number, end: number): number;
  /** The log-probability of the `count` tokens after an offset. */
  logProbabilityAfter(offset: number, count: number): number;
  /** Scores each replacement on its own, all in one batch. Each rejoins the text `lookahead` tokens after its end. */
  score(replacements: readonly Replacement[], lookahead: number): Promise<Gain[]>;
}

/** The log-probability of the text with a replacement, less that of the text as it was read. */
export interface Gain {
  /** On the replaced tokens. */
  readonly replaced: number;
  /** On the tokens after them. */
  readonly following: number;
}
