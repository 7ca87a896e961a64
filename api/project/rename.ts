// Mends a typo in a name at every use, where that can be done without knowing the language.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { quote } from "../../core/finding.ts";
import { LARGEST_DOCUMENT } from "../../core/prose/prose.ts";
import type { Replacement, Span } from "../../core/span.ts";
import type { Pause } from "../engine/time-slices.ts";
import { listFiles, projectRootOf } from "./project-index.ts";

export interface Renaming {
  readonly name: string;
  readonly newName: string;
}

/** The whole name around a part of it, and what it becomes with that part replaced. */
export function renamingOf(source: string, { start, end, text }: Replacement): Renaming {
  const before = /(?<!\\)[\p{L}\d_]*$/u.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? "";
  const after = /^[\p{L}\d_]*/u.exec(source.slice(end, end + 200))?.[0] ?? "";
  return { name: before + source.slice(start, end) + after, newName: before + text + after };
}

export function usesOf(name: string, source: string): Span[] {
  // In a notebook's JSON, a line may end in the two characters of its escape.
  const whole = new RegExp(String.raw`(?<=^|[^\p{L}\d_]|\\[nrt])${name}(?![\p{L}\d_])`, "gu");
  return source.includes(name)
    ? Array.from(source.matchAll(whole), ({ index }) => ({ start: index, end: index + name.length }))
    : [];
}

/** The edits in one file. It throws with the reason if they could break the program. */
export async function renameInFile(
  { name, newName }: Renaming,
  source: string,
  path: string | undefined,
  pause: Pause,
): Promise<Replacement[]> {
  const refusal = (reason: string): Error => new Error(`${quote(name)} was not renamed, since ${reason}.`);
  if (!/^[\p{L}\d_]+$/u.test(newName)) throw refusal(`${quote(newName)} is no name`);
  if (usesOf(newName, source).length > 0) throw refusal(`this file has ${quote(newName)} already`);
  const root = path && projectRootOf(dirname(path));
  const folder = root ?? dirname(path ?? "");
  for (const other of root ? await listFiles(root, Infinity) : path ? readdirSync(folder) : []) {
    const [file, stats] = [join(folder, other), statSync(join(folder, other), { throwIfNoEntry: false })];
    await pause();
    if (
      file !== path &&
      stats?.isFile() &&
      stats.size <= LARGEST_DOCUMENT &&
      usesOf(name, readFileSync(file, "utf8").replaceAll("\0", "")).length > 0
    )
      throw refusal(`${relative(folder, file)} has it too. Use your language's own rename`);
  }
  return usesOf(name, source).map((span) => ({ ...span, text: newName }));
}
