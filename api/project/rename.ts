// Mends a typo in a name at every use, or says why that could break the program.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { quote } from "../../core/finding.ts";
import { type Renaming, usesOf } from "../../core/prose/code/renaming.ts";
import type { Format } from "../../core/prose/formats.ts";
import { LARGEST_DOCUMENT } from "../../core/prose/prose.ts";
import type { Replacement } from "../../core/span.ts";
import { readerOf } from "../engine/check-document.ts";
import type { Pause } from "../engine/time-slices.ts";
import { listFiles, projectRootOf } from "./project-index.ts";

export interface NamedText {
  readonly path: string;
  readonly text: string;
}

/** The whole name around a part of it, and what it becomes with that part replaced. */
export function renamingOf(source: string, { start, end, text }: Replacement): Renaming {
  const before = /(?<!\\)[\p{L}\d_]*$/u.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? "";
  const after = /^[\p{L}\d_]*/u.exec(source.slice(end, end + 200))?.[0] ?? "";
  return { name: before + source.slice(start, end) + after, newName: before + text + after };
}

/** The other files of a file's project that have a name. */
export async function filesWith(name: string, path: string, pause?: Pause): Promise<NamedText[]> {
  const root = projectRootOf(dirname(path));
  const found: NamedText[] = [];
  for (const other of root ? await listFiles(root, Infinity) : readdirSync(dirname(path))) {
    const file = join(root ?? dirname(path), other);
    const stats = file === path ? undefined : statSync(file, { throwIfNoEntry: false });
    const text =
      stats?.isFile() && stats.size <= LARGEST_DOCUMENT ? readFileSync(file, "utf8").replaceAll("\0", "") : "";
    if (usesOf(name, text).length > 0) found.push({ path: file, text });
    await pause?.();
  }
  return found;
}

/**
 * Throws with the reason unless every use in a source can be replaced. `others` have the name too. `delegate` offers
 * the task to the language's own server, and if that takes it, this returns false.
 */
export async function mayReplaceUses(
  renaming: Renaming,
  source: string,
  format: Format | undefined,
  others: readonly NamedText[],
  delegate?: () => Promise<boolean>,
): Promise<boolean> {
  const { name, newName } = renaming;
  const refusal = (reason: string): Error => new Error(`${quote(name)} was not renamed, since ${reason}.`);
  if (!/^[\p{L}_][\p{L}\d_]*$/u.test(newName)) throw refusal(`${quote(newName)} is no name`);
  const [forAnyone, forUs] = (format && (await readerOf(format)).renamingFaults?.(renaming, source)) ?? [
    usesOf(newName, source)[0] && `this file has ${quote(newName)} already`,
    "nlmspell has no grammar for this kind of file",
  ];
  if (forAnyone) throw refusal(forAnyone);
  if (!others.some(({ text }) => usesOf(newName, text)[0]) && (await delegate?.())) return false;
  const reason = others[0] ? `${basename(others[0].path)} has it too, and would not follow` : forUs;
  if (reason) throw refusal(reason);
  return true;
}
