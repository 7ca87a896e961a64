import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore from "ignore";
import { LRUCache } from "lru-cache";
import { parse as parseToml, type TomlError } from "smol-toml";
import { WordSet } from "../../core/lexicon/word-set.ts";
import { anchorKey, parseBanned, type Rules } from "../../core/rules.ts";
import { isFolder } from "../engine/models.ts";
import { configFolder, foldersUpFrom, isWithin, repositoryOf, slashedPath } from "../files/folders.ts";
import { fileError, readTextFile } from "../files/text-file.ts";
import { CSPELL_NAMES, parseCspell } from "./cspell.ts";
import { parseIgnoreFile } from "./ignore-file.ts";
import { layered, machineSettings, type Settings, validSettings } from "./settings.ts";
import { parseWordList } from "./word-list.ts";

const SETTINGS_FILE = "nlmspell.toml";
const WORD_LIST = ".nlmspell-words.txt";
const IGNORE_FILE = ".nlmspell-ignore.jsonl";
const DIALECTS = {
  any: undefined,
  us: "american",
  uk: "british",
  ca: "british",
  au: "british",
  oxford: "british",
} as const;
const MOST_PROBLEMS = 5;

type Parse<T> = (text: string, onProblem: (message: string) => void) => T;

/** What applies to the documents of one folder. */
export interface Project {
  readonly settings: Settings;
  /** Where its words are added and its findings ignored. These may not exist yet. */
  readonly wordList: string;
  readonly ignoreFile: string;
  /** Faults in its files, each with the file's name. */
  readonly problems: readonly string[];
  /** What the user should hear once, though it is no fault. */
  readonly notices: readonly string[];
  /** Whether `ignorePaths` covers a file or a folder. */
  ignores(path: string, isFolder: boolean): boolean;
  /** A document without a path has no entries in the ignore file. */
  rulesFor(path: string | undefined): Rules;
}

export interface ProjectOptions {
  readonly flags: Partial<Settings>;
  readonly editor?: Partial<Settings>;
  /** Leaves out the user's own files, and any above the repository. */
  readonly isStrict?: boolean;
  /** The root for a folder in which no project file shows one. */
  rootOf(folder: string): string | undefined;
}

/** Indexing a long list takes a while, and it seldom changes. */
const wordSets = new LRUCache<string, WordSet>({
  max: 8,
  memoMethod: (words) => new WordSet(words.match(/.+/g) ?? []),
});

export function userWordList(): string {
  return join(configFolder(), "words.txt");
}

/** The project files as they are at one moment: each is read once. */
export class Projects {
  /** Every path at which a file was looked for. */
  readonly consulted = new Map<string, boolean>();
  readonly #options: ProjectOptions;
  readonly #projects = new Map<string | undefined, Project>();
  readonly #parsed = new Map<string, { value: unknown; problems: string[] }>();

  constructor(options: ProjectOptions) {
    this.#options = options;
  }

  /** Without a folder, only the user's own files apply. */
  at(folder: string | undefined): Project {
    const project = this.#projects.get(folder) ?? this.#assemble(folder);
    this.#projects.set(folder, project);
    return project;
  }

