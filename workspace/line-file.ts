// The word lists and the ignore file: an entry a line, edited by hand as well as by us.
import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { decodeFile, encodeLike, fileError, readTextFile, type TextFile } from "./text-file.ts";

export const LINE_ENDING = /\r\n|\r|\n/;

export function readOrEmpty(path: string): TextFile {
  return existsSync(path) ? readTextFile(path) : decodeFile(path, Buffer.alloc(0));
}

/** Only appends, so that comments, order and what another program adds meanwhile all stay. */
export function appendLines(path: string, lines: readonly string[]): void {
  try {
    const file = readOrEmpty(path);
    const ending = LINE_ENDING.exec(file.text)?.[0] ?? "\n";
    const added = (/[^\r\n]$/.test(file.text) ? ending : "") + lines.map((line) => line + ending).join("");
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, encodeLike(file, file.text + added).subarray(file.bytes.length));
  } catch (error) {
    throw fileError(path, error);
  }
}
