// Our own settings as layers: those of an `nlmspell.toml`, the editor or flags.
import { join, resolve } from "node:path";
import { formatOfLanguage } from "../../core/prose/formats.ts";
import { isFolder } from "../engine/model-choice.ts";
import { type Layer, type PathTest, pathPatterns } from "./layer.ts";
import { type ProjectFiles, parseToml } from "./project-files.ts";
import { type OnFault, RESTRICTED_SETTINGS, type SettingPath, type Settings, validSettings } from "./settings.ts";
import { listLayer } from "./word-list.ts";

export const SETTINGS_FILE = "nlmspell.toml";

/** Those of the settings file in a folder, if there is one. Patterns count from each of `roots`. */
export function settingsFileLayers(files: ProjectFiles, folder: string, roots: string[], isUntrusted = false): Layer[] {
  const file = join(folder, SETTINGS_FILE);
  const layers = files.read(file, (text, onProblem) => {
    const onFault: OnFault = (message, path) => onProblem(message, lineIn(text, path));
    const settings = validSettings(parseToml(text), onFault);
    // A model folder is loaded by native code, so only the user may choose one.
    if (files.boundary && settings.model !== undefined && isFolder(settings.model)) {
      delete settings.model;
      const advice = "a folder can be given only in your own settings or as a flag";
      onFault(`the setting "model" needs a name here; ${advice}`, ["model"]);
    }
    for (const key of isUntrusted ? RESTRICTED_SETTINGS : []) delete settings[key as keyof Settings];
    return settingsLayers(files, settings, roots, folder, onFault).map((layer) => ({ ...layer, file }));
  });
  return layers ?? [];
}

/** The paths of word lists and dictionaries count from `listFolder`. */
export function settingsLayers(
  files: ProjectFiles,
  settings: Partial<Settings>,
  roots: readonly string[],
  listFolder: string,
  onMissing: OnFault = (message) => files.notices.push(message),
): Layer[] {
  function matching(patterns: readonly string[]): PathTest {
    const tests = roots.map((root) => pathPatterns(patterns, root));
    return (path, asFolder) => tests.some((test) => test(path, asFolder));
  }

  /** The absolute path, if there is something that may be read. */
  function existing(name: string, key: SettingPath, what: string, kind: string): string | undefined {
    const path = resolve(listFolder, name);
    if (files.has(path)) return path;
    onMissing(`the ${what} ${JSON.stringify(name)} is not a ${kind}${files.boundary ? " in the project" : ""}`, key);
    return undefined;
  }

  function section(own: Partial<Settings>, key: SettingPath, appliesTo?: PathTest): Layer[] {
    const lists = (own.wordLists ?? []).flatMap(
      (list) => existing(list, [...key, "wordLists"], "word list", "file") ?? [],
    );
    const patterns = own.ignorePatterns?.map((source) => ({ source: `(?m)${source}` }));
    return [{ appliesTo, settings: own, patterns }, ...lists.map((list) => ({ appliesTo, ...listLayer(files, list) }))];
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
