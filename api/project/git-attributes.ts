import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { cached } from "../../core/helpers/memo.ts";
import { cacheFolder } from "../../models/storage/cache.ts";
import { git, LIST_FILES } from "../files/git.ts";
import type { Attributes } from "./provenance.ts";

const CHECK = ["check-attr", "-z", "--stdin", "linguist-vendored", "linguist-generated"];
/** After so many single paths, git is asked about all files at once. */
const FEW_PATHS = 10;

/** What git says of Linguist's attributes below a root. Paths count from there, with forward slashes. */
export class GitAttributes {
  readonly #root: string;
  readonly #known = new Map<string, Attributes | undefined>();
  /** The folders with a file that an attribute calls the project's own. */
  readonly #claimed = new Set<string>();
  #hasAll = false;

  constructor(root: string) {
    this.#root = root;
  }

  /** Nothing if git cannot be run. */
  of(path: string): Attributes | undefined {
    if (this.#known.size >= FEW_PATHS) this.#askAll();
    return cached(this.#known, path, () => {
      this.#ask(`${path}\0`);
      return this.#known.get(path);
    });
  }

  claimsFileIn(folder: string): boolean {
    this.#askAll();
    return this.#claimed.has(folder);
  }

  #askAll(): void {
    if (!this.#hasAll) this.#ask(this.#git(LIST_FILES).normalize());
    this.#hasAll = true;
  }

  #ask(paths: string): void {
    for (const [, path, name, value] of this.#git(CHECK, paths).matchAll(/(.*?)\0linguist-(\w+)\0(.*?)\0/gs)) {
      const isSet = value === "unspecified" ? undefined : value !== "unset" && value !== "false";
      this.#known.set(path, { ...this.#known.get(path), [name]: isSet });
      for (let above = path; isSet === false && above !== "."; above = posix.dirname(above)) this.#claimed.add(above);
    }
  }

  /** Where there is no repository, or git distrusts its owner, an empty one stands in. */
  #git(args: readonly string[], input?: string): string {
    const empty = join(cacheFolder(), "empty.git");
    for (const options of [[], ["--git-dir", empty]]) {
      try {
        if (options[0] && mkdirSync(empty, { recursive: true, mode: 0o700 })) git(empty, ["init", "--bare"]);
        return git(this.#root, [...options, "--work-tree", ".", ...args], input).toString();
      } catch {}
    }
    return "";
  }
}
