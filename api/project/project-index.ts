// The words of all of a project's files. The limits count files and bytes and never time, so that the command line and
// the editor arrive at the same words.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { hashText } from "../../core/lexicon/word-table.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { machineMade } from "../../core/prose/generated.ts";
import { createWordReader, OFTEN } from "../../core/vocabulary/file-words.ts";
import { ProjectWords } from "../../core/vocabulary/project-words.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { cacheFolder } from "../../models/storage/cache.ts";
import type { Pause } from "../engine/time-slices.ts";
import { cacheName, readCacheFile, writeCacheFile } from "../files/cache-file.ts";
import { foldersUpFrom, repositoryOf, slashedPath } from "../files/folders.ts";
import { gitFiles } from "../files/git.ts";
import { readOpening } from "../files/text-file.ts";
import { GitIgnore } from "./git-ignore.ts";
import type { Project } from "./projects.ts";
import { WordCounts } from "./word-counts.ts";

/** Beyond these it takes a sample. Without git, the root may be a whole home folder. */
const MOST = { files: 100_000, filesWithoutGit: 2000, bytesOfFile: 128_000 };
/** Fewer changed files are read again sooner than the counts are written. */
const CHANGES_WORTH_STORING = 50;
const STORE_BYTES = 500_000_000;
/** After an update that was slower than this, the next is due only when this many times as long has passed. */
const UPDATES = { slowMs: 100, restFactor: 20, longestRestMs: 60_000 };
/** Where there is no repository, these mark a project's root. */
const ROOT_MARKS = ["nlmspell.toml", "package.json", "Cargo.toml", "pyproject.toml", "go.mod"];
const MANIFEST = /^(?:go\.mod|requirements[\w-]*\.txt|setup\.cfg|pom\.xml)$/;
/** The entry whose stamp is that of the settings, which decide what is left out. */
const SETTINGS = "";

/** A loose file has none. */
export function projectRootOf(folder: string): string | undefined {
  const isMarked = (one: string): boolean => ROOT_MARKS.some((name) => existsSync(join(one, name)));
  return repositoryOf(folder) ?? foldersUpFrom(folder).find(isMarked);
}

/** The paths of a project's files from its root, with forward slashes. */
export function listFiles(root: string, mostWithoutGit = MOST.filesWithoutGit): Promise<string[]> {
  return gitFiles(root).catch(() => walk(root, mostWithoutGit));
}

export class ProjectIndex {
  readonly root: string;
  /** Whether it has been brought up to date at least once. */
  isReady = false;
  readonly #readWords = createWordReader(embeddedLexicon());
  #counts?: WordCounts;
  #updating: Promise<unknown> = Promise.resolve();
  #dueAt = 0;

  constructor(root: string) {
    this.root = root;
  }

  /** Whether a program that keeps asking should look for changes again. */
  get isDue(): boolean {
    return performance.now() >= this.#dueAt;
  }

