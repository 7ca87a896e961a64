import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { editFile } from "../files/line-file.ts";
import { replaceText } from "../files/text-file.ts";
import { parseToml } from "./project-files.ts";

/** A key of the file itself stands before its first table. */
const EXISTING = /^(?<!^[ \t]*\[[\s\S]*)([ \t]*["']?locales["']?[ \t]*=[ \t]*\[)/m;
const OPENING_COMMENTS = /^(?:#.*(?:\r\n?|\n))*/;

/** Adds a language to a settings file, and keeps its comments and layout. `current` goes in too if it lists none. */
export function addLocale(path: string, locale: string, current: readonly string[]): void {
  editFile(path, (file, lineEnding) => {
    const before = parseToml(file.text);
    const locales = [locale, ...((before.locales as string[] | undefined) ?? current)];
    const line = `locales = [${locales.map((one) => JSON.stringify(one)).join(", ")}]`;
    const text = before.locales
      ? file.text.replace(EXISTING, `$1"${locale}", `)
      : file.text.replace(OPENING_COMMENTS, (comments) => comments + line + lineEnding);
    if (!isDeepStrictEqual({ ...parseToml(text) }, { ...before, locales }))
      throw new Error(`could not be edited safely; add "${locale}" to its setting "locales" yourself`);
    mkdirSync(dirname(path), { recursive: true });
    if (file.bytes.length > 0) replaceText(file, text);
    else writeFileSync(path, text);
  });
}
