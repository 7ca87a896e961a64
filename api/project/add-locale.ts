import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { assertWithin, configFolder } from "../files/folders.ts";
import { LINE_ENDING, readOrEmpty } from "../files/line-file.ts";
import { fileError, replaceText } from "../files/text-file.ts";
import { parseToml } from "./project-files.ts";

/** A key of the file itself stands before its first table. */
const EXISTING = /^(?<!^[ \t]*\[[\s\S]*)([ \t]*["']?locales["']?[ \t]*=[ \t]*\[)/m;
const OPENING_COMMENTS = /^(?:#.*(?:\r\n?|\n))*/;

/** Adds a language to a settings file, and keeps its comments and layout. `current` goes in too if it lists none. */
export function addLocale(path: string, locale: string, current: readonly string[]): void {
  try {
    if (dirname(path) !== configFolder()) assertWithin(path);
    const file = readOrEmpty(path);
    const before = parseToml(file.text);
    const locales = [locale, ...((before.locales as string[] | undefined) ?? current)];
    const line = `locales = [${locales.map((one) => JSON.stringify(one)).join(", ")}]`;
    const text = before.locales
      ? file.text.replace(EXISTING, `$1"${locale}", `)
      : file.text.replace(OPENING_COMMENTS, (comments) => comments + line + (LINE_ENDING.exec(file.text)?.[0] ?? "\n"));
    if (!isDeepStrictEqual({ ...parseToml(text) }, { ...before, locales }))
      throw new Error(`could not be edited safely; add "${locale}" to its setting "locales" yourself`);
    mkdirSync(dirname(path), { recursive: true });
    if (file.bytes.length > 0) replaceText(file, text);
    else writeFileSync(path, text);
  } catch (error) {
    throw fileError(path, error);
  }
}
