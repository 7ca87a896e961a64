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
import { readIgnoreFile } from "./ignore-file.ts";
import type { Layer, WordList } from "./layer.ts";
import { exclusionOf, overriddenIn, preferencesOf } from "./merge-layers.ts";
import { codespellLayers } from "./other-checkers/codespell.ts";
import { cspellLayers } from "./other-checkers/cspell.ts";
import { isCspellName } from "./other-checkers/cspell-config.ts";
import { typosLayers } from "./other-checkers/typos.ts";
import { type Problem, ProjectFiles, type SeenFiles } from "./project-files.ts";
import { type FileChoice, ProjectIndex, projectRootOf } from "./project-index.ts";
import { type Attributes, borrowedKindOf, isDoubtful, toolDataKindOf } from "./provenance.ts";
import { layered, MACHINE_SETTINGS, pickSettings, RESTRICTED_SETTINGS, type Settings } from "./settings.ts";
import { readSettingsFile, settingsLayers } from "./settings-layers.ts";
import { listLayer } from "./word-list.ts";
import { WordSets } from "./word-sets.ts";

const SETTINGS_FILE = "nlmspell.toml";
const WORD_LIST = ".nlmspell-words.txt";
const IGNORE_FILE = ".nlmspell-ignore.jsonl";

/** What applies to one document, or to text without a path in one folder. */
export interface Project extends FileChoice {
  /** Where its languages and words are added, and its findings ignored. These may not exist yet. */
  readonly settingsFile: string;
  readonly wordList: string;
  readonly ignoreFile: string;
  /** Faults in its files, each with the file's name, and the dictionaries that are missing. */
  readonly problems: readonly string[];
  readonly locatedProblems: readonly Problem[];
  /** What the user should hear once, though it is no fault. */
  readonly notices: readonly string[];
  /** The editor's settings to which a project's file gives another value. */
  readonly overridden: readonly { readonly key: string; readonly path: string }[];
  /** The format that the setting `formats` gives a file. */
  formatOf(path: string): Format | undefined;
  /** Those of the project, and of the user. */
  readonly wordLists: readonly WordList[];
  /** What a path's folders count from, in telling whose it is. */
  readonly root: string;
  /** A document without a path has no entries in the ignore file, and no terms of a project. */
  preferencesFor(path: string | undefined): Preferences;
}

export interface ProjectOptions {
  readonly flags: Partial<Settings>;
  readonly editor?: Partial<Settings>;
  /** Leaves out the user's own files, and any above the repository. */
  readonly isStrict?: boolean;
  readonly isUntrusted?: boolean;
  /** The root for a folder in which no project file shows one. */
  rootOf(folder: string): string | undefined;
  /** Told once of each path whose change may change the settings. */
  onConsulted?(path: string): void;
}

/** What some files gave, and what was wrong with them. */
interface Loaded<T = Layer[]> {
  readonly value: T;
  readonly files: ProjectFiles;
}

/** The layers for the documents of one folder. Those of the project override the personal ones, and flags both. */
interface Stack extends Omit<Project, keyof FileChoice | "overridden" | "formatOf" | "wordLists" | "preferencesFor"> {
  readonly digest: number;
  readonly personal: readonly Layer[];
  readonly layers: readonly Layer[];
  readonly flags: readonly Layer[];
  /** Each `node_modules` that Node would look in. */
  readonly packageFolders: readonly string[];
  readonly ignoresFor?: ReturnType<typeof readIgnoreFile>;
}

export function userWordList(): string {
  return join(configFolder(), "words.txt");
}

/** The project files as they are at one moment: each is read once. Paths are absolute. */
export class Projects implements SeenFiles {
  readonly configuration = new Set<string>();
  readonly #options: ProjectOptions;
  readonly #wordSets: WordSets;
  readonly #consulted = new Map<string, boolean>();
  readonly #gitIgnore = new GitIgnore();
  readonly #attributes = new Map<string, GitAttributes>();
  /** By root, and by each folder that was asked about. */
  readonly #indexes: Map<string, ProjectIndex>;
  readonly #indexAt = new Map<string, ProjectIndex | undefined>();
  readonly #updates = new Map<ProjectIndex, Promise<string[]>>();
  readonly #loaded = new Map<string, Loaded<unknown>>();
  readonly #stacks = new Map<string | undefined, Stack>();
  /** The documents to which the same layers apply share their settings and preferences. */
  readonly #merged = new Map<string, { settings: Settings; preferences: Preferences }>();
  readonly #missing = new Map<string, string[]>();
  readonly #layerNumbers = new Map<Layer, number>();

