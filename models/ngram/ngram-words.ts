import { MARKERS, SENTENCE_END, UNKNOWN } from "./ngram-tables.ts";

const PIECE = /`[^`]*`|[\p{L}\p{N}_]+(?:['./][\p{L}\p{N}_]+)*|[.!?:;](?=["')\]]*(?: |$))/gu;

/** Text as the n-gram model sees it: lower-case words and sentence ends, with code and numbers as `<unk>`. */
export function ngramWords(text: string): { word: string; end: number }[] {
  const words: { word: string; end: number }[] = [];
  for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
    const [piece] = match;
    const word = /^[\p{L}']+$/u.test(piece)
      ? piece.toLowerCase()
      : MARKERS[/^[.!?:;]/.test(piece) ? SENTENCE_END : UNKNOWN];
    words.push({ word, end: match.index + piece.length });
  }
  return words;
}
