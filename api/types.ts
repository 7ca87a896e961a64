// The package's public types. The build spells out the settings, so that the declarations can be shipped alone.
import type { Settings } from "./project/settings.ts";

export type Where = "prose" | "comment" | "string" | "identifier" | "filename";

/** Every key but `words` is a setting of nlmspell.toml, which docs/settings.md describes. */
export interface CheckerOptions extends Partial<Settings> {
  /** Words to accept, beside those of the dictionaries. */
  readonly words?: readonly string[];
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
  /** In an archive: its slide, or its paragraph counted from the heading, and its part, such as "footnote". */
  readonly slide?: number;
  readonly paragraph?: number;
  readonly part?: string;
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
