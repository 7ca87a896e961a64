import { MARKERS, SENTENCE_END, UNKNOWN } from "./ngram-tables.ts";

const PIECE = /`[^`]*`|[\p{L}\p{N}_]+(?:['./][\p{L}\p{N}_]+)*|[.!?:;](?=["')\]]*(?: |$))/gu;

/** Text as the n-gram model sees it: lower-case words and sentence ends, with code and numbers as `<unk>`. */
export function ngramWords(text: string): { word: string; end: number }[] {
  return Array.from(text.matchAll(PIECE), ({ 0: piece, index }) => {
    const marker = MARKERS[/^[.!?:;]/.test(piece) ? SENTENCE_END : UNKNOWN];
    return { word: /^[\p{L}']+$/u.test(piece) ? piece.toLowerCase() : marker, end: index + piece.length };
  });
}
