import type { Span } from "../../core/span.ts";

export interface Token extends Span {
  readonly text: string;
}

/** Old texts write letters with superscripts, and transcribers put others in the private use area. */
const LETTER = String.raw`[\p{L}\p{M}\p{N}\p{Co}]`;
const WORD = new RegExp(`${LETTER}+(?:['’-]${LETTER}+)*`, "gu");

/** The words of a running text, without the punctuation around them. */
export function tokensIn(text: string): Token[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    text: word,
  }));
}
