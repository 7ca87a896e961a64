// Which settings, words and ignores apply to a document, given the files above it.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cached } from "../../core/helpers/memo.ts";
import { ENGLISH, languageOf } from "../../core/lexicon/locales.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import type { Preferences } from "../../core/preferences.ts";
import type { Format } from "../../core/prose/formats.ts";
import { findDictionary, systemFolders } from "../../models/hunspell/find-dictionary.ts";
import { describeMissing } from "../../models/hunspell/packages.ts";
import type { Pause } from "../engine/time-slices.ts";
import { configFolder, foldersUpFrom, isInGitFolder, isWithin, repositoryOf, slashedPath } from "../files/folders.ts";
import { GitAttributes } from "./git-attributes.ts";
import { GitIgnore } from "./git-ignore.ts";
import { ignoreLayer } from "./ignore-file.ts";
import type { Layer, WordList } from "./layer.ts";
import { exclusionOf, type Merged, mergeLayers, overriddenIn } from "./merge-layers.ts";
import { codespellLayers } from "./other-checkers/codespell.ts";
import { cspellLayers } from "./other-checkers/cspell.ts";
import { isCspellName } from "./other-checkers/cspell-config.ts";
import { typosLayers } from "./other-checkers/typos.ts";
import { type Problem, ProjectFiles } from "./project-files.ts";
import { ProjectIndex, projectRootOf } from "./project-index.ts";
import { type Attributes, borrowedKindOf, isDoubtful, toolDataKindOf } from "./provenance.ts";
import { MACHINE_SETTINGS, pickSettings, type Settings } from "./settings.ts";
import { SETTINGS_FILE, settingsFileLayers, settingsLayers } from "./settings-layers.ts";
import { listLayer } from "./word-list.ts";

const WORD_LIST = ".nlmspell-words.txt";
const IGNORE_FILE = ".nlmspell-ignore.jsonl";

/** What is the same for all the documents of one folder. */
interface Folder {
  /** What a path's folders count from, in telling whose it is. */
  readonly root: string;
  /** Where its languages and words are added, and its findings ignored. These may not exist yet. */
  readonly settingsFile: string;
  readonly wordList: string;
  readonly ignoreFile: string;
  readonly locatedProblems: readonly Problem[];
  /** What the user should hear once, though it is no fault. */
  readonly notices: readonly string[];
  /** It changes with the settings that leave files out. */
  readonly digest: number;
  /** Those of the project override the personal ones, and flags both. */
  readonly layers: readonly Layer[];
  /** Each `node_modules` that Node would look in. */
  readonly packageFolders: readonly string[];
}

/** What applies to one document, or to text without a path in one folder. */
export interface Project extends Folder {
  readonly settings: Settings;
  /** Faults in its files, each with the file's name, and the dictionaries that are missing. */
  readonly problems: readonly string[];
  /** The editor's settings to which a project's file gives another value. */
  readonly overridden: readonly { readonly key: string; readonly path: string }[];
  /** Those of the project, and of the user. */
  readonly wordLists: readonly WordList[];
  /** The format that the setting `formats` gives a file. */
  formatOf(path: string): Format | undefined;
  /** Why a file or a folder is not to be checked, if so. */
  ignoredBy(path: string, isFolder: boolean): string | undefined;
  /** What a file or a folder is, if it is not the project's own writing. `readKind` tells by its text. */
  borrowedKindOf(path: string, isFolder: boolean, readKind?: () => string | undefined): string | undefined;
  /** A document without a path has no entries in the ignore file, and no terms of a project. */
  preferencesFor(path?: string): Preferences;
}

export interface ProjectOptions {
  readonly flags: Partial<Settings>;
  readonly editor?: Partial<Settings>;
  /** Words to accept beside those of the lists, one on each line. */
  readonly words?: string;
  /** Leaves out the user's own files, and any above the repository. */
  readonly isStrict?: boolean;
  readonly isUntrusted?: boolean;
  /** The root for a folder in which no project file shows one. */
  rootOf?(folder: string): string | undefined;
  /** Told once of each path whose change may change the settings. */
  onConsulted?(path: string): void;
}

