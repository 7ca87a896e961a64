// Which files are checked, of some paths, folders and globs.
import { closeSync, type Dirent, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { type Format, formatOfFile, formatOfScript, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { isWithin, repositoryOf, staysWithin } from "../files/folders.ts";
import { fileError } from "../files/text-file.ts";
import { isToolData, LARGEST_DATA_FILE, reasonToSkip } from "./generated-files.ts";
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
  /** It is notable if the user would expect the path to be checked. */
  onSkipped(path: string, reason: string, isNotable: boolean): void;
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
  /** What was met. It tells a folder with nothing that we can read from one that is ignored on purpose. */
  readonly met: { known: boolean; unknown: boolean; ignoredFolders: string[]; gitIgnored: boolean };
}

/** The folders of version control and of dependencies, whose text is not the user's to correct. */
const FOREIGN_FOLDER = /^(?:\.git|\.hg|\.svn|\.jj|node_modules)$/;
const NO_FORMAT = "no format is known for this name";
const OPENING_BYTES = 16_384;

/** Named files, and the files of known formats in named folders and among a glob's matches, each once. */
export function findFiles(paths: readonly string[], projects: Projects, options: FindOptions): FoundFile[] {
  const finder = new FileFinder(projects, options);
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
  readonly #gitIgnore = new GitIgnore();

  constructor(projects: Projects, options: FindOptions) {
    this.#projects = projects;
    this.#options = options;
  }

  search(given: string): void {
    const glob = parseGlob(given);
    const path = glob?.base ?? given;
    const isFolder = statSync(path).isDirectory();
    const real = isFolder ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
    const folder = isFolder ? real : dirname(real);
    const [repository, current] = [repositoryOf(folder), realpathSync(".")];
    const met = { known: false, unknown: false, ignoredFolders: [], gitIgnored: false };
    const top = isWithin(current, folder) ? current : folder;
    const walk = { root: repository ?? folder, top, isInRepository: repository !== undefined, glob, met };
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
    const isForeign = relative(walk.root, target)
      .split(sep)
      .some((name) => FOREIGN_FOLDER.test(name));
    if (!staysWithin(walk.root, target) || (repositoryOf(target) ?? walk.root) !== walk.root)
      return "is a link that leads out of the project";
    return isForeign || this.#reasonToIgnore(target, target, false, walk, true)
      ? "is a link to a file that is left out"
      : undefined;
  }

  #reasonToIgnore(
    path: string,
    real: string,
    isFolder: boolean,
    { top, met }: Walk,
    isCounted: boolean,
  ): string | undefined {
    const project = this.#projects.at(dirname(path));
    const gitRules = this.#gitIgnore.ignoredBy(real, isFolder, top);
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

  #add(path: string, real: string, isNamed: boolean, { root, glob, met }: Walk): void {
    const absolutePath = resolve(path);
    const project = this.#projects.forFile(absolutePath);
    const chosen =
      (isNamed || glob?.matches(path) ? this.#options.language : undefined) ?? project.formatOf(absolutePath);
    const format = chosen ?? formatOfFile(path) ?? formatOfBareName(path, isNamed);
    if (!format && isNamed) throw new Error(`${NO_FORMAT}; give one with --language`);
    if (!format) {
      met.unknown ||= !basename(path).startsWith(".");
      this.#options.onSkipped(path, NO_FORMAT, false);
      return;
    }
    const key = statSync(path).isFile() ? realpathSync(path) : real;
    met.known = true;
    if (this.found.has(key)) return;
    // Whoever gives a file its format wants it read.
    const isData = !chosen && format.holds === "data";
    const reason = !chosen && format.holds ? reasonToSkip(basename(path), openingOf(path)) : undefined;
    const skip = (why: string, isNotable: boolean): void => this.#options.onSkipped(path, why, isNotable);
    if (isData && isToolData(relative(root, real))) skip("is a lock file, test data or a checker's settings", isNamed);
    else if (reason) skip(reason, true);
    else if (isData && !isNamed && statSync(path).size > LARGEST_DATA_FILE)
      skip(`is data of more than ${LARGEST_DATA_FILE / 1e6} MB; name it to have it read`, true);
    else this.found.set(key, { path, absolutePath, isNamed, format, project });
  }
}

function holdsKnownFormat(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) =>
    entry.isDirectory() ? holdsKnownFormat(join(folder, entry.name)) : formatOfFile(entry.name),
  );
}

/** A file without an extension is a script if its first line says so, and else plain text if it was named. */
function formatOfBareName(path: string, isNamed: boolean): Format | undefined {
  if (extname(path) !== "") return undefined;
  return formatOfScript(openingOf(path)) ?? (isNamed ? PLAIN_TEXT : undefined);
}

/** Only its ASCII is of use, which reads the same in any encoding once byte order marks and UTF-16's zeros are gone. */
function openingOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const opening = Buffer.alloc(OPENING_BYTES);
  const descriptor = openSync(path, "r");
  try {
    return opening.toString("latin1", 0, readSync(descriptor, opening)).replace(/^[\x80-\xff]+|\0/g, "");
  } finally {
    closeSync(descriptor);
  }
}
