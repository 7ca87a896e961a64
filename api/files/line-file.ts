// The word lists and the ignore file: an entry a line, edited by hand as well as by us.
import { closeSync, existsSync, fstatSync, mkdirSync, openSync, truncateSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { assertWithin, configFolder } from "./folders.ts";
import { decodeFile, encodeLike, fileError, readTextFile, replaceText, type TextFile } from "./text-file.ts";

export const LINE_ENDING = /\r\n|\r|\n/;

export function readOrEmpty(path: string): TextFile {
  return existsSync(path) ? readTextFile(path) : decodeFile(path, Buffer.alloc(0));
}

/** Only appends, in one write, so that comments, order and what another program adds meanwhile all stay. */
export function appendLines(path: string, lines: readonly string[]): void {
  try {
    // The user's own list may well be a link into their dotfiles.
    if (dirname(path) !== configFolder()) assertWithin(path);
    const file = readOrEmpty(path);
    const ending = LINE_ENDING.exec(file.text)?.[0] ?? "\n";
    const added = (/[^\r\n]$/.test(file.text) ? ending : "") + lines.map((line) => line + ending).join("");
    mkdirSync(dirname(path), { recursive: true });
    appendWhole(path, encodeLike(file, file.text + added).subarray(file.bytes.length));
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Every other line stays as it is. */
export function removeLines(path: string, isRemoved: (line: string) => boolean): void {
  try {
    if (dirname(path) !== configFolder()) assertWithin(path);
    const file = readOrEmpty(path);
    const text = file.text.replace(/([^\r\n]+)(?:\r\n|\r|\n)?/g, (whole, line) => (isRemoved(line) ? "" : whole));
    if (text !== file.text) replaceText(file, text);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** On a full disk, half a word must not stay as an entry. */
function appendWhole(path: string, bytes: Uint8Array): void {
  const file = openSync(path, "a");
  try {
    const written = writeSync(file, bytes);
    if (written === bytes.length) return;
    truncateSync(path, fstatSync(file).size - written);
    throw new Error("there is no room on the disk");
  } finally {
    closeSync(file);
  }
}
