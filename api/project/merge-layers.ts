// What a stack of layers says as a whole.

import { isDeepStrictEqual } from "node:util";
import { parseLocale } from "../../core/lexicon/locales.ts";
import { NO_PREFERENCES, type Preferences, parseBanned } from "../../core/preferences.ts";
import { isInGitFolder } from "../files/folders.ts";
import type { Layer } from "./layer.ts";
import { ONE_VALUE, type Settings } from "./settings.ts";
import { IgnoredText } from "./text-patterns.ts";
import type { WordSets } from "./word-sets.ts";

const DIALECTS = {
  any: undefined,
  us: "american",
  uk: "british",
  ca: "canadian",
  au: "australian",
  oxford: "oxford",
} as const;

export function preferencesOf(settings: Settings, layers: readonly Layer[], wordSets: WordSets): Preferences {
  const permitted = new Set(layers.flatMap((layer) => layer.permitted ?? []).map((word) => word.toLowerCase()));
  const forbidden = layers
    .flatMap((layer) => layer.forbidden ?? [])
    .filter((entry) => !permitted.has(entry.split("->")[0].trim().toLowerCase()));
  const patterns = layers.flatMap((layer) => layer.patterns ?? []);
  return {
    ...NO_PREFERENCES,
    ...settings,
    words: wordSets.of(layers.flatMap(({ words }) => words?.text ?? [])),
    locales: [...new Set(settings.locales.flatMap((tag) => parseLocale(tag) ?? []))],
    dictionaryFolders: layers.toReversed().flatMap(({ dictionaryFolders }) => dictionaryFolders ?? []),
    dialect: DIALECTS[settings.dialect],
    banned: parseBanned(settings.bannedWords, forbidden),
    ...(patterns.length > 0 ? { ignoredText: new IgnoredText(patterns) } : {}),
  };
}

/** The last layer that speaks of a path decides. */
export function exclusionOf(layers: readonly Layer[], path: string, isFolder: boolean): string | undefined {
  // A pattern such as `.*` is not meant for the commit message, which git keeps in its own folder.
  if (isInGitFolder(path)) return undefined;
  for (const { exclusion } of layers.toReversed()) {
    if (exclusion?.covers(path, isFolder)) return `ignored by ${exclusion.by}`;
    if (exclusion?.spares?.(path, isFolder)) break;
  }
  return undefined;
}

/** Those of the editor's settings that have not come through, each with the project's file that won. */
export function overriddenIn(
  editor: Partial<Settings>,
  settings: Settings,
  shared: readonly Layer[],
): { key: string; path: string }[] {
  return (Object.keys(editor) as (keyof Settings)[]).flatMap((key) => {
    // Lists and tables that add up override nothing.
    const addsUp = typeof editor[key] === "object" && !ONE_VALUE.includes(key);
    if (addsUp || isDeepStrictEqual(editor[key], settings[key])) return [];
    const winner = shared.findLast((layer) => layer.settings?.[key] !== undefined);
    return winner?.file && winner.settings?.[key] === settings[key] ? { key, path: winner.file } : [];
  });
}
