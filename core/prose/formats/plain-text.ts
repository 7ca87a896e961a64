import { isCode } from "../code/code-lines.ts";
import { addParagraph, inlineReader, NOT_A_QUOTATION, TRAILING_DIRECTIVE } from "../inline.ts";
import { blankOr, isBlank, type Line, linesIn, nextLine } from "../lines.ts";
import { proseReader, type Reader, readProseInSteps } from "../prose.ts";
import { protectMarkedLines } from "../protected-markup.ts";

const LIST_MARKER = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const QUOTE_INDENT = 4;
const readInline = inlineReader([
  [new RegExp(String.raw`\x60${NOT_A_QUOTATION}[^\x60\s][^\x60\r\n]*\x60`), "context"],
  TRAILING_DIRECTIVE,
]);

/** A blank line or a list marker begins a paragraph. Text between backticks on one line is code. */
export const readPlainText: Reader = proseReader(function* (prose, source) {
  const lines = linesIn(source.replace(/[\f\u2029]/g, "\n"));
  protectMarkedLines(prose, lines);
  let outer: { readonly indent: number; readonly last: Line } | undefined;
  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const first = lines[index];
    if (isBlank(first)) continue;
    next = nextLine(lines, next, blankOr(LIST_MARKER));
    const last = lines[next - 1];
    const marker = LIST_MARKER.exec(first.text)?.[0] ?? "";
    // Nothing marks the code in plain text.
    prose.paragraph.isCertain = !lines.slice(index, next).some(({ text }) => isCode(text));
    addParagraph(prose, readInline, first.start + marker.length, last.end);
    // A paragraph that is indented further than the text around it is a block quote.
    const indent = Math.min(first.indent, last.indent);
    const depth = outer && marker === "" ? indent - outer.indent : 0;
    if (depth >= QUOTE_INDENT || (depth > 0 && outer?.last.text.trimEnd().endsWith(":")))
      prose.protect(first.start, last.end);
    else outer = { indent: indent + marker.length, last };
    yield;
  }
});

/** For a file of an unknown kind, in which what looks like a typo may be code or data. */
export const readUnknownText: Reader = proseReader(function* (prose, source) {
  prose.embed(yield* readProseInSteps(readPlainText, source), 0);
  prose.doubtAll();
});