  /** The document itself does not count, since an editor may hold another text for it. */
  wordsFor(document: string): ProjectWords {
    const path = slashedPath(this.root, document);
    return new ProjectWords((key) => this.#counts?.filesWith(key, path) ?? 0, embeddedLexicon());
  }

  /** Reads the files that have changed, of all or of some, and returns the words whose standing may have changed. */
  update(project: Project, pause: Pause, only?: readonly string[]): Promise<string[]> {
    const updated = this.#updating.then(() => this.#update(project, pause, only));
    this.#updating = updated.catch(() => {});
    return updated;
  }

  async #update(project: Project, pause: Pause, only?: readonly string[]): Promise<string[]> {
    const began = performance.now();
    const store = project.settings.cache ? join(cacheFolder(), "projects", cacheName(this.root)) : undefined;
    const listing = only?.map((path) => slashedPath(this.root, path)) ?? listFiles(this.root).then(sample);
    const counts = this.#counts ?? new WordCounts(store ? readCacheFile(store) : undefined);
    const paths = await listing;
    const areSettingsNew = !only && counts.fileAt(SETTINGS)?.stamp !== project.digest;
    const [gitIgnore, changed] = [new GitIgnore(), new Set<number>()];
    const isLeftOut = (path: string): boolean =>
      Boolean(project.ignoredBy(path, false) ?? project.borrowedKindOf(path, false)) ||
      // What git has listed it does not ignore.
      ((only !== undefined || !repositoryOf(this.root)) && gitIgnore.ruleFor(path, false, this.root) !== undefined);
    const set = (name: string, stamp: number, words?: Iterable<string>): void => {
      const numbers = counts.set(name, stamp, words);
      for (const number of this.isReady ? numbers : []) changed.add(number);
    };
    for (const [index, name] of paths.entries()) {
      if (index % 100 === 0) await pause();
      const [path, known] = [`${this.root}/${name}`, counts.fileAt(name)];
      const stamp = stampOf(path);
      if (known?.stamp === stamp && !areSettingsNew) continue;
      if (stamp === 0 || !isIndexed(name) || isLeftOut(join(path))) set(name, stamp, []);
      else if (known?.stamp !== stamp || known.numbers.length === 0) set(name, stamp, this.#wordsIn(path));
      await pause();
    }
    if (areSettingsNew) set(SETTINGS, project.digest, []);
    if (!only && counts.fileCount > paths.length + 1) {
      const listed = new Set([SETTINGS, ...paths]);
      for (const name of counts.paths) if (!listed.has(name)) set(name, 0);
    }
    const isWorthStoring = counts.changed.size >= CHANGES_WORTH_STORING || (areSettingsNew && paths.length > 1000);
    this.#counts = store && !only && isWorthStoring ? save(counts, store) : counts;
    const took = performance.now() - began;
    const rest = took < UPDATES.slowMs ? 0 : Math.min(UPDATES.longestRestMs, UPDATES.restFactor * took);
    if (!only) [this.isReady, this.#dueAt] = [true, performance.now() + rest];
    const keys = changed.size > 0 ? counts.wordsOf(changed) : [];
    return keys.filter((key) => !only || counts.filesWith(key) <= OFTEN + 1).map((key) => key.replace("=", ""));
  }

  /** A file that cannot be read gives no words. Its fault is reported if it is checked itself. */
  #wordsIn(path: string): Iterable<string> {
    try {
      const text = readOpening(path, MOST.bytesOfFile);
      const isCode = formatOfFile(path)?.holds !== undefined || MANIFEST.test(basename(path));
      return machineMade(text) ? [] : this.#readWords(text, isCode);
    } catch {
      return [];
    }
  }
}

/** A catalogue's translations are words of other languages. */
function isIndexed(name: string): boolean {
  const format = formatOfFile(name);
  return format ? !format.isArchive && !/\.(?:po|xlf|xliff)$/.test(name) : MANIFEST.test(basename(name));
}

function sample(paths: string[]): string[] {
  const distinct = paths.filter((path, index) => path !== paths[index - 1]);
  return distinct.length <= MOST.files
    ? distinct
    : distinct.filter((path) => hashText(path) % distinct.length < MOST.files);
}

/** The files that lie nearest to the root. */
function walk(root: string, most: number): string[] {
  const [folders, files] = [[""], [] as string[]];
  for (const folder of folders) {
    if (files.length + folders.length >= most) break;
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (entry.isFile()) files.push(folder + entry.name);
        else if (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name))
          folders.push(`${folder}${entry.name}/`);
      }
    } catch {}
  }
  return files;
}

/** 0 for all but ordinary files, since a link may lead out of the project. */
function stampOf(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isFile() ? (Math.imul(stats.size, 0x9e3779b1) + 1000 * (stats.mtimeMs + stats.ctimeMs)) >>> 0 : 0;
  } catch {
    return 0;
  }
}

function save(counts: WordCounts, store: string): WordCounts {
  const bytes = counts.toBytes();
  writeCacheFile(store, bytes, STORE_BYTES);
  return new WordCounts(bytes);
}
