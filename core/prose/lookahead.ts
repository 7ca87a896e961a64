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

  /** Where a block ends: after `closer`, or with its paragraph if that is missing or `opener` comes again first. */
  blockEnd(closer: string, from: number, opener?: string): number {
    const index = this.next(literally(closer), from);
    const isClosed = index < (opener ? this.next(literally(opener), from) : this.#source.length);
    return isClosed ? index + closer.length : this.paragraphEnd(from);
  }
}

/** The match of a sticky pattern at a position, or of a global one from there on. */
export function matchFrom(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
