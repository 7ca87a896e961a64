// Our own settings as layers: those of an `nlmspell.toml`, the editor or flags.
import { resolve } from "node:path";
import { formatOfLanguage } from "../../core/prose/formats.ts";
import { isFolder } from "../engine/model-choice.ts";
import { type Layer, type PathTest, pathPatterns } from "./layer.ts";
import { type ProjectFiles, parseToml } from "./project-files.ts";
import { type SettingPath, type Settings, validSettings } from "./settings.ts";
import { listLayer } from "./word-list.ts";

export interface SettingsSource {
  readonly settings: Partial<Settings>;
  readonly file?: string;
  /** Counted from 1. */
  lineOf?(path: SettingPath): number;
}

export function readSettingsFile(files: ProjectFiles, file: string): SettingsSource | undefined {
  return files.read(file, (text, onProblem) => {
    const lineOf = (path: SettingPath): number => lineIn(text, path);
    const settings = validSettings(parseToml(text), (message, path) => onProblem(message, lineOf(path)));
    // A model folder is loaded by native code, so only the user may choose one.
    if (files.boundary && settings.model !== undefined && isFolder(settings.model)) {
      delete settings.model;
      onProblem(
        'the setting "model" needs a name here; a folder can be given only in your own settings or as a flag',
        lineOf(["model"]),
      );
    }
    return { settings, file, lineOf };
  });
}

/** Patterns count from each of `roots`, and the paths of word lists and dictionaries from `listFolder`. */
export function settingsLayers(
  files: ProjectFiles,
  { settings, file, lineOf }: SettingsSource,
  roots: readonly string[],
  listFolder: string,
): Layer[] {
  function matching(patterns: readonly string[]): PathTest {
    const tests = roots.map((root) => pathPatterns(patterns, root));
    return (path, asFolder) => tests.some((test) => test(path, asFolder));
  }

  /** The absolute path, if there is something that may be read. */
  function existing(name: string, key: SettingPath, what: string, kind: string): string | undefined {
    const path = resolve(listFolder, name);
    if (files.has(path)) return path;
    const message = `the ${what} ${JSON.stringify(name)} is not a ${kind}${files.boundary ? " in the project" : ""}`;
    if (file) files.problems.push({ path: file, line: lineOf?.(key) ?? 1, message });
    else files.notices.push(message);
    return undefined;
  }

  function namedList(list: string, key: SettingPath): Layer {
    const path = existing(list, key, "word list", "file");
    return path ? listLayer(files, path) : {};
  }

  function section(own: Partial<Settings>, key: SettingPath, appliesTo?: PathTest): Layer[] {
    const layers = [
      { file, settings: own, patterns: own.ignorePatterns?.map((source) => ({ source: `(?m)${source}` })) },
      ...(own.wordLists ?? []).map((list) => namedList(list, [...key, "wordLists"])),
    ];
    return layers.map((layer) => ({ ...layer, appliesTo }));
  }

  const { ignorePaths = [], formats = {}, overrides = [] } = settings;
  const negated = ignorePaths.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : []));
  return [
    {
      exclusion: { covers: matching(ignorePaths), spares: matching(negated), by: "the setting ignorePaths" },
      dictionaryFolders: settings.dictionaryFolders?.flatMap(
        (folder) => existing(folder, ["dictionaryFolders"], "path", "folder") ?? [],
      ),
      formats: Object.entries(formats).map(([pattern, id]) => [matching([pattern]), formatOfLanguage(id)]),
    },
    ...section(settings, []),
    ...overrides.flatMap(({ paths, ...own }, index) => section(own, ["overrides", index], matching(paths))),
  ];
}

/** The TOML parser keeps no positions, so this looks for each key of the path in turn. */
function lineIn(text: string, path: SettingPath): number {
  const keys = text.split("\n").map((line) => /^[\s["']*([^\s\]"'=.#]*)/.exec(line)?.[1]);
  let line = 0;
  for (const [depth, step] of path.entries()) {
    // The nth table of a list begins at the nth header with the list's name.
    const [key, skipped] = typeof step === "number" ? [path[depth - 1], step] : [step, 0];
    line = keys.flatMap((other, index) => (other === key && index >= line ? index : []))[skipped] ?? line;
  }
  return line + 1;
}
