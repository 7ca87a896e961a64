// What a project has told cspell.
import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GlobMatcher } from "cspell-glob";
import { formatOfFile, formatOfLanguage } from "../../../core/prose/formats.ts";
import { foldersUpFrom } from "../../files/folders.ts";
import type { Layer, PathTest } from "../layer.ts";
import type { ProjectFiles } from "../project-files.ts";
import { listedText } from "../word-list.ts";
import {
  type CspellConfig,
  type CspellSection,
  type CspellWords,
  cspellFilesIn,
  parseCspell,
} from "./cspell-config.ts";

type ConfigFile = CspellConfig & { readonly file: string };

/** A file's top level, an override, or the settings for some formats. */
interface Section extends CspellSection {
  readonly file: string;
  readonly appliesTo?: PathTest;
}

/** The layers of the settings that lie in a folder, and of those that they import. */
export function cspellLayers(files: ProjectFiles, folder: string): Layer[] {
  const visited = new Set<string>();
  const configs = cspellFilesIn(files, folder).flatMap((file) => withImports(files, file, folder, visited));
  const sections = configs.flatMap((config) => sectionsOf(config, folder));
  return [
    ...configs.map((one) => ({
      exclusion: { covers: matching(one.ignorePaths, one, folder), by: basename(one.file) },
    })),
    ...sections.flatMap((section) => [
      ownLayer(files, section, sections),
      ...dictionaryLayers(files, section, sections, folder),
    ]),
  ];
}

function withImports(files: ProjectFiles, file: string, folder: string, visited: Set<string>): ConfigFile[] {
  if (visited.has(realpathSync(file))) return [];
  visited.add(realpathSync(file));
  if (/\.[cm]?[jt]s$/.test(file)) {
    files.notices.push(`${file}: a JavaScript configuration is never run, so its words and settings do not apply`);
    return [];
  }
  const config = files.read(file, (text) => parseCspell(text, file));
  if (!config) return [];
  const imported = config.import.flatMap((reference) => {
    const found = locate(files, reference, file, folder);
    return found ? withImports(files, found, folder, visited) : [];
  });
  return [...imported, { ...config, file }];
}

/** The file that a reference names: a path from the referring file, or a file of an installed package. */
function locate(files: ProjectFiles, reference: string, file: string, folder: string): string | undefined {
  const path = fromVariable(reference, folder);
  const bases = [dirname(file), ...(basename(file) === "settings.json" ? [folder] : [])];
  const packages = foldersUpFrom(dirname(file)).map((one) => join(one, "node_modules"));
  const found = [...bases, ...packages]
    .flatMap((base) => [resolve(base, path, "cspell-ext.json"), resolve(base, path)])
    .find((candidate) => files.has(candidate) && statSync(candidate).isFile());
  if (!found) files.noteUnread(file, reference);
  return found;
}

function fromVariable(path: string, folder: string): string {
  return path.replace(/^\$\{(?:workspace[^}]*|cwd)\}/, () => folder);
}

function sectionsOf(config: ConfigFile, folder: string): Section[] {
  const { file } = config;
  const overrides = config.overrides.map((own) => ({ ...own, appliesTo: matching(own.filename, config, folder) }));
  return [{ ...config, appliesTo: undefined }, ...overrides].flatMap((outer) => [
    { ...outer, file },
    ...outer.languageSettings.map((inner) => ({
      ...inner,
      file,
      appliesTo: (path: string) => isInLanguages(path, inner.languageId) && (outer.appliesTo?.(path) ?? true),
    })),
  ]);
}

function isInLanguages(path: string, languageIds: readonly string[]): boolean {
  const ids = languageIds.flatMap((list) => list.split(/[\s,]+/));
  const format = formatOfFile(path);
  return ids.length === 0 || ids.some((id) => id === "*" || (format && formatOfLanguage(id) === format));
}

