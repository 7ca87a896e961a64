// Which files are checked, of some paths, folders and globs.
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { type Format, formatOfFile, formatOfScript, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { HEAD_LENGTH, machineMade } from "../../core/prose/generated.ts";
import { isWithin, repositoryOf, staysWithin } from "../files/folders.ts";
import { fileError, readOpening } from "../files/text-file.ts";
import { GitIgnore } from "./git-ignore.ts";
import { type Glob, parseGlob } from "./glob.ts";
import type { Project, Projects } from "./projects.ts";

export interface FoundFile {
  /** As it was given, or below a folder that was given. */
  readonly path: string;
  readonly absolutePath: string;
  readonly isNamed: boolean;
  readonly format: Format;
  readonly project: Project;
}

export interface FindOptions {
  /** The format of the files that are named, or that a glob matches. */
  readonly language?: Format;
  /** It is notable if the user would expect the path to be checked. `borrowedKind` says whose it is, if not the project's. */
  onSkipped(path: string, reason: string, isNotable: boolean, borrowedKind?: string): void;
  /** A file of the project's own that has no known format, so that only its name can be checked. */
  onUnread?(file: FoundFile): void;
  onError(error: Error): void;
}

/** The search below one of the given paths. */
interface Walk {
  /** The real path of the repository, or else of the given folder. No link may lead out of it. */
  readonly root: string;
  /** Outside a repository, `.gitignore` files count from here down. */
  readonly top: string;
  readonly isInRepository: boolean;
  readonly glob?: Glob;
  /** Whoever names a folder means it, even if git ignores it or the project did not write it. */
  readonly isGitIgnored?: boolean;
  readonly isBorrowed?: boolean;
  /** What was met. It tells a folder with nothing that we can read from one that is ignored on purpose. */
  readonly met: { known: boolean; unknown: boolean; ignoredFolders: string[]; gitIgnored: boolean };
}

/** The folders of version control and of dependencies, whose text is not the user's to correct. */
export const FOREIGN_FOLDER = /^(?:\.git|\.hg|\.svn|\.jj|node_modules)$/;
const NO_FORMAT = "no format is known for this name";
/** In bytes. A larger data file is a data set or a dump, which would take long to read for nothing. */
const LARGEST_DATA_FILE = 1_000_000;
const FEW_FILES = 100;

/** Named files, and the files of known formats in named folders and among a glob's matches, each once. */
export function findFiles(paths: readonly string[], projects: Projects, options: FindOptions): FoundFile[] {
  const areFewFiles = paths.length <= FEW_FILES && paths.every((path) => existsSync(path) && statSync(path).isFile());
  const finder = new FileFinder(projects, options, new GitIgnore(areFewFiles ? paths.map(realPathOfFile) : undefined));
  for (const path of paths) {
    try {
      finder.search(path);
    } catch (error) {
      options.onError(fileError(path, error));
    }
  }
  // Settings in one folder may name a word list in another, which the walk had passed by then.
  return [...finder.found.values()].filter(({ path, absolutePath, isNamed, project }) => {
    const reason = projects.isConfiguration(absolutePath) ? project.ignoredBy(absolutePath, false) : undefined;
    if (reason) options.onSkipped(path, reason, isNamed);
    return !reason;
  });
}

class FileFinder {
  /** By real path. */
  readonly found = new Map<string, FoundFile>();
  readonly #projects: Projects;
  readonly #options: FindOptions;
  readonly #gitIgnore: GitIgnore;

  constructor(projects: Projects, options: FindOptions, gitIgnore: GitIgnore) {
    this.#gitIgnore = gitIgnore;
    this.#projects = projects;
    this.#options = options;
  }

  search(given: string): void {
    const glob = parseGlob(given);
    const path = glob?.base ?? given;
    const isFolder = statSync(path).isDirectory();
    const real = isFolder ? realpathSync(path) : realPathOfFile(path);
    const folder = isFolder ? real : dirname(real);
    const [repository, current] = [repositoryOf(folder), realpathSync(".")];
    const met = { known: false, unknown: false, ignoredFolders: [], gitIgnored: false };
    const top = isWithin(current, folder) ? current : folder;
    const isGitIgnored = isFolder && this.#gitIgnore.ruleFor(real, true, top) !== undefined;
    // Attributes belong to files, so a folder goes by a file in it whose own name says nothing.
    const isInner = isFolder && resolve(path) !== this.#projects.at(resolve(path)).root;
    const isBorrowed = isGitIgnored || (isInner && this.#kindOf(join(path, "*"), false) !== undefined);
    const walk = {
      root: repository ?? folder,
      top,
      isInRepository: repository !== undefined,
      glob,
      met,
      isGitIgnored,
      isBorrowed,
    };
    const reason = this.#reasonToIgnore(resolve(path), real, isFolder, walk, false);
    if (reason) this.#options.onSkipped(given, reason, true);
    else if (!isFolder) this.#add(path, real, true, walk);
    else {
      this.#walk(path, real, walk, !glob);
      if (met.known || (met.gitIgnored && !met.unknown) || met.ignoredFolders.some(holdsKnownFormat)) return;
      // A fault in the settings may be why no format was known.
      const [advice = 'the setting "formats" can give one'] = this.#projects.at(resolve(path)).problems;
      throw new Error(`${glob ? "matches" : "holds"} no file of a known format; ${advice}`);
    }
  }

  /** Unless `isWanted`, only the way to a glob's matches is taken. */
  #walk(folder: string, realFolder: string, walk: Walk, isWanted: boolean): void {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      try {
        const isMatch = isWanted || !!walk.glob?.matches(path);
        if (isMatch || (entry.isDirectory() && walk.glob?.leadsOn(path)))
          this.#visit(path, entry, join(realFolder, entry.name), walk, isMatch);
      } catch (error) {
        this.#options.onError(fileError(path, error));
      }
    }
  }

  #visit(path: string, entry: Dirent, real: string, walk: Walk, isWanted: boolean): void {
    const isLink = entry.isSymbolicLink();
    const target = isLink ? statSync(path, { throwIfNoEntry: false }) : entry;
    const isFolder = target?.isDirectory() ?? false;
    const skip = (reason: string, isNotable = false): void => this.#options.onSkipped(path, reason, isNotable);
    const reason = FOREIGN_FOLDER.test(basename(path))
      ? "belongs to version control or to dependencies"
      : this.#reasonToIgnore(resolve(path), real, entry.isDirectory(), walk, isWanted);
    if (reason) skip(reason);
    else if (isFolder && this.#skipsBorrowed(path, true, walk)) walk.met.ignoredFolders.push(path);
    else if (isFolder && isLink) skip("is a link to a folder");
    else if (isFolder && walk.isInRepository && existsSync(join(path, ".git"))) skip("is a repository of its own");
    else if (isFolder)
      this.#walk(
        path,
        real,
        existsSync(join(path, ".git")) ? { ...walk, root: real, isInRepository: true } : walk,
        isWanted,
      );
    else if (!target) skip("is a link that leads nowhere", !entry.name.startsWith("."));
    else if (!target.isFile()) skip("is not an ordinary file");
    else {
      const fault = isLink ? this.#faultOfLink(realpathSync(path), walk) : undefined;
      if (fault) skip(fault, formatOfFile(path) !== undefined);
      else this.#add(path, real, false, walk);
    }
  }

  /** A link must not take a walk where it would not go by itself. */
  #faultOfLink(target: string, walk: Walk): string | undefined {
    const isBorrowed = relative(walk.root, target)
      .split(sep)
      .some((name) => FOREIGN_FOLDER.test(name));
    if (!staysWithin(walk.root, target) || (repositoryOf(target) ?? walk.root) !== walk.root)
      return "is a link that leads out of the project";
    return isBorrowed || this.#reasonToIgnore(target, target, false, walk, true)
      ? "is a link to a file that is left out"
      : undefined;
  }

  #reasonToIgnore(
    path: string,
    real: string,
    isFolder: boolean,
    { top, met, isGitIgnored }: Walk,
    isCounted: boolean,
  ): string | undefined {
    const project = this.#projects.at(dirname(path));
    const gitRules = isGitIgnored ? undefined : this.#gitIgnore.ignoredBy(real, isFolder, top);
    const reason = gitRules
      ? `ignored by ${gitRules === "git" ? gitRules : relative(".", gitRules)}`
      : project.ignoredBy(path, isFolder);
    if (!reason || !isCounted) return reason;
    if (gitRules) met.gitIgnored = true;
    else if (isFolder) met.ignoredFolders.push(path);
    if (!isFolder && !this.#projects.isConfiguration(path))
      met.known ||= (project.formatOf(path) ?? formatOfFile(path)) !== undefined;
    return reason;
  }

  #kindOf(path: string, isFolder: boolean, readKind?: () => string | undefined): string | undefined {
    return this.#projects.at(dirname(resolve(path))).borrowedKindOf(resolve(path), isFolder, readKind);
  }

  #skipsBorrowed(path: string, isFolder: boolean, { isBorrowed }: Walk): boolean {
    const kind = isBorrowed ? undefined : this.#kindOf(path, isFolder, () => machineMade(headOf(path)));
    if (kind) this.#options.onSkipped(path, `is ${kind}`, false, kind);
    return kind !== undefined;
  }

  #add(path: string, real: string, isNamed: boolean, walk: Walk): void {
    const { glob, met } = walk;
    const absolutePath = resolve(path);
    const project = this.#projects.forFile(absolutePath);
    const chosen =
      (isNamed || glob?.matches(path) ? this.#options.language : undefined) ?? project.formatOf(absolutePath);
    const format = chosen ?? formatOfFile(path) ?? formatOfBareName(path, isNamed);
    if (!format && isNamed) throw noFormatError(path);
    if (!format || (!isNamed && !chosen && format.opensAsKnown?.(headOf(path)) === false)) {
      met.unknown ||= !basename(path).startsWith(".");
      this.#options.onSkipped(path, format ? "is XML of a kind that we do not know" : NO_FORMAT, false);
      if (!this.#kindOf(path, false))
        this.#options.onUnread?.({ path, absolutePath, isNamed, format: PLAIN_TEXT, project });
      return;
    }
    const key = statSync(path).isFile() ? realpathSync(path) : real;
    met.known = true;
    const known = this.found.get(key);
    if (known && (known.isNamed || !isNamed)) return;
    // Whoever names a file, or gives it its format, wants it read.
    const isWanted = isNamed || chosen !== undefined;
    if (!isWanted && this.#skipsBorrowed(path, false, walk)) return;
    if (!isWanted && format.holds === "data" && statSync(path).size > LARGEST_DATA_FILE)
      this.#options.onSkipped(
        path,
        `is data of more than ${LARGEST_DATA_FILE / 1e6} MB; name it to have it read`,
        true,
      );
    else this.found.set(key, { path, absolutePath, isNamed, format, project });
  }
}

