import { Tokenizer } from "@huggingface/tokenizers";
import { memoized } from "../../core/helpers/memo.ts";
import { type Casing, casingOf } from "../../core/lexicon/casing.ts";
import { sentencesOf, type Window } from "../../core/prose/windows.ts";
import type { TokenizerDescription } from "../network/subwords.ts";
import { SCREEN_POSITIONS } from "./encoder.ts";

/** Neighbouring sentences, as the screen reads them. */
export interface Sequence {
  readonly tokens: number[];
  /** For each token, what the tokenizer loses: its word's case, and whether a space stands before it. */
  readonly shapes: number[];
  /** For each offset of the window at which a word or a sign begins, the index of its first token. */
  readonly tokenAt: Map<number, number>;
}

export interface WordPieces {
  piecesOf(word: string): number[];
  /** Code and the like is one unknown token. */
  sequencesOf(window: Window): Sequence[];
}

const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}]+|\S/gu;
const CASINGS: readonly Casing[] = ["lower", "capitalized", "upper", "mixed"];
/** In characters. */
const LONGEST_SENTENCE = 400;
/** A word of more pieces is a hash or a code, and its rest says nothing. */
const MOST_PIECES = 6;
const CACHED_WORDS = 30_000;

export function createWordPieces(description: TokenizerDescription): WordPieces {
  const tokenizer = new Tokenizer({ ...description, added_tokens: [] }, {});
  const { "[CLS]": opening, "[SEP]": closing, "[UNK]": unknown } = description.model.vocab;
  const piecesOf = memoized(CACHED_WORDS, (word): number[] => {
    const { ids } = tokenizer.encode(word, { add_special_tokens: false });
    return ids.length > 0 ? ids.slice(0, MOST_PIECES) : [unknown];
  });

  function sequencesOf({ text, locked }: Window): Sequence[] {
    const sequences: Sequence[] = [];
    let lockEnd = 0;
    for (const { start, end } of sentencesOf(text, LONGEST_SENTENCE)) {
      const words = Array.from(text.slice(start, end).matchAll(WORD_OR_SIGN)).flatMap(({ 0: word, index }) => {
        const offset = start + index;
        if (offset < lockEnd) return [];
        const lock = locked.find((span) => span.start <= offset && offset < span.end);
        lockEnd = lock?.end ?? 0;
        return { offset, pieces: lock ? [unknown] : piecesOf(word), casing: lock ? "lower" : casingOf(word) };
      });
      const length = words.reduce((sum, { pieces }) => sum + pieces.length, 0);
      if ((sequences.at(-1)?.tokens.length ?? SCREEN_POSITIONS) + length >= SCREEN_POSITIONS)
        sequences.push({ tokens: [opening], shapes: [0], tokenAt: new Map() });
      const { tokens, shapes, tokenAt } = sequences[sequences.length - 1];
      for (const { offset, pieces, casing } of words) {
        const isSpaced = offset === 0 || text[offset - 1] === " ";
        tokenAt.set(offset, tokens.length);
        tokens.push(...pieces);
        shapes.push(
          ...pieces.map((_, index) => CASINGS.indexOf(casing) + (isSpaced && index === 0 ? 0 : CASINGS.length)),
        );
      }
    }
    return sequences.map(({ tokens, shapes, tokenAt }) => ({
      tokens: [...tokens, closing],
      shapes: [...shapes, 0],
      tokenAt,
    }));
  }
  return { piecesOf, sequencesOf };
}
