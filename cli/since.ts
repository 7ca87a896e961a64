import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { repositoryOf, slashedPath } from "../api/files/folders.ts";
import { git } from "../api/files/git.ts";
import { cached } from "../core/helpers/memo.ts";

interface Changes {
  readonly base: string;
  readonly unchanged: ReadonlySet<string>;
  /** For each path that has changed, where its file was. */
  readonly origins: ReadonlyMap<string, string>;
}

/** The files of git repositories as they were where the present branch left a revision. */
export class History {
  readonly #revision: string;
  readonly #repositories = new Map<string, Changes>();

  constructor(revision: string) {
    this.#revision = revision;
  }

  /** A file's earlier bytes, which are none if it is new, or nothing if it has not changed. */
  earlierBytes(file: string): Buffer | undefined {
    const real = realpathSync(file);
    const root = repositoryOf(dirname(real));
    if (!root) throw new Error(`--since needs a git repository, and ${file} is in none`);
    const changes = cached(this.#repositories, root, () => this.#changesIn(root));
    const path = slashedPath(root, real);
    const origin = changes.origins.get(path);
    if (changes.unchanged.has(path)) return undefined;
    return origin === undefined ? Buffer.alloc(0) : git(root, ["cat-file", "blob", `${changes.base}:${origin}`]);
  }

  #changesIn(root: string): Changes {
    const ask = (...args: string[]): string => git(root, args).toString().trim();
    let base: string;
    try {
      base = ask("merge-base", "--end-of-options", this.#revision, "HEAD");
    } catch {
      const cause = `--since finds no commit that ${this.#revision} and HEAD share`;
      if (ask("rev-parse", "--is-shallow-repository") !== "true") throw new Error(cause);
      throw new Error(`${cause}, since this clone is shallow; fetch more history, as with "git fetch --unshallow"`);
    }
    const unchanged = new Set(ask("ls-tree", "-r", "-z", "--name-only", base).normalize().split("\0"));
    const origins = new Map<string, string>();
    const changes = ask("diff", "--no-ext-diff", "--name-status", "-z", "--find-renames", base, "--").matchAll(
      /R\d*\0([^\0]+)\0([^\0]+)\0|(\w)\0([^\0]+)\0/g,
    );
    for (const [, renamed, newName, status, name] of changes) {
      const path = (newName ?? name).normalize();
      unchanged.delete(path);
      if (status !== "A") origins.set(path, renamed ?? name);
    }
    return { base, unchanged, origins };
  }
}