function matching(globs: CspellConfig["ignorePaths"], { file, globRoot }: ConfigFile, folder: string): PathTest {
  const own = dirname(file).replace(/[\\/]\.(?:vscode|config)$/, "");
  const patterns = globs.map((entry) => {
    const { glob, root = globRoot } = typeof entry === "string" ? { glob: entry } : entry;
    // cspell tries a glob that begins with ** on the absolute path. The folders above the project must not count.
    const isGlobal = /^!*\*\*|^\$\{/.test(glob);
    return {
      glob: glob.replace(/^\$\{[^}]*\}/, ""),
      root: isGlobal ? folder : resolve(own, fromVariable(root, folder)),
      isGlobalPattern: false,
    };
  });
  const matcher = new GlobMatcher(patterns, { root: folder });
  // Unlike git, cspell lets a negation take back a file in an excluded folder.
  const hasNegation = patterns.some(({ glob }) => glob.startsWith("!"));
  return (path, isFolder) => patterns.length > 0 && !(isFolder && hasNegation) && matcher.match(path);
}

function ownLayer(files: ProjectFiles, section: Section, all: readonly Section[]): Layer {
  const { file, appliesTo, enabled, ignoreRegExpList } = section;
  const named = all.flatMap(({ patterns }) => patterns);
  /** A pattern may name others, but not itself. */
  const resolved = (entry: string, seen: readonly string[]): string[] => {
    const found = named.findLast(({ name }) => name.toLowerCase() === entry.toLowerCase());
    if (!found) return [entry];
    return seen.includes(found.name) ? [] : found.pattern.flatMap((inner) => resolved(inner, [...seen, found.name]));
  };
  const sources = ignoreRegExpList
    .flatMap((entry) => resolved(entry, []))
    .map((pattern) => {
      // Only a pattern without slashes gets cspell's default flags.
      const [, body = pattern.trim(), flags = "im"] = /^\s*\/(.*)\/([gimsuxy]*)\s*$/s.exec(pattern) ?? [];
      return `(?u${flags.replace(/[guy]/g, "")})${body}`;
    });
  const covers: PathTest = (path, isFolder) => !isFolder && !enabled && (appliesTo?.(path) ?? false);
  return {
    ...wordLayer(section, file),
    appliesTo,
    patterns: files.validPatterns(file, sources),
    exclusion: { covers, by: basename(file) },
  };
}

/** A dictionary applies where `dictionaries` names it. One that is named nowhere applies where it is defined. */
function dictionaryLayers(files: ProjectFiles, section: Section, all: readonly Section[], folder: string): Layer[] {
  return section.dictionaryDefinitions.flatMap((definition) => {
    const naming = (name: string): Section[] => all.filter(({ dictionaries }) => dictionaries.includes(name));
    const [named, against] = [naming(definition.name), naming(`!${definition.name}`)];
    const users = named.length > 0 ? named : [section];
    const holds = (sections: Section[], path: string): boolean => sections.some((one) => one.appliesTo?.(path) ?? true);
    const isForAll = against.length === 0 && users.some((one) => !one.appliesTo);
    const appliesTo = isForAll ? undefined : (path: string): boolean => holds(users, path) && !holds(against, path);
    const words = definition.path === undefined ? [] : readDictionary(files, definition.path, section.file, folder);
    const file = definition.path ? resolve(folder, definition.path) : section.file;
    return { ...wordLayer({ ...definition, words: definition.words.concat(words) }, file), appliesTo };
  });
}

function readDictionary(files: ProjectFiles, reference: string, file: string, folder: string): string[] {
  const isCompiled = /\.(?:b?trie|gz)$/.test(reference);
  if (isCompiled) files.noteUnread(file, reference, "is a compiled dictionary");
  const path = isCompiled ? undefined : locate(files, reference, file, folder);
  return (path ? files.read(path, (text) => listedText(text, path).split(/[\r\n]+/)) : undefined) ?? [];
}

/** `!` turns an entry round: it forbids a listed word, and permits a flagged one. */
function wordLayer({ words, userWords, ignoreWords, flagWords }: CspellWords, file: string): Layer {
  const plain = (entries: string[]): string[] => entries.filter((entry) => !/^\s*!/.test(entry));
  const negated = (entries: string[]): string[] => entries.flatMap((entry) => /^\s*!(.*)/.exec(entry)?.[1] ?? []);
  const listed = words.concat(userWords, ignoreWords);
  return {
    words: { text: plain(listed).join("\n"), file },
    forbidden: [...plain(flagWords), ...negated(listed)].map((entry) => entry.replace(":", "->")),
    permitted: [...plain(ignoreWords), ...negated(flagWords)],
  };
}
