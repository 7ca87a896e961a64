// What a document itself says is not to be checked, to us or to another spell checker.
import { runInNewContext } from "node:vm";
import type { Notice } from "../finding.ts";
import { parseLocale } from "../lexicon/locales.ts";
import { byPosition, countUpTo, type Span, spansOf } from "../span.ts";
import { isBlank, type Line, linesIn } from "./lines.ts";
import type { LanguageMark } from "./prose.ts";
import { gapsBetween } from "./spans.ts";

export interface Directives {
  /** Where nothing is reported. */
  readonly silenced: Span[];
  readonly words: string[];
  readonly banned: string[];
  readonly notices: Notice[];
  /** Each holds until the next. */
  readonly languageMarks: LanguageMark[];
}

const NAMES = ["off", "on", "ignore-line", "ignore-next-line", "words", "locale"];
/** The source of a pattern for how a directive begins, also if it is misspelled or lacks its colon. */
export const DIRECTIVE_PREFIX = String.raw`[nlm]{2,4}-?s[pel]{2,5}(?::[ \t]*|[ -](?=(?:off|ignore|disable|enable)\b))`;
/** It opens a comment's line, or follows another tool's pragma. One that is quoted or talked about is not obeyed. */
const OWN = new RegExp(
  String.raw`(?=[nlm])(?<=(?:^|[#;]|//)[^\p{L}\d\x60"'\r\n]{0,80})(${DIRECTIVE_PREFIX})(\p{L}[\p{L}\d_]*(?:-\p{L}+)*)(.*)`,
  "gimu",
);
/** cspell and codespell obey theirs anywhere in a file, also outside comments. */
const CSPELL = /\b(?:(?:(?:cspell|spell-?checker)|(?<!\p{L} )spell)::?[ \t]*(\w+(?:-\w+)*)|LocalWords(?=:))/giu;
const CODESPELL = /codespell:ignore(-next-line)?(?![\w-])(?:[ \t]+([\w,]+))?/g;
const ANY_DIRECTIVE = new RegExp(`${DIRECTIVE_PREFIX}|spell(?:-?checker)?:|LocalWords:`, "i");
const PATTERN_MILLISECONDS = 500;

export function mayHoldDirective(text: string): boolean {
  return ANY_DIRECTIVE.test(text);
}

export function mayAskForLocale(text: string): boolean {
  return /nlmspell:[ \t]*locale/.test(text);
}

export function readDirectives(source: string, comments: readonly Span[]): Directives {
  const found: Directives = { silenced: [], words: [], banned: [], notices: [], languageMarks: [] };
  if (!mayHoldDirective(source)) return found;
  const lines = linesIn(source).filter((line) => !isBlank(line));
  const lineAt = lineFinder(lines);
  readOwn(source, comments, lines, found);
  readCspell(source, lineAt, found);
  for (const { 0: typed, 1: isForNext, 2: words, index } of source.matchAll(CODESPELL)) {
    const { start, end, text } = lineAt(index, isForNext ? 1 : 0);
    const listed = words?.toLowerCase().split(",");
    found.silenced.push(listed ? { start: index, end: index + typed.length } : { start, end });
    for (const { 0: word, index: at } of listed ? text.matchAll(/\w+/g) : [])
      if (listed?.includes(word.toLowerCase()))
        found.silenced.push({ start: start + at, end: start + at + word.length });
  }
  return found;
}

/** Gives the line at an offset or, with `shift`, one beside it if there is one. */
type LineFinder = (offset: number, shift: number) => Line;

function lineFinder(lines: readonly Line[]): LineFinder {
  const starts = lines.map(({ start }) => start);
  return (offset, shift) => {
    const index = countUpTo(starts, offset) - 1;
    return lines[index + shift] ?? lines[index];
  };
}

