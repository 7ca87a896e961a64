import { byPosition, countUpTo, type Span } from "../span.ts";
import { isBlank, type Line, linesIn, nextLine } from "./lines.ts";

export interface Directives {
  /** Where nothing is reported: sorted and disjoint. */
  readonly silenced: readonly Span[];
  readonly words: readonly string[];
}

/** It opens a comment's line, or follows another tool's pragma. One that is quoted or talked about is not obeyed. */
export const DIRECTIVE =
  /(?<=(?:^|[#;]|\/\/)[^\p{L}\d`"'\r\n]{0,80})nlmspell:[ \t]*(off|on|ignore-line|ignore-next-line|words)(?![\p{L}\d]|-\p{L})([^\r\n]*)/gmu;

export function readDirectives(source: string, comments: readonly Span[]): Directives {
  const silenced: Span[] = [];
  const words: string[] = [];
  if (!source.includes("nlmspell:")) return { silenced, words };
  const lines = linesIn(source).filter((line) => !isBlank(line));
  const starts = lines.map(({ start }) => start);
  let offFrom: number | undefined;

  for (const comment of [...comments].sort(byPosition)) {
    for (const { 1: name, 2: rest, index } of source.slice(comment.start, comment.end).matchAll(DIRECTIVE)) {
      const at = comment.start + index;
      const line = countUpTo(starts, at) - 1;
      if (name === "words") words.push(rest);
      else if (name === "off") offFrom ??= at;
      else if (name === "ignore-next-line") silenced.push(lines[nextLine(lines, line + 1, hasWords)] ?? lines[line]);
      // Some formats have comments only on lines of their own, and there it can only mean the line above.
      else if (name === "ignore-line") silenced.push(lines[standsAlone(lines[line]) ? Math.max(0, line - 1) : line]);
      else if (offFrom !== undefined) {
        silenced.push({ start: offFrom, end: at });
        offFrom = undefined;
      }
    }
  }
  if (offFrom !== undefined) silenced.push({ start: offFrom, end: source.length });
  return { silenced: merged(silenced), words };
}

function hasWords({ text }: Line): boolean {
  return /\p{L}/u.test(text);
}

function standsAlone({ text }: Line): boolean {
  return /^\P{L}*nlmspell:\s*ignore-line\P{L}*$/u.test(text);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.sort(byPosition)) {
    const last = result.at(-1);
    if (last && start <= last.end) result[result.length - 1] = { start: last.start, end: Math.max(last.end, end) };
    else result.push({ start, end });
  }
  return result;
}
