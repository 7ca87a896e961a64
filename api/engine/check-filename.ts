import { dirname } from "node:path";
import { NO_SHIFTS } from "../../core/decision/error-rates.ts";
import type { Finding } from "../../core/finding.ts";
import { anchorKey, type Preferences } from "../../core/preferences.ts";
import { isRead } from "../../core/prose/prose.ts";
import { foldersUpFrom, isWithin } from "../files/folders.ts";
import { findingsIn, openDocument } from "./check-document.ts";

/** What the ignore file has as the words before a name in a path. */
export const IN_PATH = "/";

/** How many names at the end of a file's path are judged with it: its own, and those of folders that are not yet `seen`. */
export function countNewNames(path: string, root: string, seen: Set<string>): number {
  const before = seen.size;
  for (const folder of foldersUpFrom(dirname(path))) if (folder !== root && isWithin(root, folder)) seen.add(folder);
  return 1 + seen.size - before;
}

/** The typos in the last `count` names of a path, which are judged as the names in code are. An ending is no word. */
export function filenameFindings(path: string, count: number, preferences: Preferences): Finding[] {
  if (!isRead("filename", preferences)) return [];
  const names = Array.from(path.matchAll(/[^\\/]+/g)).slice(-count);
  const identifiers = names.map(({ 0: name, index: start }) => ({
    start,
    end: start + name.replace(/(?<=.)\.\w+$/, "").length,
    where: "filename" as const,
  }));
  // A name that has many digits is a hash or a key.
  const prose = {
    paragraphs: [],
    comments: [],
    names: [],
    identifiers: identifiers.filter(({ start, end }) => !/(?:[a-z]\d+){3}/i.test(path.slice(start, end))),
  };
  const document = openDocument(path, () => prose, { ...preferences, ignored: new Set(), ignoredAnywhere: undefined });
  return document.windows
    .flatMap((window) => findingsIn(window, [], document, NO_SHIFTS))
    .map((finding) => {
      const after = names.findLast(({ index }) => index <= finding.start)?.[0] ?? "";
      return { ...finding, within: path, anchor: { before: IN_PATH, word: finding.text, after } };
    })
    .filter(
      ({ anchor }) => ![preferences.ignored, preferences.ignoredAnywhere].some((keys) => keys?.has(anchorKey(anchor))),
    );
}
