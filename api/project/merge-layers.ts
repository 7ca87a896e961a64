// What a stack of layers says as a whole.

import { isDeepStrictEqual } from "node:util";
import { parseLocale } from "../../core/lexicon/locales.ts";
import { NO_PREFERENCES, type Preferences, parseBanned } from "../../core/preferences.ts";
import { isInGitFolder } from "../files/folders.ts";
import type { Layer } from "./layer.ts";
import { DEFAULT_SETTINGS, ONE_VALUE, type Settings } from "./settings.ts";
import { IgnoredText } from "./text-patterns.ts";
import { wordSetOf } from "./word-sets.ts";

const DIALECTS = {
  any: undefined,
  us: "american",
  uk: "british",
  ca: "canadian",
  au: "australian",
  oxford: "oxford",
} as const;

export type Merged = { readonly settings: Settings; readonly preferences: Preferences };

export function mergeLayers(layers: readonly Layer[]): Merged {
  const settings = settingsOf(layers);
  const permitted = new Set(layers.flatMap((layer) => layer.permitted ?? []).map((word) => word.toLowerCase()));
  const forbidden = layers
    .flatMap((layer) => layer.forbidden ?? [])
    .filter((entry) => !permitted.has(entry.split("->")[0].trim().toLowerCase()));
  const patterns = layers.flatMap((layer) => layer.patterns ?? []);
  const preferences = {
    ...NO_PREFERENCES,
    ...settings,
    words: wordSetOf(layers.flatMap(({ words }) => words?.text ?? [])),
    locales: [...new Set(settings.locales.flatMap((tag) => parseLocale(tag) ?? []))],
    dictionaryFolders: layers.toReversed().flatMap(({ dictionaryFolders }) => dictionaryFolders ?? []),
    dialect: DIALECTS[settings.dialect],
    banned: parseBanned(settings.bannedWords, forbidden),
    ...(patterns.length > 0 ? { ignoredText: new IgnoredText(patterns) } : {}),
  };
  return { settings, preferences };
}

/** A later layer overrides an earlier one's values, and adds to its lists and tables. */
function settingsOf(layers: readonly Layer[]): Settings {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer.settings ?? {}))) {
    const earlier = settings[key];
    if (!addsUp(key, value)) settings[key] = value ?? earlier;
    else settings[key] = Array.isArray(earlier) ? earlier.concat(value) : Object.assign({}, earlier, value);
  }
  return settings as Settings;
}

function addsUp(key: string, value: unknown): boolean {
  return typeof value === "object" && !ONE_VALUE.includes(key);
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
export function overriddenIn(editor: Partial<Settings>, layers: readonly Layer[]): { key: string; path: string }[] {
  return (Object.keys(editor) as (keyof Settings)[]).flatMap((key) => {
    const { file, settings } = layers.findLast((layer) => layer.settings?.[key] !== undefined) ?? {};
    const isOverridden = !addsUp(key, editor[key]) && !isDeepStrictEqual(editor[key], settings?.[key]);
    return file && isOverridden ? { key, path: file } : [];
  });
}