  #assemble(folder: string | undefined): Project {
    const { flags, editor = {}, isStrict, rootOf } = this.#options;
    const top = folder && isStrict ? repositoryOf(folder) : undefined;
    const folders = folder ? foldersUpFrom(folder).filter((one) => !top || isWithin(top, one)) : [];
    const nearest = (...names: string[]): string | undefined =>
      folders.flatMap((one) => names.map((name) => join(one, name))).find((path) => this.#exists(path));
    const personalFile = (path: string): string | undefined => (!isStrict && this.#exists(path) ? path : undefined);
    const problems: string[] = [];
    const read = <T>(path: string | undefined, parse: Parse<T>): T | undefined =>
      path ? this.#read(path, parse, problems) : undefined;

    const [settingsFile, wordList, ignoreFile] = [SETTINGS_FILE, WORD_LIST, IGNORE_FILE].map((name) => nearest(name));
    const marker = settingsFile ?? wordList ?? ignoreFile;
    const root = marker ? dirname(marker) : folder ? (rootOf(folder) ?? folder) : configFolder();
    const user = read(personalFile(join(configFolder(), SETTINGS_FILE)), parseSettings) ?? {};
    const shared = read(settingsFile, parseSharedSettings) ?? {};
    const settings = layered([user, editor, shared, machineSettings({ ...user, ...editor }), flags]);

    const cspellFile = nearest(...CSPELL_NAMES);
    const cspell = read(cspellFile, (text) => parseCspell(text, cspellFile as string));
    const lists = [
      personalFile(userWordList()),
      wordList,
      ...(cspell?.lists ?? []).filter((list) => this.#exists(list)),
    ];
    const words = [...lists.flatMap((list) => read(list, parseWordList) ?? []), ...(cspell?.words ?? [])];
    const wordSet = wordSets.memo(words.join("\n"));
    const entries = read(ignoreFile, parseIgnoreFile) ?? [];
    const paths = ignore({ ignorecase: false }).add(
      settings.ignorePaths.map((pattern) => pattern.replace(/^\.\//, "/").normalize()),
    );
    const banned = parseBanned([...(cspell?.banned ?? []), ...settings.bannedWords]);

    return {
      settings,
      wordList: wordList ?? (folder ? join(root, WORD_LIST) : userWordList()),
      ignoreFile: ignoreFile ?? join(root, IGNORE_FILE),
      problems,
      notices: [],
      ignores: (path, asFolder) =>
        path !== root && isWithin(root, path) && paths.ignores(slashedPath(root, path) + (asFolder ? "/" : "")),
      rulesFor(path) {
        const own = path && ignoreFile && slashedPath(dirname(ignoreFile), path);
        const { dialect, sensitivity, latexMacros, latexEnvironments } = settings;
        const ignored = new Set(entries.filter((entry) => entry.path === own).map(anchorKey));
        return {
          words: wordSet,
          dialect: DIALECTS[dialect],
          sensitivity,
          banned,
          ignored,
          latexMacros,
          latexEnvironments,
        };
      },
    };
  }

  #exists(path: string): boolean {
    if (!this.consulted.has(path)) this.consulted.set(path, existsSync(path));
    return this.consulted.get(path) as boolean;
  }

  #read<T>(path: string, parse: Parse<T>, problems: string[]): T | undefined {
    let parsed = this.#parsed.get(path);
    if (!parsed) {
      const own: string[] = [];
      parsed = { value: undefined, problems: own };
      try {
        parsed.value = parse(readTextFile(path).text, (message) => own.push(`${path}: ${message}`));
      } catch (error) {
        own.push(fileError(path, error).message);
      }
      this.#parsed.set(path, parsed);
    }
    problems.push(...parsed.problems.slice(0, MOST_PROBLEMS));
    return parsed.value as T | undefined;
  }
}

/** A project may come from anyone, so it cannot point at files. */
function parseSharedSettings(text: string, onProblem: (message: string) => void): Partial<Settings> {
  const { model, ...others } = parseSettings(text, onProblem);
  if (model === undefined) return others;
  if (!isFolder(model)) return { model, ...others };
  onProblem('the setting "model" needs a name here; a folder can be given only in your own settings or as a flag');
  return others;
}

function parseSettings(text: string, onProblem: (message: string) => void): Partial<Settings> {
  try {
    return validSettings(parseToml(text), onProblem);
  } catch (error) {
    // The parser's own message spreads over several lines.
    const { message, line } = error as TomlError;
    throw new Error(
      `line ${line}, ${JSON.stringify(text.split("\n")[line - 1]?.trim().slice(0, 60))}: ${message.split("\n")[0]}`,
    );
  }
}
