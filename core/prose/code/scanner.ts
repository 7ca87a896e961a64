// Finds comments, strings and definitions by a language's delimiters.
import type { Steps } from "../../helpers/steps.ts";
import { matchFrom } from "../lookahead.ts";
import { type Reader, stepwiseReader } from "../prose.ts";
import type { Delimiters, ScannedLanguage } from "./languages.ts";
import { emptySyntax, readSyntax, type Syntax } from "./syntax.ts";

export function scanningReader({ delimiters, definition }: ScannedLanguage): Reader {
  return stepwiseReader(function* (source) {
    return yield* readSyntax(source, yield* scan(source, delimiters, definition));
  });
}

export function* scan(source: string, delimiters: readonly Delimiters[], definition = "(?!)"): Steps<Syntax> {
  const syntax = emptySyntax();
  const openers = new RegExp(
    [...delimiters.map(({ open }) => `(${open})`), String.raw`\b(?:${definition})`].join("|"),
    "gm",
  );
  const closers = delimiters.map(closerOf);
  /** For each kind, up to where it is known to have no closer. Without this, many openers would take quadratic time. */
  const unclosedUntil = delimiters.map(() => 0);
  let errorAt: number | undefined;
  for (let match = openers.exec(source); match; match = openers.exec(source)) {
    yield;
    const { 0: marker, index: start } = match;
    const from = start + marker.length;
    const row = match.slice(1).findIndex((group) => group !== undefined);
    if (row < 0) syntax.identifiers.push({ start, end: from });
    if (row < 0 || delimiters[row].close === "" || start < unclosedUntil[row]) continue;
    const { kind, close, isOneLine, isRaw } = delimiters[row];
    const { index, closer } = findCloser(source, closers[row], from);
    if (closer === undefined) {
      unclosedUntil[row] = index;
      if (!isOneLine) errorAt ??= start;
      continue;
    }
    const end = index + closer.length;
    openers.lastIndex = end;
    if (kind === "comment") syntax.comments.push({ start, end, marker, closer: close && closer });
    else if (kind === "string") syntax.strings.push({ start: from, end: index, outer: { start, end }, isRaw });
  }
  return { ...syntax, errorAt };
}

function closerOf({ open, close = "$", inner = "(?!)", nests, isOneLine }: Delimiters): RegExp {
  return new RegExp(
    `${inner}|(${close})|(${nests ? open : "(?!)"})|(${isOneLine ? String.raw`[\r\n]` : "(?!)"})`,
    "gm",
  );
}

/** Without a closer, `index` is where the search ended. */
function findCloser(source: string, pattern: RegExp, from: number): { index: number; closer?: string } {
  let depth = 1;
  for (let match = matchFrom(pattern, source, from); match; match = pattern.exec(source)) {
    const { 1: closer, 2: opener, 3: lineEnd, index } = match;
    if (lineEnd) return { index };
    if (opener) depth++;
    else if (closer !== undefined && --depth === 0) return { index, closer };
  }
  return { index: source.length };
}
