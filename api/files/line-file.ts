// The word lists and the ignore file: an entry a line, edited by hand as well as by us.
import { closeSync, existsSync, fstatSync, lstatSync, mkdirSync, openSync, truncateSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { configFolder, repositoryOf, staysWithin } from "./folders.ts";
import { decodeFile, encodeLike, fileError, readTextFile, replaceText, type TextFile } from "./text-file.ts";

export const LINE_ENDING = /\r\n|\r|\n/;

export function readOrEmpty(path: string): TextFile {
  return existsSync(path) ? readTextFile(path) : decodeFile(path, Buffer.alloc(0));
}

/** Hands a list or a settings file, which need not exist, to a function that changes it. An error names the file. */
export function editFile(path: string, edit: (file: TextFile, lineEnding: string) => void): void {
  try {
    const folder = dirname(resolve(path));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    // A cloned repository may hold a link to anywhere. The user's own list may well be one into their dotfiles.
    if (isLink && folder !== configFolder() && !staysWithin(repositoryOf(folder) ?? folder, path))
      throw new Error("is a link that leads out of the project, so it was left alone");
    const file = readOrEmpty(path);
    edit(file, LINE_ENDING.exec(file.text)?.[0] ?? "\n");
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Only appends, in one write, so that comments, order and what another program adds meanwhile all stay. */
export function appendLines(path: string, lines: readonly string[]): void {
  editFile(path, (file, ending) => {
    const added = (/[^\r\n]$/.test(file.text) ? ending : "") + lines.map((line) => line + ending).join("");
    mkdirSync(dirname(path), { recursive: true });
    appendWhole(path, encodeLike(file, file.text + added).subarray(file.bytes.length));
  });
}

/** Every other line stays as it is. */
export function removeLines(path: string, isRemoved: (line: string) => boolean): void {
  editFile(path, (file) => {
    const text = file.text.replace(/([^\r\n]+)(?:\r\n|\r|\n)?/g, (whole, line) => (isRemoved(line) ? "" : whole));
    if (text !== file.text) replaceText(file, text);
  });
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
