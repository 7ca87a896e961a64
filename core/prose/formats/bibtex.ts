// The titles, abstracts and descriptions of a BibTeX file. They are their authors' words, so no fix in them is sure.
import { matchFrom } from "../lookahead.ts";
import { proseReader, type Reader, readProseInSteps } from "../prose.ts";
import { readLatex } from "./latex.ts";

const FIELD_OR_COMMENT = /%(?<=^[ \t]*%).*|(?<![\w-])([\w-]+)\s*=\s*[{"]/gm;
const PROSE_FIELD = /^(?:(?:sub|short)?title|abstract|description)$/i;
/** A value that is left open ends where the next entry begins. */
const WITHIN_VALUE = /\\.|[{}"]|^@\w+\s*[{(]/gm;

export const readBibtex: Reader = proseReader(function* (prose, source, options) {
  prose.protect(0, source.length);
  for (let position = 0; ; yield) {
    const match = matchFrom(FIELD_OR_COMMENT, source, position);
    if (!match) return;
    const start = match.index + match[0].length;
    position = match[1] ? valueEnd(source, start) : start;
    if (!match[1]) prose.comments.push({ start: match.index, end: start });
    else if (!/[}"]/.test(source.charAt(position))) prose.reportUnread(match.index);
    else if (PROSE_FIELD.test(match[1])) {
      // A percent sign begins no comment within a value.
      const value = source.slice(start, position).replace(/(?<!\\)%/g, "‰");
      prose.embed(yield* readProseInSteps(readLatex, value, options), start);
    }
  }
});

function valueEnd(source: string, start: number): number {
  const closer = source[start - 1] === "{" ? "}" : '"';
  let depth = 0;
  for (let match = matchFrom(WITHIN_VALUE, source, start); match; match = WITHIN_VALUE.exec(source)) {
    const [sign] = match;
    if ((sign === closer && depth === 0) || sign.startsWith("@")) return match.index;
    depth += Number(sign === "{") - Number(sign === "}");
  }
  return source.length;
}
