import { BLANK_LINE } from "./lines.ts";

/** Finds what closes a piece of markup. It remembers, so that many openers without a closer still take linear time. */
export class Lookahead {
  readonly #source: string;
  readonly #found = new Map<string, { from: number; index: number; pattern: RegExp }>();

  constructor(source: string) {
    this.#source = source;
  }

  /** Where a pattern next matches, or the text's length. `^` and `$` match at each line. */
  next(pattern: string, from: number): number {
    const known = this.#found.get(pattern) ?? { from: 0, index: -1, pattern: new RegExp(pattern, "gm") };
    if (from < known.from || known.index < from) {
      known.from = from;
      known.index = matchFrom(known.pattern, this.#source, from)?.index ?? this.#source.length;
      this.#found.set(pattern, known);
    }
    return known.index;
  }

  /** Markup that is still being typed reaches this far, and no further. */
  paragraphEnd(from: number): number {
    return this.next(BLANK_LINE, from);
  }

  /** Where `closer` next matches, unless it is missing or `limit` matches first. */
  closer(closer: string, from: number, limit?: string): number | undefined {
    const index = this.next(closer, from);
    return index < (limit ? this.next(limit, from) : this.#source.length) ? index : undefined;
  }
}

/**
 * Finds what closes markup that may nest. The pattern's first group closes, its second opens, and its third ends the
 * search. Without a closer, `index` is where the search ended.
 */
export function findCloser(pattern: RegExp, text: string, from: number): { index: number; closer?: string } {
  let depth = 1;
  for (let match = matchFrom(pattern, text, from); match; match = pattern.exec(text)) {
    const { 1: closer, 2: opener, 3: limit, index } = match;
    if (limit) return { index };
    if (opener) depth++;
    else if (closer !== undefined && --depth === 0) return { index, closer };
  }
  return { index: text.length };
}

/** The match of a sticky pattern at a position, or of a global one from there on. */
export function matchFrom(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