/** What some files gave, and what was wrong with them. */
interface Loaded {
  readonly layers: Layer[];
  readonly files: ProjectFiles;
}

export function userWordList(): string {
  return join(configFolder(), "words.txt");
}

/** The project files as they are at one moment: each is read once. Paths are absolute. */
export class Projects {
  /** The real paths of the word lists and the checkers' settings. */
  readonly configuration = new Set<string>();
  readonly #options: ProjectOptions;
  readonly #consulted = new Map<string, boolean>();
  readonly #gitIgnore = new GitIgnore();
  readonly #attributes = new Map<string, GitAttributes>();
  /** By root, and by each folder that was asked about. */
  readonly #indexes: Map<string, ProjectIndex>;
  readonly #indexAt = new Map<string, ProjectIndex | undefined>();
  readonly #updates = new Map<ProjectIndex, Promise<string[]>>();
  readonly #loaded = new Map<string, Loaded>();
  readonly #folders = new Map<string | undefined, Folder>();
  /** The documents to which the same layers apply share their settings and preferences. */
  readonly #merged = new Map<string, Merged>();
  readonly #missing = new Map<string, string[]>();
  readonly #layerNumbers = new Map<Layer, number>();

  /** `earlier` hands on what it has read, so that an unchanged file is not indexed again. */
  constructor(options: ProjectOptions, earlier?: Projects) {
    this.#options = options;
    this.#indexes = earlier ? earlier.#indexes : new Map();
  }

  /** For text that has no path, to which no override applies. Without a folder, only the user's own files do. */
  at(folder: string | undefined): Project {
    return this.#project(folder, undefined);
  }

  forFile(path: string): Project {
    return this.#project(dirname(path), path);
  }

