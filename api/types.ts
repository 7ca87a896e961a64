// The package's public types. This file imports nothing, so that its declarations can be shipped alone.

export type Where = "prose" | "comment" | "string" | "identifier" | "filename";

/** Every key but `words` is a setting of nlmspell.toml, which docs/settings.md describes. */
export interface CheckerOptions {
  /** Words to accept, beside those of the dictionaries. */
  readonly words?: readonly string[];
  /** A model's name, or the absolute path of its folder. If unset, the default model runs where it can be had. */
  readonly model?: string;
  readonly runtime?: "auto" | "onnx" | "tfjs";
  readonly screen?: boolean;
  readonly cache?: boolean;
  readonly channel?: "learned" | "flat";
  /** The languages to check, such as `["de", "en"]`. Any but English needs a Hunspell dictionary. */
  readonly locales?: readonly string[];
  /** Further folders that hold Hunspell dictionaries. A relative path counts from the current folder. */
  readonly dictionaryFolders?: readonly string[];
  readonly dialect?: "any" | "us" | "uk" | "ca" | "au" | "oxford";
  readonly sensitivity?: "low" | "normal" | "high";
  readonly grammar?: boolean;
  /** The kinds of text to read; all by default. */
  readonly check?: readonly Where[];
  readonly ignorePaths?: readonly string[];
  readonly ignorePatterns?: readonly string[];
  readonly bannedWords?: readonly string[];
  /** A relative path counts from the current folder. */
  readonly wordLists?: readonly string[];
  readonly formats?: Readonly<Record<string, string>>;
  readonly overrides?: readonly Override[];
  readonly latexMacros?: Readonly<Record<string, string>>;
  readonly latexEnvironments?: readonly string[];
  /** Only editors use it. */
  readonly runModel?: "typing" | "save" | "request";
  /** Only editors and reports use it. */
  readonly severity?: "error" | "warning" | "information" | "hint";
}

/** Other settings for the files that `paths` matches. */
export interface Override
  extends Pick<
    CheckerOptions,
    | "locales"
    | "dialect"
    | "sensitivity"
    | "grammar"
    | "check"
    | "severity"
    | "bannedWords"
    | "ignorePatterns"
    | "wordLists"
    | "latexMacros"
    | "latexEnvironments"
  > {
  readonly paths: readonly string[];
}

export interface CheckOptions {
  /** The text's format, such as "markdown" or "python". By default it follows from `path`, or is plain text. */
  readonly language?: string;
  /** Where the text belongs. The file is not read, but its project's settings, words and ignores apply. */
  readonly path?: string;
  readonly signal?: AbortSignal;
}

export interface FixOptions extends CheckOptions {
  /** Applies every first suggestion, and not only the sure ones. Identifiers are left alone. */
  readonly all?: boolean;
}

export interface Finding {
  /** Offsets into the text or, for a `filename`, into the path, in UTF-16 code units. The end is just past the last one. */
  readonly start: number;
  readonly end: number;
  /** Of the start, counted from 1. */
  readonly line: number;
  readonly column: number;
  readonly text: string;
  readonly kind: "non-word" | "real-word" | "spacing" | "grammar";
  readonly where: Where;
  /** In a notebook, the number of its cell, counted from 1. */
  readonly cell?: number;
  /** In an archive: the nearest heading above it, and the sentence that its offsets are into. */
  readonly heading?: string;
  readonly sentence?: string;
  /** The setting or the limit that the text breaks, if it is no error otherwise. */
  readonly rule?: "banned" | "dialect" | "length" | "capital";
  /** From 0 to 1: how likely the first suggestion is right or, without one, the text is wrong. */
  readonly confidence: number;
  /** Whether the first suggestion is safe to apply unseen. */
  readonly sure: boolean;
  /** Set where a suggestion could end the string that it stands in, so that only a person may put it in. */
  readonly manual?: true;
  /** The best first. Each replaces exactly the text from `start` to `end`. */
  readonly suggestions: readonly string[];
}

export interface Checker {
  /** The findings, in the order of the text. */
  check(text: string, options?: CheckOptions): Promise<Finding[]>;
  /** The text with its sure fixes made. */
  fix(text: string, options?: FixOptions): Promise<string>;
  /** Frees the model's memory at once. A process ends by itself without this. */
  close(): Promise<void>;
}
