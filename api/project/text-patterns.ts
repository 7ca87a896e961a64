// Regular expressions from a project's files. They may come from anyone, so none may hang the checker.
import { runInNewContext } from "node:vm";
import { RE2JS } from "re2js";
import { countUpTo, type Span, spansOf } from "../../core/span.ts";

export interface TextPattern {
  /** It may begin with flags, as in `(?is)`. */
  readonly source: string;
  /** Set if it is tried on each line alone, or on each word, of which it then covers all if it matches any. */
  readonly scope?: "line" | "word";
}

type Search = (text: string) => Span[];

const TIME_LIMIT_MS = 3000;
const EXTRA_MS_PER_CHARACTER = 0.01;

/** The text that some patterns exempt from checking. */
export class IgnoredText {
  /** Public, so that two instances can be compared. */
  readonly patterns: readonly TextPattern[];
  readonly #searches: readonly Search[];
  #failure?: Error;

  constructor(patterns: readonly TextPattern[]) {
    this.patterns = patterns;
    this.#searches = patterns.map(({ source, scope }) => within(scope, compile(source)));
  }

  spansIn(source: string): Span[] {
    // A pattern that is written for LF must match the same in a file with CRLF.
    const text = source.replaceAll("\r\n", "\n");
    const shortened = Array.from(source.matchAll(/\r\n/g), ({ index }, count) => index - count);
    const inSource = (offset: number): number => offset + countUpTo(shortened, offset - 1);
    return this.patterns
      .flatMap((_, index) => this.#searchInTime(index, text))
      .filter(({ start, end }) => end > start)
      .map(({ start, end }) => ({ start: inSource(start), end: inSource(end) }));
  }

  /** `vm` is used only for its time limit, the one way to interrupt a regular expression. */
  #searchInTime(index: number, text: string): Span[] {
    // Otherwise every further document would wait as long.
    if (this.#failure) throw this.#failure;
    const timeout = Math.round(TIME_LIMIT_MS + EXTRA_MS_PER_CHARACTER * text.length);
    try {
      return runInNewContext("search()", { search: () => this.#searches[index](text) }, { timeout });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      this.#failure = new Error(`the pattern ${this.patterns[index].source} takes too long to match; simplify it`);
      throw this.#failure;
    }
  }
}

export function isValidPattern(source: string): boolean {
  try {
    compile(source);
    return true;
  } catch {
    return false;
  }
}

/** RE2 finds a match in linear time. It has no lookarounds or backreferences, so those go to JavaScript's engine. */
function compile(source: string): Search {
  const [, given, rest] = /^((?:\(\?[imsuxR]+\))*)(.*)/s.exec(source) as RegExpExecArray;
  const flags = ["i", "m", "s"].filter((flag) => given.includes(flag)).join("");
  // The flag x allows white space and comments outside of classes.
  const body = given.includes("x") ? rest.replace(/(\\.|\[(?:\\.|[^\]\\])*\])|\s|#.*/g, "$1") : rest;
  try {
    const linear = RE2JS.compile(`${flags && `(?${flags})`}${RE2JS.translateRegExp(body)}`);
    return (text) => {
      const spans: Span[] = [];
      for (const match = linear.matcher(text); match.find(); ) spans.push({ start: match.start(), end: match.end() });
      return spans;
    };
  } catch {
    const native = new RegExp(body, `g${flags}${/\\[pPu]\{/.test(body) ? "u" : ""}`);
    return (text) => spansOf(native, text);
  }
}

function within(scope: TextPattern["scope"], search: Search): Search {
  if (!scope) return search;
  return (text) =>
    spansOf(scope === "line" ? /.+/g : /[\p{L}\p{N}_']+/gu, text).flatMap((part) => {
      const matches = search(text.slice(part.start, part.end));
      if (scope === "word") return matches.length > 0 ? part : [];
      return matches.map(({ start, end }) => ({ start: part.start + start, end: part.start + end }));
    });
}
