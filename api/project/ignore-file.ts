// A line of JSON for each finding that is left alone, so that branches which add some merge cleanly.
import { dirname } from "node:path";
import * as v from "valibot";
import type { Anchor } from "../../core/finding.ts";
import { assertWithin, slashedPath } from "../files/folders.ts";
import { appendLines, LINE_ENDING, readOrEmpty } from "../files/line-file.ts";
import { replaceText } from "../files/text-file.ts";

export const ANCHOR = v.object({ before: v.string(), word: v.string(), after: v.string() });
const ENTRY = v.pipe(v.string(), v.parseJson(), v.object({ path: v.string(), ...ANCHOR.entries }));

export interface IgnoreEntry extends Anchor {
  /** From the ignore file's folder, with forward slashes. */
  readonly path: string;
}

export function parseIgnoreFile(text: string, onProblem: (message: string) => void): IgnoreEntry[] {
  return text.split(LINE_ENDING).flatMap((line, index) => {
    const entry = entryOf(line);
    if (!entry && !/^\s*(?:#|$)/.test(line))
      onProblem(`line ${index + 1} is not JSON with a path, before, word and after`);
    return entry ?? [];
  });
}

export function addIgnored(ignoreFile: string, document: string, anchors: readonly Anchor[]): void {
  const path = slashedPath(dirname(ignoreFile), document);
  const known = new Set(readOrEmpty(ignoreFile).text.split(LINE_ENDING));
  const lines = new Set(anchors.map(({ before, word, after }) => JSON.stringify({ path, before, word, after })));
  const added = [...lines].filter((line) => !known.has(line));
  if (added.length > 0) appendLines(ignoreFile, added);
}

/** Drops a document's entries that fail a test. Every other line stays as it is. */
export function pruneIgnored(ignoreFile: string, document: string, stands: (anchor: Anchor) => boolean): void {
  const path = slashedPath(dirname(ignoreFile), document);
  const file = readOrEmpty(ignoreFile);
  const text = file.text.replace(/([^\r\n]+)(?:\r\n|\r|\n)?/g, (whole, line: string) => {
    const entry = line.includes(JSON.stringify(path)) ? entryOf(line) : undefined;
    return entry?.path === path && !stands(entry) ? "" : whole;
  });
  if (text === file.text) return;
  assertWithin(ignoreFile);
  replaceText(file, text);
}

function entryOf(line: string): IgnoreEntry | undefined {
  const result = v.safeParse(ENTRY, line);
  return result.success ? result.output : undefined;
}
