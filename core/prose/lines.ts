import type { Span } from "../span.ts";

/** A line without its ending. */
export interface Line extends Span {
  readonly text: string;
  /** The column of its first character that is not white space, or infinity in a blank line. */
  readonly indent: number;
}

const TAB_STOP = 8;
/** The source of a pattern for one line ending, which never takes a CRLF for two. */
const LINE_END = String.raw`(?:\r\n|\n|\r(?!\n))`;
export const BLANK_LINE = String.raw`${LINE_END}[ \t]*${LINE_END}`;

export function linesIn(source: string, { start, end }: Span = { start: 0, end: source.length }): Line[] {
  return Array.from(source.slice(start, end).matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g), ({ 0: text, index }) =>
    lineAt(start + index, text),
  );
}

/** The part of a line from a column on. */
export function restOf({ start, text }: Line, skipped: number): Line {
  return lineAt(start + skipped, text.slice(skipped));
}

export function isBlank(line: Line | undefined): boolean {
  return line === undefined || line.indent === Number.POSITIVE_INFINITY;
}

/** A test for a line that is blank, or that matches any of some patterns. */
export function blankOr(...patterns: RegExp[]): (line: Line) => boolean {
  return (line) => isBlank(line) || patterns.some((pattern) => pattern.test(line.text));
}

/** The index of the first line from `from` on that passes a test, or the number of lines. */
export function nextLine(lines: readonly Line[], from: number, test: (line: Line) => boolean): number {
  let index = from;
  while (index < lines.length && !test(lines[index])) index++;
  return Math.min(index, lines.length);
}

/** The same text with spaces in place of all but its line endings, so that offsets hold. */
export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

function lineAt(start: number, text: string): Line {
  const first = text.search(/\S/);
  let indent = first < 0 ? Number.POSITIVE_INFINITY : 0;
  for (let at = 0; at < first; at++) indent += text[at] === "\t" ? TAB_STOP - (indent % TAB_STOP) : 1;
  return { start, end: start + text.length, text, indent };
}
