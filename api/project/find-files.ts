// Which files are checked, of some paths, folders and globs.
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { type Format, formatOfFile, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { HEAD_LENGTH, machineMade } from "../../core/prose/generated.ts";
import { formatOfName } from "../files/document-file.ts";
import { isWithin, repositoryOf, staysWithin } from "../files/folders.ts";
import { fileError, readOpening } from "../files/text-file.ts";
import { GitIgnore } from "./git-ignore.ts";
import { parseGlob } from "./glob.ts";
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
  onSkipped?(path: string, reason: string, isNotable: boolean, borrowedKind?: string): void;
  /** A file of the project's own that has no known format, so that only its name can be checked. */
  onUnread?(file: FoundFile): void;
  onFolder?(path: string): void;
  onError(error: Error): void;
}

type Found = Map<string, FoundFile>;

/** The folders of version control and of dependencies, whose text is not the user's to correct. */
export const FOREIGN_FOLDER = /^(?:\.git|\.hg|\.svn|\.jj|node_modules)$/;
const NO_FORMAT = "no format is known for this name";
/** In bytes. A larger data file is a data set or a dump, which would take long to read for nothing. */
const LARGEST_DATA_FILE = 1_000_000;
const FEW_FILES = 100;

/** Named files, and the files of known formats in named folders and among a glob's matches, each once. */
export function findFiles(paths: readonly string[], projects: Projects, options: FindOptions): FoundFile[] {
  const areFewFiles = paths.length <= FEW_FILES && paths.every((path) => existsSync(path) && statSync(path).isFile());
  const gitIgnore = new GitIgnore(areFewFiles ? paths.map(realPathOfFile) : undefined);
  const found: Found = new Map();
  for (const path of paths) {
    try {
      search(path, projects, gitIgnore, found, options);
    } catch (error) {
      options.onError(fileError(path, error));
    }
  }
  // Settings in one folder may name a word list in another, which the walk had passed by then.
  return [...found.values()].filter(({ path, absolutePath, isNamed, project }) => {
    const reason = projects.isConfiguration(absolutePath) ? project.ignoredBy(absolutePath, false) : undefined;
    if (reason) options.onSkipped?.(path, reason, isNamed);
    return !reason;
  });
}

