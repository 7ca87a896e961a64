import ignore from "ignore";
import type { Preferences } from "../../core/preferences.ts";
import type { Format } from "../../core/prose/formats.ts";
import { isWithin, slashedPath } from "../files/folders.ts";
import type { Settings } from "./settings.ts";
import type { TextPattern } from "./text-patterns.ts";

/** Takes an absolute path. */
export type PathTest = (path: string, isFolder?: boolean) => boolean;

export interface WordList {
  /** An entry on each line, all of whose words are accepted. */
  readonly text: string;
  readonly file: string;
  /** Whether the file is a plain list that we may change. */
  readonly isOurs?: boolean;
}

/** What one file or one section of it says, whichever checker it was written for. A project is a stack of layers. */
export interface Layer {
  /** Unset, it applies to every document, even one without a path. */
  readonly appliesTo?: PathTest;
  /** Unset for the editor's settings, flags, and what has no settings. */
  readonly file?: string;
  readonly settings?: Partial<Settings>;
  readonly words?: WordList;
  /** Absolute paths. */
  readonly dictionaryFolders?: readonly string[];
  /** As `bannedWords`, but an entry with a capital matches only in that case. */
  readonly forbidden?: readonly string[];
  /** Words that are not forbidden after all. */
  readonly permitted?: readonly string[];
  readonly patterns?: readonly TextPattern[];
  /** The paths that it leaves out, those that it takes back from earlier layers, and whose rule that is. */
  readonly exclusion?: { readonly covers: PathTest; readonly spares?: PathTest; readonly by: string };
  /** Set for a file of git's attributes that speaks to Linguist. */
  readonly hasAttributes?: boolean;
  /** What an ignore file holds for a document. */
  readonly ignoresFor?: (document: string) => Pick<Preferences, "ignored" | "ignoredAnywhere" | "dismissed">;
  /** The last that matches counts. */
  readonly formats?: readonly (readonly [PathTest, Format | undefined])[];
}

/** Patterns as in a `.gitignore` that lies in `folder`. */
export function pathPatterns(patterns: readonly string[], folder: string): PathTest {
  const rules = ignore({ ignorecase: false }).add(
    patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/").normalize()),
  );
  return (path, isFolder) =>
    patterns.length > 0 &&
    path !== folder &&
    isWithin(folder, path) &&
    rules.ignores(slashedPath(folder, path) + (isFolder ? "/" : ""));
}
