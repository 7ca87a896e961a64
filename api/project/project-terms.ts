// A project's own words: those that its other files use often, or define in code or in a manifest.
// The limits count files and bytes and never time, so that the command line and the editor arrive at the same words.
import { closeSync, type Dirent, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { LRUCache } from "lru-cache";
import { increase } from "../../core/helpers/counts.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { foldersUpFrom, isWithin, repositoryOf } from "../files/folders.ts";
import { MANIFEST, OFTEN, termCounter } from "./file-terms.ts";
import { GitIgnore } from "./git-ignore.ts";

const MOST = { folders: 200, files: 300, bytes: 750_000, bytesOfFile: 32_000 };
/** Hidden folders, and those of other people's code. */
const SKIPPED_FOLDER = /^(?:\.|(?:node_modules|vendor|third[-_]party|venv|site-packages)$)/;
/** Besides a repository, these mark the root of a project or of a package within it. */
const ROOT_MARKS = ["nlmspell.toml", "package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

type Uses = ReadonlyMap<string, number>;

/** The files that were read below one root. */
interface Sample {
  readonly byFile: ReadonlyMap<string, Uses>;
  /** The words that all of them together use often. */
  readonly often: Uses;
}

export interface TermSources {
  /** Gives the reason, if any, for which a root's settings leave a path out. */
  exclusionIn(root: string): (path: string, isFolder: boolean) => string | undefined;
  /** Told of each file and folder whose change may change the terms. */
  onRead(path: string): void;
}

/** The terms as they are at one moment: each root is read once. */
export class ProjectTerms {
  readonly #sources: TermSources;
  readonly #gitIgnore = new GitIgnore();
  readonly #roots = new Map<string, string[]>();
  readonly #samples = new Map<string, Sample>();
  /** By path, size and time of change. */
  readonly #counted: LRUCache<string, Uses>;

  /** `earlier` hands on its counts, so that only changed files are read again. */
  constructor(sources: TermSources, earlier?: ProjectTerms) {
    this.#sources = sources;
    this.#counted = earlier ? earlier.#counted : new LRUCache({ max: 10 * MOST.files });
  }

  /** In lower case and sorted. The document itself does not count, since an editor may hold another text for it. */
  for(document: string): string[] {
    const folder = dirname(document);
    const roots = this.#roots.get(folder) ?? rootsOf(folder);
    this.#roots.set(folder, roots);
    const terms = roots.flatMap((root) => {
      const { byFile, often } = this.#samples.get(root) ?? this.#sample(root);
      const own = byFile.get(document);
      return [...often].filter(([word, uses]) => uses - (own?.get(word) ?? 0) >= OFTEN).map(([word]) => word);
    });
    return [...new Set(terms)].sort();
  }

  #sample(root: string): Sample {
    const byFile = new Map<string, Uses>();
    const total = new Map<string, number>();
    const count = termCounter(embeddedLexicon());
    let bytes = 0;
    for (const path of this.#filesBelow(root)) {
      if (bytes >= MOST.bytes) break;
      try {
        const { size, mtimeMs } = statSync(path);
        const key = `${path} ${size} ${mtimeMs}`;
        const uses = this.#counted.get(key) ?? count(basename(path), openingOf(path));
        this.#counted.set(key, uses);
        this.#sources.onRead(path);
        byFile.set(path, uses);
        for (const [word, more] of uses) increase(total, word, more);
        bytes += Math.min(size, MOST.bytesOfFile);
      } catch {
        // A file that cannot be read gives no terms. Its fault is reported if it is checked itself.
      }
    }
    const sample = { byFile, often: new Map([...total].filter(([, uses]) => uses >= OFTEN)) };
    this.#samples.set(root, sample);
    return sample;
  }

  /** Manifests first, and then the files that lie nearest to the root. Links are not followed. */
  #filesBelow(root: string): string[] {
    const [folders, manifests, others]: string[][] = [[root], [], []];
    const ignoredBy = this.#sources.exclusionIn(root);
    for (const folder of folders) {
      if (others.length >= MOST.files) break;
      this.#sources.onRead(folder);
      for (const entry of entriesOf(folder)) {
        const path = join(folder, entry.name);
        const isFolder = entry.isDirectory();
        const list = isFolder ? folders : MANIFEST.test(entry.name) ? manifests : others;
        if (list.length >= (isFolder ? MOST.folders : MOST.files)) continue;
        const isWanted = isFolder
          ? !SKIPPED_FOLDER.test(entry.name) && !existsSync(join(path, ".git"))
          : entry.isFile() && (list === manifests || formatOfFile(entry.name) !== undefined);
        if (isWanted && !this.#gitIgnore.ruleFor(path, isFolder, root) && !ignoredBy(path, isFolder)) list.push(path);
      }
    }
    return [...manifests, ...others];
  }
}

/** The repository, of which only a part may be read, and the nearest package in it. A loose file has neither. */
function rootsOf(folder: string): string[] {
  const repository = repositoryOf(folder);
  const nearest = foldersUpFrom(folder).find(
    (one) => (!repository || isWithin(repository, one)) && ROOT_MARKS.some((name) => existsSync(join(one, name))),
  );
  return [...new Set([repository, nearest])].filter((root) => root !== undefined);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

function openingOf(path: string): string {
  const bytes = Buffer.allocUnsafe(MOST.bytesOfFile);
  const descriptor = openSync(path, "r");
  try {
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
