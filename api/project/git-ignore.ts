import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin, repositoryOf, slashedPath } from "../files/folders.ts";

interface Folder {
  /** Each with the folder that it is written for, nearest first. */
  readonly rules: readonly [string, Ignore][];
  readonly ignoredBy?: string;
}

/** Follows the `.gitignore` files from a repository's root down. Outside a repository, they count from `top` down. */
export class GitIgnore {
  readonly #top: string;
  readonly #folders = new Map<string, Folder>();

  constructor(top: string) {
    this.#top = top;
  }

  /** The file whose rule covers an absolute path, or a folder above it. */
  ignoredBy(path: string, isFolder: boolean): string | undefined {
    if (dirname(path) === path) return undefined;
    const { rules, ignoredBy } = this.#inside(dirname(path));
    if (ignoredBy) return ignoredBy;
    for (const [folder, own] of rules) {
      const { ignored, unignored } = own.test(slashedPath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored ? join(folder, ".gitignore") : undefined;
    }
    return undefined;
  }

  #inside(folder: string): Folder {
    let state = this.#folders.get(folder);
    if (!state) {
      const root = repositoryOf(folder) ?? (isWithin(this.#top, folder) ? this.#top : folder);
      const above = folder === root ? [] : this.#inside(dirname(folder)).rules;
      state = {
        rules: [...rulesIn(folder), ...above],
        ignoredBy: folder === root ? undefined : this.ignoredBy(folder, true),
      };
      this.#folders.set(folder, state);
    }
    return state;
  }
}

function rulesIn(folder: string): [string, Ignore][] {
  const path = join(folder, ".gitignore");
  // Git reads it as bytes, so a comment in another encoding does no harm.
  return existsSync(path) ? [[folder, ignore({ ignorecase: false }).add(readFileSync(path, "utf8").normalize())]] : [];
}
