// All the text of a project, also what a check passes over, unparsed.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { decodeDocument } from "../api/files/document-file.ts";
import { git } from "../api/files/git.ts";
import { readOpening } from "../api/files/text-file.ts";
import { FOREIGN_FOLDER } from "../api/project/find-files.ts";
import type { Projects } from "../api/project/projects.ts";
import { formatOfFile } from "../core/prose/formats.ts";
import { inputBytes } from "./read-input.ts";

/** In bytes. A file that is of no known format or does not decode is likely binary, and is read only so far. */
const OPENING = 128_000;

/** Word lists and settings are left out, since they hold the very entries that are looked for. */
export async function* textsBelow(
  folder: string,
  projects: Projects,
  isWanted: (path: string) => boolean,
  encoding?: string,
): AsyncGenerator<{ path: string; text: string }> {
  const project = projects.at(folder);
  for (const entry of readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !FOREIGN_FOLDER.test(name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* textsBelow(path, projects, isWanted, encoding);
    if (!entry.isFile() || !isWanted(path) || projects.isConfiguration(path)) continue;
    const format = project.formatOf(path) ?? formatOfFile(path);
    const file =
      format &&
      (await inputBytes(path, format.largest)
        .then((bytes) => decodeDocument(path, bytes, format, encoding))
        .catch(() => undefined));
    const text = file?.text ?? readOpening(path, OPENING);
    // Tags may cut a word in two, and an escape may run into one.
    yield {
      path,
      text: format?.isArchive
        ? text.replace(/<\/[\w:]*[ph]\d?>/g, " ").replace(/<[^>]*>/g, "")
        : text.replace(/\\[nrt]/g, "$& "),
    };
  }
}

/** As in a sparse checkout, or where a submodule is not initialised. */
export function isCheckedOutInPart(root: string): boolean {
  const index = existsSync(join(root, ".git")) ? git(root, ["ls-files", "-z", "-t", "--stage"]).toString() : "";
  return Array.from(index.matchAll(/(?<=^|\0)(?:S \d+|. (160000)) [^\t]*\t([^\0]*)/g)).some(
    ([, isSubmodule, path]) => !existsSync(join(root, path, isSubmodule ? ".git" : "")),
  );
}
