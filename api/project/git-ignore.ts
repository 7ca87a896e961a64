import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { cached } from "../../core/helpers/memo.ts";
import { isInGitFolder, isWithin, repositoryOf, slashedPath } from "../files/folders.ts";
import { git, LIST_FILES } from "../files/git.ts";

interface IgnoreRules {
  readonly file: string;
  /** Where its patterns count from. */
  readonly folder: string;
  readonly patterns: Ignore;
}

interface Folder {
  readonly repository?: string;
  /** Nearest first. */
  readonly rules: readonly IgnoreRules[];
  readonly ignoredBy?: string;
}

/** Says what git leaves out. Outside a repository, or where git cannot be run, it follows the ignore files itself. */
export class GitIgnore {
  readonly #folders = new Map<string, Folder>();
  /** For each repository, the files that git lists and the folders above them. */
  readonly #listed = new Map<string, Set<string> | undefined>();
  readonly #only?: readonly string[];

  /** If it will be asked only about a few files, git need not list all the others. Their paths are real ones. */
  constructor(only?: readonly string[]) {
    this.#only = only;
  }

  /** The ignore file that covers a real path, or else "git". Outside a repository, ignore files count from `top` down. */
  ignoredBy(path: string, isFolder: boolean, top: string): string | undefined {
    // A commit message lies in git's own folder, and a repository's root is not its parent's to ignore.
    if (dirname(path) === path || isInGitFolder(path) || (isFolder && repositoryOf(path) === path)) return undefined;
    const { repository } = this.#inside(dirname(path), top);
    const listed = repository && cached(this.#listed, repository, () => listFiles(repository, this.#only));
    if (!listed) return this.ruleFor(path, isFolder, top);
    if (listed.has(comparable(slashedPath(repository, path)))) return undefined;
    // Git lists no folder that has no files, no pipe, and no file that is yet to be saved.
    return (
      this.ruleFor(path, isFolder, top) ?? (statSync(path, { throwIfNoEntry: false })?.isFile() ? "git" : undefined)
    );
  }

  /** The ignore file that covers a path. It does not run git, and so is fast in any repository. */
  ruleFor(path: string, isFolder: boolean, top: string): string | undefined {
    const { rules, ignoredBy } = this.#inside(dirname(path), top);
    if (ignoredBy) return ignoredBy;
    for (const { file, folder, patterns } of rules) {
      const { ignored, unignored } = patterns.test(slashedPath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored ? file : undefined;
    }
    return undefined;
  }

  #inside(folder: string, top: string): Folder {
    return cached(this.#folders, folder, () => {
      const repository = repositoryOf(folder);
      const isRoot = folder === (repository ?? (isWithin(top, folder) ? top : folder));
      const above = isRoot ? rulesIn(folder, ".git/info/exclude") : this.#inside(dirname(folder), top).rules;
      return {
        repository,
        rules: [...rulesIn(folder, ".gitignore"), ...above],
        ignoredBy: isRoot ? undefined : this.ruleFor(folder, true, top),
      };
    });
  }
}

function listFiles(repository: string, only: readonly string[] = []): Set<string> | undefined {
  try {
    // A folder, since git's index and the disk may spell a file's name differently.
    const folders = only.filter((path) => repositoryOf(dirname(path)) === repository).map(dirname);
    const paths = git(repository, [...LIST_FILES, ...new Set(folders)]).toString();
    const listed = new Set(comparable(paths.normalize()).split(/\/?\0/));
    for (const path of listed) listed.add(posix.dirname(path));
    return listed;
  } catch {
    // Git may not be installed, or may distrust a folder that another user owns, as in a container.
    return undefined;
  }
}

/** On Windows and macOS, git's index and the disk may differ in case. */
function comparable(path: string): string {
  return ["win32", "darwin"].includes(process.platform) ? path.toLowerCase() : path;
}

function rulesIn(folder: string, name: string): IgnoreRules[] {
  const file = join(folder, name);
  if (!existsSync(file) || !statSync(file).isFile()) return [];
  // Git reads it as bytes, so a comment in another encoding does no harm.
  return [{ file, folder, patterns: ignore({ ignorecase: false }).add(readFileSync(file, "utf8").normalize()) }];
}
