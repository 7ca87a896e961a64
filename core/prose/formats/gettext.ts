// The message catalogues of gettext.
import { ENGLISH, matchLocale, parseLocale } from "../../lexicon/locales.ts";
import { addCommentProse } from "../code/comment-prose.ts";
import { readString } from "../code/strings.ts";
import { isBlank, linesIn, nextLine, restOf } from "../lines.ts";
import { ProseBuilder, type Reader, stepwiseReader } from "../prose.ts";

const ENTRY = /^\s*(msgid(?:_plural)?|msgstr(?:\[\d+\])?|msgctxt)\s*"/;
/** The notes of translators and of programmers. The other comments hold references, flags and old messages. */
const NOTE = /^#\.? /;
const LANGUAGE = /^"Language: ?([a-z]+(?:_[A-Z]{2})?)/m;

export const readGettext: Reader = stepwiseReader(function* (source, { locales = [ENGLISH] } = {}) {
  const prose = new ProseBuilder(source);
  const lines = linesIn(source);
  const tag = parseLocale(LANGUAGE.exec(source)?.[1] ?? "");
  // A project has a catalogue for each of many languages, and would not care to hear of them all.
  const isListed = !tag || matchLocale(tag, locales) !== undefined;
  let isHeader = false;
  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const line = lines[index];
    const [opening, keyword] = ENTRY.exec(line.text) ?? [];
    if (opening && keyword) {
      next = nextLine(lines, next, ({ text }) => !/^\s*"/.test(text));
      const last = lines[next - 1];
      const [start, end] = [line.start + opening.length, last.start + last.text.trimEnd().length - 1];
      if (end < start || source[end] !== '"') prose.reportSyntaxError(last.start);
      if (keyword === "msgid") isHeader = start === end;
      // A msgid is the key by which the program finds its message, so it is a string and no fix in it is sure.
      prose.where = keyword.startsWith("msgid") ? "string" : "prose";
      if (!isHeader && keyword !== "msgctxt" && (isListed || prose.where === "string")) readString(prose, start, end);
      if (isListed && prose.where === "prose") prose.markLanguage(tag, start, end);
      prose.endParagraph();
    } else if (NOTE.test(line.text)) {
      prose.where = "comment";
      prose.comments.push(line);
      // What follows "#." is copied from the program, where it has to be mended.
      if (line.text.startsWith("#.")) prose.protect(line.start, line.end);
      if (isListed || line.text.startsWith("#.")) addCommentProse(prose, [restOf(line, line.text.indexOf(" "))]);
    } else if (!isBlank(line) && !/^\s*#/.test(line.text)) prose.reportSyntaxError(line.start);
    yield;
  }
  return prose;
});
