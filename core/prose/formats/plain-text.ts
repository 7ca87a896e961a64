import { inlineReader, TRAILING_DIRECTIVE } from "../inline.ts";
import { type Prose, ProseBuilder } from "../prose.ts";

const LINE = /[^\r\n\f\u2029]+|\r\n|[\r\n\f\u2029]/g;
const LIST_MARKER = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const readInline = inlineReader([[/`[^`\s][^`]*`/, "context"], TRAILING_DIRECTIVE]);

/** A blank line or a list marker begins a paragraph. Text between backticks on one line is code. */
export function readPlainText(source: string): Prose {
  const prose = new ProseBuilder(source);
  let blank = true;
  for (const { 0: line, index: start } of source.matchAll(LINE)) {
    const endsLine = /^[\r\n\f\u2029]/.test(line);
    const marker = LIST_MARKER.exec(line)?.[0] ?? "";
    if (marker !== "" || (endsLine && blank)) prose.endParagraph();
    blank = endsLine || line.trim() === "";
    readInline(prose, start + marker.length, start + line.length);
  }
  return prose;
}
