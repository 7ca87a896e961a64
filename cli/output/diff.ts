import { realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import { isWithin, repositoryOf } from "../../api/files/folders.ts";
import { encodeLike, type TextFile } from "../../api/files/text-file.ts";
import { printText } from "../terminal.ts";

/** Prints a file's fixes as git would, so that `git apply` and `patch -p1` take them at the repository's root. */
export function printDiff(file: TextFile, corrected: string): void {
  const path = pathInPatch(file.path);
  // A patch must match the file's bytes, whatever its encoding or byte order mark. Latin-1 has a character for each byte.
  const ofBytes = (): Buffer =>
    Buffer.from(patch(path, file.bytes.toString("latin1"), encodeLike(file, corrected).toString("latin1")), "latin1");
  if (process.stdout.isTTY) printText(patch(path, file.text, corrected));
  else process.stdout.write(ofBytes());
}

/** Neither tool patches through a link, so this is the file that the link leads to. */
function pathInPatch(path: string): string {
  const [real, current] = [realpathSync(path), realpathSync(".")];
  const own = repositoryOf(current);
  const root = own && isWithin(own, real) ? own : (repositoryOf(dirname(real)) ?? current);
  return relative(root, real).split(sep).join("/");
}

function patch(path: string, before: string, after: string): string {
  const hunks = structuredPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, { context: 3 });
  // `patch` takes a name to end at a space, unless a tab follows the name.
  return formatPatch({ ...hunks, isGit: true }).replace(
    /^(--- .*)\n(\+\+\+ .*)/m,
    path.includes(" ") ? "$1\t\n$2\t" : "$&",
  );
}