export function noFormatError(path: string): Error {
  const file = `'${path.replaceAll("'", "'\\''")}'`;
  const command = {
    ".pdf": `pdftotext ${file} - | nlmspell check -`,
    ".rtf": `pandoc ${file} --to plain | nlmspell check -`,
    ".doc": `soffice --cat ${file} | nlmspell check -`,
  }[extname(path).toLowerCase()];
  return new Error(
    command ? `its format is not read; check its text with: ${command}` : `${NO_FORMAT}; give one with --language`,
  );
}

function holdsKnownFormat(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) =>
    entry.isDirectory() ? holdsKnownFormat(join(folder, entry.name)) : formatOfFile(entry.name),
  );
}

/** A file without an extension is a script if its first line says so, and else plain text if it was named. */
function formatOfBareName(path: string, isNamed: boolean): Format | undefined {
  if (extname(path) !== "") return undefined;
  return formatOfScript(headOf(path)) ?? (isNamed ? PLAIN_TEXT : undefined);
}

function headOf(path: string): string {
  return readOpening(path, HEAD_LENGTH);
}

/** A link keeps its own name. */
function realPathOfFile(path: string): string {
  return join(realpathSync(dirname(path)), basename(path));
}

/** Why text that is given with a path is not checked, as a file at that path would not be. The file need not exist. */
export function reasonToSkip(path: string, project: Project): string | undefined {
  const isGitIgnored = new GitIgnore([path]).ignoredBy(path, false, process.cwd());
  return isGitIgnored ? "ignored by git" : project.ignoredBy(path, false);
}
