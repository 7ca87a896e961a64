import { Tokenizer } from "@huggingface/tokenizers";
import * as v from "valibot";
import { memoized } from "../../core/helpers/memo.ts";
import { sentencesOf, type Window } from "../../core/prose/windows.ts";
import { VOCABULARY } from "../folder/model-folder.ts";
import { SCREEN_POSITIONS } from "./encoder.ts";

/** The contents of a BERT model's `tokenizer.json`. */
export const WORD_PIECES = v.looseObject({ model: v.looseObject({ vocab: VOCABULARY }) });
export type WordPieceDescription = v.InferOutput<typeof WORD_PIECES>;

/** A sentence as the screen reads it. */
export interface Sentence {
  readonly tokens: number[];
  /** For each offset of the window at which a word or a sign begins, the index of its first token. */
  readonly tokenAt: Map<number, number>;
}

const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}]+|\S/gu;
/** In characters. */
const LONGEST_SENTENCE = 400;
/** A word of more pieces is a hash or a code, and its rest says nothing. */
const MOST_PIECES = 6;
const CACHED_WORDS = 30_000;

/** Returns a function that cuts a window into sentences of WordPiece tokens. Code and the like is one unknown token. */
export function createSentenceEncoder(description: WordPieceDescription): (window: Window) => Sentence[] {
  const tokenizer = new Tokenizer({ ...description, added_tokens: [] }, {});
  const { "[CLS]": opening, "[SEP]": closing, "[UNK]": unknown } = description.model.vocab;
  const piecesOf = memoized(CACHED_WORDS, (word) => {
    const { ids } = tokenizer.encode(word, { add_special_tokens: false });
    return ids.length > 0 ? ids.slice(0, MOST_PIECES) : [unknown];
  });

  return ({ text, locked }) =>
    sentencesOf(text, LONGEST_SENTENCE).map(({ start, end }) => {
      const sentence: Sentence = { tokens: [opening], tokenAt: new Map() };
      let lockEnd = 0;
      for (const { 0: word, index } of text.slice(start, end).matchAll(WORD_OR_SIGN)) {
        const offset = start + index;
        if (offset < lockEnd) continue;
        const lock = locked.find((span) => span.start <= offset && offset < span.end);
        lockEnd = lock?.end ?? 0;
        sentence.tokenAt.set(offset, sentence.tokens.length);
        sentence.tokens.push(...(lock ? [unknown] : piecesOf(word)));
      }
      sentence.tokens.push(closing);
      return sentence;
    });
}

/** Tokens beyond the network's last position share it. */
export function positionOf(index: number): number {
  return Math.min(index, SCREEN_POSITIONS - 1);
}
