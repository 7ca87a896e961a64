// A line of JSON for each finding that is left alone, so that branches which add some merge cleanly.
import { dirname } from "node:path";
import * as v from "valibot";
import type { Anchor } from "../../core/finding.ts";
import { assertWithin, configFolder, slashedPath } from "../files/folders.ts";
import { appendLines, LINE_ENDING, readOrEmpty } from "../files/line-file.ts";
import { fileError, replaceText } from "../files/text-file.ts";

export const ANCHOR = v.object({ before: v.string(), word: v.string(), after: v.string() });
const ENTRY = v.pipe(v.string(), v.parseJson(), v.object({ path: v.string(), ...ANCHOR.entries }));

/** A change to one document's entries. */
export interface IgnoreChange {
  readonly document: string;
  readonly added: readonly Anchor[];
  readonly dropped: readonly Anchor[];
}

/** The anchors for each path, which counts from the ignore file's folder and has forward slashes. */
export function parseIgnoreFile(
  text: string,
  onProblem: (message: string, line: number) => void,
): Map<string, Anchor[]> {
  const anchors = new Map<string, Anchor[]>();
  for (const [index, line] of text.split(LINE_ENDING).entries()) {
    const entry = entryOf(line);
    if (entry) anchors.get(entry.path)?.push(entry) ?? anchors.set(entry.path, [entry]);
    else if (!/^\s*(?:#|$)/.test(line))
      onProblem(`line ${index + 1} is not JSON with a path, before, word and after`, index + 1);
  }
  return anchors;
}

export function addIgnored(ignoreFile: string, document: string, anchors: readonly Anchor[]): void {
  changeIgnored(ignoreFile, [{ document, added: anchors, dropped: [] }]);
}

/** Takes the changes of any number of documents in one pass. Every other line stays as it is. */
export function changeIgnored(ignoreFile: string, changes: readonly IgnoreChange[]): void {
  const linesOf = (kind: "added" | "dropped"): Set<string> =>
    new Set(
      changes.flatMap((change) => {
        const path = slashedPath(dirname(ignoreFile), change.document);
        return change[kind].map((anchor) => lineOf({ ...anchor, path }));
      }),
    );
  const [added, dropped] = [linesOf("added"), linesOf("dropped")];
  try {
    if (dirname(ignoreFile) !== configFolder()) assertWithin(ignoreFile);
    const file = readOrEmpty(ignoreFile);
    const text = file.text.replace(/([^\r\n]+)(?:\r\n|\r|\n)?/g, (whole, line: string) => {
      const entry = entryOf(line);
      return entry && !added.delete(lineOf(entry)) && dropped.has(lineOf(entry)) ? "" : whole;
    });
    if (text !== file.text) replaceText(file, text);
  } catch (error) {
    throw fileError(ignoreFile, error);
  }
  if (added.size > 0) appendLines(ignoreFile, [...added]);
}

function lineOf({ path, before, word, after }: Anchor & { path: string }): string {
  return JSON.stringify({ path, before, word, after });
}

function entryOf(line: string): (Anchor & { path: string }) | undefined {
  const result = v.safeParse(ENTRY, line);
  return result.success ? result.output : undefined;
}
