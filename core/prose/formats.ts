import { readMarkdown } from "./markdown.ts";
import type { Paragraph } from "./paragraph.ts";
import { readPlainText } from "./plain-text.ts";

export interface Format {
  /** The ids that editors give it, in lower case and without punctuation. */
  readonly languageIds: readonly string[];
  readonly fileName: RegExp;
  read(source: string): Paragraph[];
}

export const MARKDOWN: Format = {
  languageIds: ["markdown", "gfm", "md"],
  fileName: /\.(md|markdown|mdown|mkd)$/i,
  read: readMarkdown,
};

export const PLAIN_TEXT: Format = {
  languageIds: ["plaintext", "text", "txt"],
  fileName: /\.(txt|text)$/i,
  read: readPlainText,
};

export const FORMATS: readonly Format[] = [MARKDOWN, PLAIN_TEXT];

export function formatOfLanguage(languageId: string): Format | undefined {
  const id = languageId.toLowerCase().replace(/[^a-z0-9]/g, "");
  return FORMATS.find(({ languageIds }) => languageIds.includes(id));
}

export function formatOfFile(name: string): Format | undefined {
  return FORMATS.find(({ fileName }) => fileName.test(name));
}
