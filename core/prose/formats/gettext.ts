// The message catalogues of gettext.
import { ENGLISH, languageOf, parseLocale } from "../../lexicon/locales.ts";
import { addCommentProse } from "../code/comment-prose.ts";
import { readString } from "../code/strings.ts";
import { addParagraph } from "../inline.ts";
import { isBlank, linesIn, nextLine, restOf } from "../lines.ts";
import { proseReader, type Reader } from "../prose.ts";

const ENTRY = /^\s*(msgid(?:_plural)?|msgstr(?:\[\d+\])?|msgctxt)\s*"/;
/** The notes of translators and of programmers. The other comments hold references, flags and old messages. */
const NOTE = /^#\.? /;
const LANGUAGE = /^"Language: ?([a-z]+(?:[_-][A-Z]{2})?)/m;
const NO_LANGUAGE = 'The header names no "Language", so the translations were not checked.';

export const readGettext: Reader = proseReader(function* (prose, source, { locales = [ENGLISH] }) {
  const lines = linesIn(source);
  const tag = parseLocale(LANGUAGE.exec(source)?.[1] ?? "");
  // A project has a catalogue for each of many languages, and would not care to hear of them all.
  const isListed = tag !== undefined && locales.some((one) => languageOf(one) === languageOf(tag));
  // Its messages are copied from the program, and its translations may be compared or formatted.
  prose.protect(0, source.length);
  let isHeader = false;
  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const line = lines[index];
    const [opening, keyword] = ENTRY.exec(line.text) ?? [];
    if (opening && keyword) {
      next = nextLine(lines, next, ({ text }) => !/^\s*"/.test(text));
      const last = lines[next - 1];
      const [start, end] = [line.start + opening.length, last.start + last.text.trimEnd().length - 1];
      if (end < start || source[end] !== '"') prose.reportUnread(last.start);
      if (keyword === "msgid") isHeader = start === end;
      prose.where = keyword.startsWith("msgid") ? "string" : "prose";
      const isTranslation = prose.where === "prose" && !isHeader && keyword !== "msgctxt" && start < end;
      if (isTranslation && !tag) prose.reportUnread(start, NO_LANGUAGE);
      if (isTranslation && isListed) prose.markLanguage(tag, start, end);
      if (isTranslation ? isListed : prose.where === "string") addParagraph(prose, readString, start, end);
    } else if (NOTE.test(line.text)) {
      prose.where = "comment";
      prose.comments.push(line);
      if (isListed || !tag || line.text.startsWith("#."))
        addCommentProse(prose, [restOf(line, line.text.indexOf(" "))]);
    } else if (!isBlank(line) && !/^\s*#/.test(line.text)) prose.reportUnread(line.start);
    yield;
  }
  prose.doubtAll();
});