/** Adds the files below one path to `found`, by their real paths. */
function search(given: string, projects: Projects, gitIgnore: GitIgnore, found: Found, options: FindOptions): void {
  const { language, onSkipped = () => {}, onUnread, onFolder, onError } = options;
  const glob = parseGlob(given);
  const start = glob?.base ?? given;
  const isWalk = statSync(start).isDirectory();
  const realStart = isWalk ? realpathSync(start) : realPathOfFile(start);
  const startFolder = isWalk ? realStart : dirname(realStart);
  /** Outside a repository, `.gitignore` files count from here down. */
  const top = isWithin(realpathSync("."), startFolder) ? realpathSync(".") : startFolder;
  // Whoever names a folder means it, even if git ignores it or the project did not write it.
  const isGitIgnored = isWalk && gitIgnore.ruleFor(realStart, true, top) !== undefined;
  // Attributes belong to files, so a folder goes by a file in it whose own name says nothing.
  const isInner = isWalk && resolve(start) !== projects.at(resolve(start)).root;
  const isBorrowed = isGitIgnored || (isInner && kindOf(join(start, "*"), false) !== undefined);
  /** It tells a folder with nothing that we can read from one that is ignored on purpose. */
  const met = { known: false, unknown: false, ignoredFolders: [] as string[], gitIgnored: false };

  const ignored = reasonToIgnore(resolve(start), realStart, isWalk, false);
  if (ignored) onSkipped(given, ignored, true);
  else if (!isWalk) add(start, true);
  else {
    walk(start, realStart, !glob);
    if (met.known || (met.gitIgnored && !met.unknown) || met.ignoredFolders.some(holdsKnownFormat)) return;
    // A fault in the settings may be why no format was known.
    const [advice = 'the setting "formats" can give one'] = projects.at(resolve(start)).problems;
    throw new Error(`${glob ? "matches" : "holds"} no file of a known format; ${advice}`);
  }

  /** Unless `isWanted`, only the way to a glob's matches is taken. */
  function walk(folder: string, realFolder: string, isWanted: boolean): void {
    onFolder?.(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const [path, real] = [join(folder, entry.name), join(realFolder, entry.name)];
      try {
        const isMatch = isWanted || !!glob?.matches(path);
        if (isMatch || (entry.isDirectory() && glob?.leadsOn(path))) visit(path, entry, real, isMatch);
      } catch (error) {
        onError(fileError(path, error));
      }
    }
  }

  function visit(path: string, entry: Dirent, real: string, isWanted: boolean): void {
    const isLink = entry.isSymbolicLink();
    const target = isLink ? statSync(path, { throwIfNoEntry: false }) : entry;
    const isFolder = target?.isDirectory() ?? false;
    const skip = (reason: string, isNotable = false): void => onSkipped(path, reason, isNotable);
    const reason = FOREIGN_FOLDER.test(entry.name)
      ? "belongs to version control or to dependencies"
      : reasonToIgnore(resolve(path), real, entry.isDirectory(), isWanted);
    if (reason) skip(reason);
    else if (isFolder && skipsBorrowed(path, true)) met.ignoredFolders.push(path);
    else if (isFolder && isLink) skip("is a link to a folder");
    else if (isFolder && existsSync(join(path, ".git")) && repositoryOf(dirname(real)))
      skip("is a repository of its own");
    else if (isFolder) walk(path, real, isWanted);
    else if (!target) skip("is a link that leads nowhere", !entry.name.startsWith("."));
    else if (!target.isFile()) skip("is not an ordinary file");
    else {
      const fault = isLink && faultOfLink(realpathSync(path), repositoryOf(dirname(real)) ?? startFolder);
      if (fault) skip(fault, formatOfFile(path) !== undefined);
      else add(path, false);
    }
  }

  /** A link must not take a walk where it would not go by itself. */
  function faultOfLink(target: string, root: string): string | undefined {
    if (!staysWithin(root, target) || (repositoryOf(target) ?? root) !== root)
      return "is a link that leads out of the project";
    const names = relative(root, target).split(sep);
    const isLeftOut = names.some((name) => FOREIGN_FOLDER.test(name)) || reasonToIgnore(target, target, false, true);
    return isLeftOut ? "is a link to a file that is left out" : undefined;
  }

  function reasonToIgnore(path: string, real: string, isFolder: boolean, isCounted: boolean): string | undefined {
    const project = projects.at(dirname(path));
    const gitRules = isGitIgnored ? undefined : gitIgnore.ignoredBy(real, isFolder, top);
    const reason = gitRules
      ? `ignored by ${gitRules === "git" ? gitRules : relative(".", gitRules)}`
      : project.ignoredBy(path, isFolder);
    if (!reason || !isCounted) return reason;
    if (gitRules) met.gitIgnored = true;
    else if (isFolder) met.ignoredFolders.push(path);
    if (!isFolder && !projects.isConfiguration(path))
      met.known ||= (project.formatOf(path) ?? formatOfFile(path)) !== undefined;
    return reason;
  }

  function kindOf(path: string, isFolder: boolean, readKind?: () => string | undefined): string | undefined {
    return projects.at(dirname(resolve(path))).borrowedKindOf(resolve(path), isFolder, readKind);
  }

  function skipsBorrowed(path: string, isFolder: boolean): boolean {
    const kind = isBorrowed ? undefined : kindOf(path, isFolder, () => machineMade(headOf(path)));
    if (kind) onSkipped(path, `is ${kind}`, false, kind);
    return kind !== undefined;
  }

  function add(path: string, isNamed: boolean): void {
    const absolutePath = resolve(path);
    const project = projects.forFile(absolutePath);
    const chosen = (isNamed || glob?.matches(path) ? language : undefined) ?? project.formatOf(absolutePath);
    const format = chosen ?? formatOfName(path, () => headOf(path), isNamed);
    if (!format && isNamed) throw noFormatError(path);
    // Whoever names a file, or gives it its format, wants it read.
    const isWanted = isNamed || chosen !== undefined;
    if (!format || (!isWanted && format.opensAsKnown?.(headOf(path)) === false)) {
      met.unknown ||= !basename(path).startsWith(".");
      onSkipped(path, format ? "is XML of a kind that we do not know" : NO_FORMAT, false);
      if (!kindOf(path, false)) onUnread?.({ path, absolutePath, isNamed, format: PLAIN_TEXT, project });
      return;
    }
    met.known = true;
    const stats = statSync(path);
    const key = stats.isFile() ? realpathSync(path) : realPathOfFile(path);
    const known = found.get(key);
    if ((known && (known.isNamed || !isNamed)) || (!isWanted && skipsBorrowed(path, false))) return;
    if (!isWanted && format.holds === "data" && stats.size > LARGEST_DATA_FILE)
      onSkipped(path, `is data of more than ${LARGEST_DATA_FILE / 1e6} MB; name it to have it read`, true);
    else found.set(key, { path, absolutePath, isNamed, format, project });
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