  /** Whether there is a file at a path. */
  consult(path: string): boolean {
    if (!this.#consulted.has(path)) this.#options.onConsulted?.(path);
    return cached(this.#consulted, path, () => existsSync(path));
  }

  /** That of the project which a document belongs to. */
  indexFor(document: string): ProjectIndex | undefined {
    return cached(this.#indexAt, dirname(document), () => {
      const root = projectRootOf(dirname(document));
      return root === undefined ? root : cached(this.#indexes, root, () => new ProjectIndex(root));
    });
  }

  /** Brings it up to this moment, and returns the words whose standing may have changed. */
  async updateIndexFor(document: string, pause: Pause): Promise<string[]> {
    const index = this.indexFor(document);
    return index ? cached(this.#updates, index, () => index.update(this.at(index.root), pause)) : [];
  }

  /** Whether a file is known by its name as a checker's, or has so far been read as a word list or as settings. */
  isConfiguration(path: string): boolean {
    if (isCspellName(basename(path)) || basename(dirname(path)) === ".cspell") return true;
    return existsSync(path) && this.configuration.has(realpathSync(path));
  }

  #project(folder: string | undefined, document: string | undefined): Project {
    const shared = cached(this.#folders, folder, () => this.#readFolder(folder));
    const { root: top, layers, locatedProblems, packageFolders } = shared;
    const applying = layers.filter(({ appliesTo }) => !appliesTo || (document !== undefined && appliesTo(document)));
    const key = applying.map((layer) => cached(this.#layerNumbers, layer, () => this.#layerNumbers.size)).join();
    const { settings, preferences } = cached(this.#merged, key, () => mergeLayers(applying));
    const formatOf = (path: string): Format | undefined =>
      layers.flatMap(({ formats = [] }) => formats).findLast(([matches]) => matches(path))?.[1];
    const ignoredBy = (path: string, isFolder: boolean): string | undefined => {
      if (isFolder) return exclusionOf(layers, path, true);
      if (this.isConfiguration(path)) return "is a word list or a checker's settings";
      // Whoever gives a file its format wants it read.
      const kind = toolDataKindOf(basename(path));
      return kind && !formatOf(path) ? `is ${kind}` : exclusionOf(layers, path, false);
    };
    const attributes = cached(this.#attributes, top, () => new GitAttributes(top));
    const hasAttributes = layers.some((layer) => layer.hasAttributes);
    const attributesOf = (path: string): Attributes | undefined =>
      hasAttributes ? attributes.of(slashedPath(top, path)) : {};
    const kindOf: Project["borrowedKindOf"] = (path, isFolder, readKind) => {
      const name = slashedPath(top, path);
      if (isFolder) {
        const kind = borrowedKindOf(`${name}/`);
        // Without a repository, the root may be a whole home folder, which git would take long to list.
        return kind && (hasAttributes || repositoryOf(top)) && attributes.claimsFileIn(name) ? undefined : kind;
      }
      const own = attributesOf(path);
      return borrowedKindOf(name, own) ?? (own?.generated === false ? undefined : readKind?.());
    };
    const isBorrowed = (path: string): boolean =>
      (!isInGitFolder(path) && this.#gitIgnore.ruleFor(path, false, top) !== undefined) ||
      attributesOf(path) === undefined ||
      kindOf(path, false) !== undefined ||
      (attributesOf(path)?.vendored !== false && isDoubtful(slashedPath(top, path)));
    const dictionaryFolders = [...preferences.dictionaryFolders, ...packageFolders];
    const missing = this.#missingDictionaries(preferences.locales, dictionaryFolders);
    return {
      ...shared,
      problems: [...locatedProblems.map(({ path, message }) => `${path}: ${message}`), ...missing],
      settings,
      overridden: overriddenIn(this.#options.editor ?? {}, applying),
      ignoredBy,
      borrowedKindOf: kindOf,
      formatOf,
      wordLists: layers.flatMap(({ words }) => words ?? []),
      preferencesFor: (path) => ({
        ...preferences,
        dictionaryFolders,
        ...(path && {
          ...layers.find((layer) => layer.ignoresFor)?.ignoresFor?.(path),
          isBorrowed: isBorrowed(path),
          projectWords: this.indexFor(path)?.wordsFor(path),
        }),
      }),
    };
  }

  #missingDictionaries(locales: readonly string[], folders: readonly string[]): string[] {
    const others = locales.filter((locale) => languageOf(locale) !== ENGLISH);
    return others.flatMap((locale) =>
      cached(this.#missing, [locale, ...folders].join("\0"), () => {
        if (findDictionary(locale, folders)) return [];
        // An editor notices when one is installed.
        for (const folder of [...folders, ...systemFolders()]) this.consult(folder);
        return [describeMissing(locale)];
      }),
    );
  }

  #readFolder(folder: string | undefined): Folder {
    const { flags, editor = {}, words, isStrict, isUntrusted, rootOf } = this.#options;
    const repository = folder && repositoryOf(folder);
    const above = folder ? foldersUpFrom(folder) : [];
    const inside = above.filter((one) => !repository || isWithin(repository, one));
    const outside = isStrict ? [] : above.slice(inside.length);
    /** From the repository's root down. If the repository has none of a kind, the nearest above it counts. */
    const chain = (kind: string, read: (files: ProjectFiles, folder: string) => Layer[]): Loaded[] => {
      const load = (one: string): Loaded => this.#loadIn(one, kind, (files) => read(files, one));
      const own = inside.map(load).filter(hasContent).reverse();
      const nearest = own.length > 0 ? undefined : outside.find((one) => hasContent(load(one)));
      return nearest ? [load(nearest)] : own;
    };

    const [settingsFolder, listFolder, ignoreFolder] = [SETTINGS_FILE, WORD_LIST, IGNORE_FILE].map((name) =>
      [...inside, ...outside].find((one) => this.consult(join(one, name))),
    );
    const top = folder && rootOf?.(folder);
    const root = settingsFolder ?? listFolder ?? ignoreFolder ?? top ?? folder ?? configFolder();
    const [wordList, ignoreFile] = [join(listFolder ?? root, WORD_LIST), join(ignoreFolder ?? root, IGNORE_FILE)];
    // The user's patterns lie in no project, so they count from its root, and from that of a nested one.
    const roots = [...new Set([top ?? root, root])];
    const personal = [
      this.#load(["user", ...roots], (files) => (isStrict ? [] : userLayers(files, roots))),
      // The editor's settings may come from a project's .vscode folder.
      this.#load(["editor", ...roots], (files) => settingsLayers(files, editor, roots, roots[0]), roots[0]),
    ];
    const loaded = [
      ...personal,
      ...chain("attributes", attributeLayers),
      ...chain("cspell", cspellLayers),
      ...chain("typos", typosLayers),
      ...chain("codespell", codespellLayers),
      ...chain(SETTINGS_FILE, (files, one) => settingsFileLayers(files, one, [one], isUntrusted)),
    ];
    const digests = loaded.flatMap(({ files }) => files.digest || []);
    if (listFolder) loaded.push(this.#loadIn(listFolder, WORD_LIST, (files) => [listLayer(files, wordList)]));
    loaded.push(this.#load(["machine", ...roots], () => personal.flatMap(({ layers }) => layers.map(machineLayer))));
    loaded.push(this.#load(["flags", ...roots], (files) => settingsLayers(files, flags, roots, ".")));
    if (words) loaded.push(this.#load(["words"], () => [{ words: { text: words, file: "" } }]));
    if (ignoreFolder) loaded.push(this.#loadIn(ignoreFolder, IGNORE_FILE, (files) => [ignoreLayer(files, ignoreFile)]));
    return {
      root: repository ?? top ?? root,
      settingsFile: join(root, SETTINGS_FILE),
      wordList: folder ? wordList : userWordList(),
      ignoreFile,
      locatedProblems: loaded.flatMap(({ files }) => files.problems),
      notices: [...new Set(loaded.flatMap(({ files }) => files.notices))],
      digest: hashText(JSON.stringify([digests, flags.ignorePaths, editor.ignorePaths])),
      layers: loaded.flatMap(({ layers }) => layers),
      packageFolders: foldersUpFrom(folder ?? process.cwd()).map((one) => join(one, "node_modules")),
    };
  }

  /** Reads a project's files of one kind, which may refer to any file of that project. */
  #loadIn(folder: string, kind: string, read: (files: ProjectFiles) => Layer[]): Loaded {
    const known = this.#loaded.get([kind, folder].join("\0"));
    return known ?? this.#load([kind, folder], read, repositoryOf(folder) ?? this.#options.rootOf?.(folder) ?? folder);
  }

  #load(key: string[], read: (files: ProjectFiles) => Layer[], boundary?: string): Loaded {
    return cached(this.#loaded, key.join("\0"), () => {
      const files = new ProjectFiles(this, boundary);
      return { layers: read(files), files };
    });
  }
}

function userLayers(files: ProjectFiles, roots: string[]): Layer[] {
  return [...settingsFileLayers(files, configFolder(), roots), listLayer(files, userWordList())];
}

/** The part of a personal layer that goes before a project's. */
function machineLayer({ appliesTo, settings = {} }: Layer): Layer {
  return { appliesTo, settings: pickSettings(settings, MACHINE_SETTINGS) };
}

/** Git is asked what they say. They are read here so that a change is noticed, and to spare git where they say nothing. */
function attributeLayers(files: ProjectFiles, folder: string): Layer[] {
  const [shared, own] = [join(folder, ".gitattributes"), join(folder, ".git/info/attributes")];
  const isShared = files.mentions(shared, "linguist-") && files.read(shared, () => true);
  return isShared || files.mentions(own, "linguist-") ? [{ hasAttributes: true }] : [];
}

function hasContent({ layers, files }: Loaded): boolean {
  return layers.length + files.problems.length + files.notices.length > 0;
}
