// What a search weighs, in any language.
import type { CorrectionRequest, Detection } from "../corrector.ts";
import type { WordStatus } from "../lexicon/lexicon.ts";
import type { Word } from "../prose/words.ts";
import type { Replacement, Span } from "../span.ts";

/** A reading of a span of the typed text, with the channel's cost for it. */
export interface Choice extends Replacement {
  readonly cost: number;
}

export interface Candidate extends Choice {
  readonly edits: number;
  readonly confusion: number;
  /** That of its least frequent word. */
  readonly logFrequency: number;
  readonly screenOdds?: number;
}

export type Unplaced = Omit<Candidate, "start" | "end">;

/** A word with the candidates that begin at it. */
export interface WordCandidates extends Pick<Detection, "screen" | "isRough"> {
  readonly word: Word;
  readonly status: WordStatus;
  /** Whether it is one of the document's terms. */
  readonly recurring: boolean;
  /** Whether its window has many non-words. */
  readonly amidNoise?: boolean;
  readonly candidates: readonly Candidate[];
}

/** A span with the candidates that replace exactly it. */
export interface SpanCandidates extends Span {
  /** Of its first word or, for a slip, of the word that the repair concerns. */
  readonly position: WordCandidates;
  readonly slip?: string;
  readonly candidates: readonly Candidate[];
}

/** Says which words of a window may be misspelled, and where a slip may be. */
export type Proposer = (request: CorrectionRequest) => Promise<{
  readonly positions: readonly WordCandidates[];
  readonly slips?: readonly SpanCandidates[];
}>;

/** The frequency that one of a document's terms counts as having. */
export const TERM_LOG_FREQUENCY = -11;

/** The best come first. */
export function best<T>(items: readonly T[], count: number, score: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, score: score(item) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
}