function readOwn(source: string, comments: readonly Span[], lines: readonly Line[], found: Directives): void {
  const lineAt = lineFinder(lines);
  const lineWithWordsAt = lineFinder(lines.filter(({ text }) => /\p{L}/u.test(text)));
  let offFrom: number | undefined;
  for (const comment of [...comments].sort(byPosition)) {
    for (const { 1: prefix, 2: name, 3: rest, index } of source.slice(comment.start, comment.end).matchAll(OWN)) {
      const at = comment.start + index;
      const span = { start: at, end: at + prefix.length + name.length };
      if (prefix.trim() !== "nlmspell:" || !NAMES.includes(name))
        found.notices.push({
          kind: "directive",
          message: `"${prefix}${name}" is not a directive, and does nothing. Write "nlmspell:" and one of ${NAMES.join(", ")}.`,
          span,
        });
      else if (name === "locale") readLocale(rest, span, source, found);
      else if (name === "words") found.words.push(rest);
      else if (name === "off") offFrom ??= at;
      else if (name === "ignore-next-line") found.silenced.push(lineWithWordsAt(at, 1));
      // Some formats have comments only on lines of their own, and there it can only mean the line above.
      else if (name === "ignore-line") found.silenced.push(lineAt(at, standsAlone(lineAt(at, 0)) ? -1 : 0));
      else if (offFrom !== undefined) {
        found.silenced.push({ start: offFrom, end: at });
        offFrom = undefined;
      }
    }
  }
  if (offFrom !== undefined) found.silenced.push({ start: offFrom, end: source.length });
}

function readLocale(rest: string, span: Span, source: string, { languageMarks, notices }: Directives): void {
  const locale = parseLocale(/^\s+(\w+(?:-\w+)*)/.exec(rest)?.[1] ?? "");
  const message = 'This directive needs a language tag, as in "nlmspell: locale de", and does nothing.';
  if (locale) languageMarks.push({ start: span.start, end: source.length, locale, extent: "part" });
  else notices.push({ kind: "directive", message, span });
}

function standsAlone({ text }: Line): boolean {
  return /^\P{L}*nlmspell:\s*ignore-line\P{L}*$/u.test(text);
}

function readCspell(source: string, lineAt: LineFinder, { silenced, words, banned, notices }: Directives): void {
  let offFrom: number | undefined;
  let listEnd = 0;
  let included: Span[] | undefined;
  for (const { 0: typed, 1: spelling = "words", index: start } of source.matchAll(CSPELL)) {
    const name = spelling.toLowerCase().replace(/[-_]/g, "");
    const hasList = /^(?:(?:ignore|flag|forbid)(?:words?)?|words?|(?:ignore|include)regexp)$/.test(name);
    if (hasList && start < listEnd) continue;
    if (hasList) listEnd = lineAt(start, 0).end;
    const rest = source.slice(start + typed.length, listEnd);
    silenced.push({ start, end: start + typed.length + rest.length });
    if (name === "disable") offFrom ??= start;
    else if (name === "disableline") silenced.push(lineAt(start, 0));
    else if (/^disablenext(?:line)?$/.test(name)) silenced.push({ start, end: lineAt(start, 1).end });
    else if (name === "enable" && offFrom !== undefined) {
      silenced.push({ start: offFrom, end: start });
      offFrom = undefined;
    } else if (hasList && name.endsWith("regexp")) {
      const pattern = /\/.*\/[gimuy]*/.exec(rest)?.[0] ?? rest.trim().split(/\s/)[0];
      const matches = matchesOf(pattern, source, notices);
      if (name === "ignoreregexp") for (const span of matches) silenced.push(span);
      // A bare word is the name of a pattern in cspell's settings, which we do not have.
      else if (matches.length > 0 && /\W/.test(pattern)) included = [...(included ?? []), ...matches];
    } else if (hasList && /^f/.test(name)) banned.push(...rest.split(/[,;\s]+/).filter((word) => /^\p{L}/u.test(word)));
    else if (hasList) words.push(rest);
  }
  if (offFrom !== undefined) silenced.push({ start: offFrom, end: source.length });
  if (included)
    for (const gap of gapsBetween(included.sort(byPosition), { start: 0, end: source.length })) silenced.push(gap);
}

/** A pattern is bare or `/between slashes/` with flags. It is stopped after a time, since one can backtrack for ever. */
function matchesOf(pattern: string, source: string, notices: Notice[]): Span[] {
  const [, body = pattern, flags = /\\p\{/.test(pattern) ? "imu" : "im"] = /^\/(.*)\/([gimsuy]*)$/s.exec(pattern) ?? [];
  try {
    const expression = new RegExp(body, `g${flags.replace(/[gy]/g, "")}`);
    return runInNewContext(
      "search()",
      { search: () => spansOf(expression, source) },
      { timeout: PATTERN_MILLISECONDS },
    );
  } catch (error) {
    const reason = error instanceof SyntaxError ? "is not a regular expression" : "takes too long";
    notices.push({ kind: "directive", message: `The pattern ${pattern} ${reason}, and does nothing.` });
    return [];
  }
}
