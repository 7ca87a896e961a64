import { Paragraph } from "./paragraph.ts";

const LINE = /[^\r\n\f\u2029]+|\r\n|[\r\n\f\u2029]/g;
const LIST_MARKER = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const CODE = /`[^`\s][^`]*`/g;

/** A blank line or a list marker begins a paragraph. Text between backticks on one line is code. */
export function readPlainText(source: string): Paragraph[] {
  const paragraphs = [new Paragraph(source)];
  let blank = true;
  for (const { 0: line, index: start } of source.matchAll(LINE)) {
    const endsLine = /^[\r\n\f\u2029]/.test(line);
    const marker = LIST_MARKER.exec(line)?.[0] ?? "";
    if (marker !== "" || (endsLine && blank)) paragraphs.push(new Paragraph(source));
    blank = endsLine || line.trim() === "";

    const paragraph = paragraphs[paragraphs.length - 1];
    let position = start + marker.length;
    for (const code of line.matchAll(CODE)) {
      paragraph.addProse(position, start + code.index);
      position = start + code.index + code[0].length;
      paragraph.addContext(start + code.index, position);
    }
    paragraph.addProse(position, start + line.length);
  }
  return paragraphs;
}
