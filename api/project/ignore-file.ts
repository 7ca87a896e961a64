// A line of JSON for each finding that is left alone, so that branches which add some merge cleanly.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import type { Anchor } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { anchorKey } from "../../core/preferences.ts";
import { ANYWHERE, dismissalOf } from "../../core/report/ignored.ts";
import { IN_PATH } from "../engine/check-filename.ts";
import { slashedPath } from "../files/folders.ts";
import { appendLines, LINE_ENDING, removeLines } from "../files/line-file.ts";
import type { Layer } from "./layer.ts";
import type { ProjectFiles } from "./project-files.ts";

export const ANCHOR = v.object({ before: v.string(), word: v.string(), after: v.string() });
const DISMISSAL = v.pipe(
  v.strictObject({ word: v.string(), suggestion: v.string() }),
  v.transform(({ word, suggestion }) => ({ path: ANYWHERE, ...dismissalOf(word, suggestion) })),
);
const PLACED = v.object({ path: v.string(), ...ANCHOR.entries });
const ENTRY = v.pipe(v.string(), v.parseJson(), v.union([PLACED, DISMISSAL]));

/** A change to one document's entries. */
export interface IgnoreChange {
  readonly document: string;
  readonly added: readonly Anchor[];
  readonly dropped?: readonly Anchor[];
}

/** An entry's path counts from the ignore file's folder, with forward slashes. */
export function ignoreLayer(files: ProjectFiles, file: string): Layer {
  const anchors = new Map<string, Anchor[]>();
  files.read(file, (text, onProblem) => {
    for (const [index, line] of text.split(LINE_ENDING).entries()) {
      const entry = entryOf(line);
      if (entry) cached(anchors, entry.path, () => []).push(entry);
      else if (!/^\s*(?:#|$)/.test(line))
        onProblem(`line ${index + 1} is not JSON with a path, before, word and after`, index + 1);
    }
    return anchors;
  });
  const unplaced = [...anchors].flatMap(([path, own]) =>
    existsSync(join(dirname(file), path)) ? own.filter(({ before }) => before === IN_PATH) : own,
  );
  const keysOf = (some?: readonly Anchor[]): Set<string> => new Set(some?.map(anchorKey));
  const shared = { ignoredAnywhere: keysOf(unplaced), dismissed: keysOf(anchors.get(ANYWHERE)) };
  return { ignoresFor: (path) => ({ ...shared, ignored: keysOf(anchors.get(slashedPath(dirname(file), path))) }) };
}

/** Takes the changes of any number of documents in one pass. Every other line stays as it is. */
export function changeIgnored(ignoreFile: string, changes: readonly IgnoreChange[]): void {
  const linesOf = (kind: "added" | "dropped"): Set<string> =>
    new Set(
      changes.flatMap((change) => {
        const path = slashedPath(dirname(ignoreFile), change.document);
        return change[kind]?.map((anchor) => lineOf({ ...anchor, path })) ?? [];
      }),
    );
  const [added, dropped] = [linesOf("added"), linesOf("dropped")];
  removeLines(ignoreFile, (line) => {
    const entry = entryOf(line);
    return entry !== undefined && !added.delete(lineOf(entry)) && dropped.has(lineOf(entry));
  });
  if (added.size > 0) appendLines(ignoreFile, [...added]);
}

function lineOf({ path, before, word, after }: Anchor & { path: string }): string {
  return JSON.stringify(before === ANYWHERE ? { word, suggestion: after } : { path, before, word, after });
}

export function entryOf(line: string): (Anchor & { path: string }) | undefined {
  const result = v.safeParse(ENTRY, line);
  return result.success ? result.output : undefined;
}
