import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { repositoryOf, slashedPath } from "../api/files/folders.ts";
import { git } from "../api/files/git.ts";
import { cached } from "../core/helpers/memo.ts";

/** A file's earlier bytes, which are none if it is new, or nothing if it has not changed. */
type History = (file: string) => Buffer | undefined;

/** The files of git repositories as they were where the present branch left a revision. */
export function historySince(revision: string): History {
  const repositories = new Map<string, History>();
  return (file) => {
    const real = realpathSync(file);
    const root = repositoryOf(dirname(real));
    if (!root) throw new Error(`--since needs a git repository, and ${file} is in none`);
    return cached(repositories, root, () => historyIn(root, revision))(slashedPath(root, real));
  };
}

/** It takes paths from the repository's root. */
function historyIn(root: string, revision: string): History {
  const ask = (...args: string[]): string => git(root, args).toString().trim();
  let base: string;
  try {
    base = ask("merge-base", "--end-of-options", revision, "HEAD");
  } catch {
    const cause = `--since finds no commit that ${revision} and HEAD share`;
    if (ask("rev-parse", "--is-shallow-repository") !== "true") throw new Error(cause);
    throw new Error(`${cause}, since this clone is shallow; fetch more history, as with "git fetch --unshallow"`);
  }
  const unchanged = new Set(ask("ls-tree", "-r", "-z", "--name-only", base).normalize().split("\0"));
  /** For each path that has changed, where its file was. */
  const origins = new Map<string, string>();
  const changes = ask("diff", "--no-ext-diff", "--name-status", "-z", "--find-renames", base, "--").matchAll(
    /R\d*\0([^\0]+)\0([^\0]+)\0|(\w)\0([^\0]+)\0/g,
  );
  for (const [, renamed, newName, status, name] of changes) {
    const path = (newName ?? name).normalize();
    unchanged.delete(path);
    if (status !== "A") origins.set(path, renamed ?? name);
  }
  return (path) => {
    if (unchanged.has(path)) return undefined;
    return origins.has(path) ? git(root, ["cat-file", "blob", `${base}:${origins.get(path)}`]) : Buffer.alloc(0);
  };
}
