// Finds comments, strings and definitions by a language's delimiters.
import type { Steps } from "../../helpers/steps.ts";
import { findCloser } from "../lookahead.ts";
import { proseReader, type Reader } from "../prose.ts";
import type { Delimiters, ScannedLanguage } from "./languages.ts";
import { addSyntax, emptySyntax, type Syntax } from "./syntax.ts";

export function scanningReader({ delimiters, definition }: ScannedLanguage): Reader {
  return proseReader(function* (prose, source) {
    yield* addSyntax(prose, yield* scan(source, delimiters, definition));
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
  for (let match = openers.exec(source); match; match = openers.exec(source)) {
    yield;
    const { 0: marker, index: start } = match;
    const from = start + marker.length;
    const row = match.slice(1).findIndex((group) => group !== undefined);
    if (row < 0) syntax.identifiers.push({ start, end: from });
    if (row < 0 || delimiters[row].close === "" || start < unclosedUntil[row]) continue;
    const { kind, close, isOneLine, isRaw } = delimiters[row];
    const { index, closer } = findCloser(closers[row], source, from);
    if (closer === undefined) {
      unclosedUntil[row] = index;
      if (!isOneLine) syntax.errorAt ??= start;
      continue;
    }
    const end = index + closer.length;
    openers.lastIndex = end;
    if (kind === "comment") syntax.comments.push({ start, end, marker, closer: close && closer });
    else if (kind === "string") syntax.strings.push({ start: from, end: index, outer: { start, end }, isRaw });
  }
  return { ...syntax, isGuessed: true };
}

function closerOf({ open, close = "$", inner = "(?!)", nests, isOneLine }: Delimiters): RegExp {
  return new RegExp(
    `${inner}|(${close})|(${nests ? open : "(?!)"})|(${isOneLine ? String.raw`[\r\n]` : "(?!)"})`,
    "gm",
  );
}