  /** `earlier` hands on what it has read, so that an unchanged list or file is not indexed again. */
  constructor(options: ProjectOptions, earlier?: Projects) {
    this.#options = options;
    this.#wordSets = earlier ? earlier.#wordSets : new WordSets();
    this.#indexes = earlier ? earlier.#indexes : new Map();
  }

  /** For text that has no path, to which no override applies. Without a folder, only the user's own files do. */
  at(folder: string | undefined): Project {
    return this.#project(this.#stackAt(folder), undefined);
  }

  forFile(path: string): Project {
    return this.#project(this.#stackAt(dirname(path)), path);
  }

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

  #project(
    { personal, layers, flags, ignoresFor, packageFolders, ...shared }: Stack,
    document: string | undefined,
  ): Project {
    const applying = (some: readonly Layer[]): Layer[] =>
      some.filter(({ appliesTo }) => !appliesTo || (document !== undefined && appliesTo(document)));
    const top = shared.root;
    const all = [...personal, ...layers, ...flags];
    const { settings, preferences } = this.#merge(applying(personal), applying(layers), applying(flags));
    const formatOf = (path: string): Format | undefined =>
      all.flatMap(({ formats = [] }) => formats).findLast(([matches]) => matches(path))?.[1];
    const ignoredBy = (path: string, isFolder: boolean): string | undefined => {
      if (isFolder) return exclusionOf(all, path, true);
      if (this.isConfiguration(path)) return "is a word list or a checker's settings";
      // Whoever gives a file its format wants it read.
      const kind = toolDataKindOf(basename(path));
      return kind && !formatOf(path) ? `is ${kind}` : exclusionOf(all, path, false);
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
    return {
      ...shared,
      problems: [...shared.problems, ...this.#missingDictionaries(preferences.locales, dictionaryFolders)],
      settings,
      overridden: overriddenIn(this.#options.editor ?? {}, settings, applying(layers)),
      ignoredBy,
      borrowedKindOf: kindOf,
      formatOf,
      wordLists: all.flatMap(({ words }) => words ?? []),
      preferencesFor: (path) => ({
        ...preferences,
        dictionaryFolders,
        ...(path && {
          ...ignoresFor?.(path),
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

  #merge(personal: Layer[], shared: Layer[], flags: Layer[]): { settings: Settings; preferences: Preferences } {
    const layers = [...personal, ...shared, ...flags];
    const key = layers.map((layer) => cached(this.#layerNumbers, layer, () => this.#layerNumbers.size)).join();
    return cached(this.#merged, key, () => {
      const settingsOf = (some: Layer[], isPicked = (_: string): boolean => true): Partial<Settings>[] =>
        some.map(({ settings = {} }) => pickSettings(settings, isPicked));
      const settings = layered([
        ...settingsOf(personal),
        ...settingsOf(shared, (key) => !this.#options.isUntrusted || !RESTRICTED_SETTINGS.includes(key)),
        ...settingsOf(personal, (key) => MACHINE_SETTINGS.includes(key)),
        ...settingsOf(flags),
      ]);
      return { settings, preferences: preferencesOf(settings, layers, this.#wordSets) };
    });
  }

  #stackAt(folder: string | undefined): Stack {
    return cached(this.#stacks, folder, () => {
      const { flags, editor = {}, isStrict, rootOf } = this.#options;
      const repository = folder && repositoryOf(folder);
      const above = folder ? foldersUpFrom(folder) : [];
      const inside = above.filter((one) => !repository || isWithin(repository, one));
      const outside = isStrict ? [] : above.slice(inside.length);
      const probe = new ProjectFiles(this);
      const holding = (name: string): string | undefined =>
        [...inside, ...outside].find((one) => probe.exists(join(one, name)));
      /** From the repository's root down. If the repository has none of a kind, the nearest above it counts. */
      const chain = (read: (files: ProjectFiles, folder: string) => Layer[], kind: string): Loaded[] => {
        const load = (one: string): Loaded => this.#loadIn(one, kind, (files) => read(files, one));
        const own = inside.map(load).filter(hasContent).reverse();
        const nearest = own.length > 0 ? undefined : outside.find((one) => hasContent(load(one)));
        return nearest ? [load(nearest)] : own;
      };

      const [settingsFolder, listFolder, ignoreFolder] = [SETTINGS_FILE, WORD_LIST, IGNORE_FILE].map(holding);
      const top = folder && rootOf(folder);
      const root = settingsFolder ?? listFolder ?? ignoreFolder ?? top ?? folder ?? configFolder();
      const [wordList, ignoreFile] = [join(listFolder ?? root, WORD_LIST), join(ignoreFolder ?? root, IGNORE_FILE)];
      // The user's patterns lie in no project, so they count from its root, and from that of a nested one.
      const roots = [...new Set([top ?? root, root])];
      const personal = [
        this.#load(["user", ...roots], undefined, (files) => (isStrict ? [] : userLayers(files, roots))),
        // The editor's settings may come from a project's .vscode folder.
        this.#load(["editor", ...roots], roots[0], (files) =>
          settingsLayers(files, { settings: editor }, roots, roots[0]),
        ),
      ];
      const shared = [
        ...chain(attributeLayers, "attributes"),
        ...chain(cspellLayers, "cspell"),
        ...chain(typosLayers, "typos"),
        ...chain(codespellLayers, "codespell"),
        ...chain(sharedLayers, SETTINGS_FILE),
      ];
      const digests = [...personal, ...shared].map(({ files }) => files.digest);
      if (listFolder) shared.push(this.#loadIn(listFolder, WORD_LIST, (files) => [listLayer(files, wordList)]));
      const given = this.#load(["flags", ...roots], undefined, (files) =>
        settingsLayers(files, { settings: flags }, roots, "."),
      );
      const ignores = ignoreFolder
        ? this.#loadIn(ignoreFolder, IGNORE_FILE, (files) => readIgnoreFile(files, ignoreFile))
        : undefined;
      const read = [...personal, ...shared, given, ...(ignores ? [ignores] : [])].map(({ files }) => files);
      const locatedProblems = read.flatMap(({ problems }) => problems);
      return {
        root: repository ?? top ?? root,
        digest: hashText(JSON.stringify([digests.filter(Boolean), flags.ignorePaths, editor.ignorePaths])),
        personal: personal.flatMap(({ value }) => value),
        layers: shared.flatMap(({ value }) => value),
        flags: given.value,
        ignoresFor: ignores?.value,
        packageFolders: foldersUpFrom(folder ?? process.cwd()).map((one) => join(one, "node_modules")),
        settingsFile: join(root, SETTINGS_FILE),
        wordList: folder ? wordList : userWordList(),
        ignoreFile,
        locatedProblems,
        problems: locatedProblems.map(({ path, message }) => `${path}: ${message}`),
        notices: [...new Set(read.flatMap(({ notices }) => notices))],
      };
    });
  }

  /** Reads a project's files of one kind, which may refer to any file of that project. */
  #loadIn<T>(folder: string, kind: string, read: (files: ProjectFiles) => T): Loaded<T> {
    const known = this.#loaded.get([kind, folder].join("\0")) as Loaded<T> | undefined;
    return known ?? this.#load([kind, folder], repositoryOf(folder) ?? this.#options.rootOf(folder) ?? folder, read);
  }

  #load<T>(key: string[], boundary: string | undefined, read: (files: ProjectFiles) => T): Loaded<T> {
    return cached(this.#loaded, key.join("\0"), () => {
      const files = new ProjectFiles(this, boundary);
      return { value: read(files), files };
    }) as Loaded<T>;
  }
}

function userLayers(files: ProjectFiles, roots: readonly string[]): Layer[] {
  const source = readSettingsFile(files, join(configFolder(), SETTINGS_FILE));
  return [...(source ? settingsLayers(files, source, roots, configFolder()) : []), listLayer(files, userWordList())];
}

function sharedLayers(files: ProjectFiles, folder: string): Layer[] {
  const source = readSettingsFile(files, join(folder, SETTINGS_FILE));
  return source ? settingsLayers(files, source, [folder], folder) : [];
}

/** Git is asked what they say. They are read here so that a change is noticed, and to spare git where they say nothing. */
function attributeLayers(files: ProjectFiles, folder: string): Layer[] {
  const [shared, own] = [join(folder, ".gitattributes"), join(folder, ".git/info/attributes")];
  const isShared = files.mentions(shared, "linguist-") && files.read(shared, () => true);
  return isShared || files.mentions(own, "linguist-") ? [{ hasAttributes: true }] : [];
}

function hasContent({ value, files }: Loaded): boolean {
  return value.length + files.problems.length + files.notices.length > 0;
}
