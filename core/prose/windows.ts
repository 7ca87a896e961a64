import { hashText } from "../lexicon/word-table.ts";
import { countUpTo, type Span } from "../span.ts";
import type { Paragraph } from "./paragraph.ts";

/** The unit of work: a paragraph, or a piece of a long one. */
export interface Window {
  readonly text: string;
  /** Sorted spans that are context for the model and must not change. */
  readonly locked: readonly Span[];
}

export interface PlacedWindow extends Window {
  readonly paragraph: Paragraph;
  /** Where it begins in the paragraph's text. */
  readonly offset: number;
  /** Where it stands in the document. */
  readonly source: Span;
}

/** About 200 tokens of English. */
export const LONGEST_WINDOW = 900;
const SENTENCE_END = /(?<=(?:[\p{L}\d)`"']{2}|%\)?|\d\])[.!?]["')\]]?) (?!\p{Ll})/gu;
const HASHED_CHARACTERS = 12;

export function windowsOf(paragraph: Paragraph): PlacedWindow[] {
  const { text, locked } = paragraph;
  if (text === "") return [];
  const lockEnds = locked.map(({ end }) => end);
  return cut(text, { start: 0, end: text.length }, LONGEST_WINDOW)
    .filter(({ start, end }) => start < end)
    .map(({ start, end }) => ({
      paragraph,
      offset: start,
      source: {
        start: paragraph.toSource({ start, end: start + 1 }).start,
        end: paragraph.toSource({ start: end - 1, end }).end,
      },
      text: text.slice(start, end),
      locked: locked
        .slice(countUpTo(lockEnds, start), countUpTo(lockEnds, end) + 1)
        .filter((span) => span.start < end)
        .map((span) => ({ start: Math.max(0, span.start - start), end: Math.min(end, span.end) - start })),
    }));
}

/** The sentences of a window, with those that are longer than `longest` in pieces. */
export function sentencesOf(text: string, longest: number): Span[] {
  const spaces = [-1, ...Array.from(text.matchAll(SENTENCE_END), ({ index }) => index), text.length];
  return spaces
    .slice(1)
    .flatMap((end, index) => cut(text, { start: spaces[index] + 1, end }, longest))
    .filter(({ start, end }) => start < end);
}

export function sentenceAround(text: string, { start, end }: Span): Span {
  const sentences = sentencesOf(text, LONGEST_WINDOW);
  return {
    start: sentences.findLast((one) => one.start <= start)?.start ?? 0,
    end: sentences.find((one) => one.end >= end)?.end ?? text.length,
  };
}

/** Five words or more, between a capital and a stop. */
export function isFullSentence(text: string): boolean {
  return /^["'(]?[\p{Lu}`]\S*(?: \S+){4,}[.!?:]["')]?$/u.test(text);
}

/** Cuts where the text around the cut has the lowest hash, so that an edit moves no cut but those beside it. */
function cut(text: string, span: Span, longest: number): Span[] {
  if (span.end - span.start <= longest) return [span];
  const space = bestCut(text, span, SENTENCE_END) ?? bestCut(text, span, / /g);
  const at = space ?? (span.start + span.end) >> 1;
  return [
    ...cut(text, { start: span.start, end: at }, longest),
    ...cut(text, { start: space === undefined ? at : at + 1, end: span.end }, longest),
  ];
}

function bestCut(text: string, { start, end }: Span, pattern: RegExp): number | undefined {
  let best: number | undefined;
  let lowest = Number.POSITIVE_INFINITY;
  for (const { index } of text.slice(start, end).matchAll(pattern)) {
    const at = start + index;
    // Among equal hashes the middle wins, so that repetitive text is still halved.
    const rank = hashText(text.slice(Math.max(0, at - HASHED_CHARACTERS), at)) + Math.abs(index / (end - start) - 0.5);
    if (rank < lowest) [best, lowest] = [at, rank];
  }
  return best;
}
