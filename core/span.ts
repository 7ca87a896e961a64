/** A half-open range of UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Replacement extends Span {
  readonly text: string;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function byPosition(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

/** Where a global pattern matches. */
export function spansOf(pattern: RegExp, text: string): Span[] {
  return Array.from(text.matchAll(pattern), (match) => ({ start: match.index, end: match.index + match[0].length }));
}

/** The text of `within` after the replacements, which are sorted, disjoint and inside it. */
export function applyReplacements(
  text: string,
  replacements: readonly Replacement[],
  within: Span = { start: 0, end: text.length },
): string {
  let result = "";
  let position = within.start;
  for (const replacement of replacements) {
    result += text.slice(position, replacement.start) + replacement.text;
    position = replacement.end;
  }
  return result + text.slice(position, within.end);
}

/** The one replacement that turns `before` into `after` and leaves their common ends alone. */
export function difference(before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  const matching = (limit: number, isSame: (from: number, to: number) => boolean): number => {
    let length = 0;
    // Whole stretches are compared natively, which matters for a book.
    for (const step of [1024, 1]) while (length + step <= limit && isSame(length, length + step)) length += step;
    return length;
  };
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const prefix = matching(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const suffix = matching(shorter - prefix, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  return { start: prefix, end: before.length - suffix, text: after.slice(prefix, after.length - suffix) };
}

/** How many of the ascending `offsets` are at most `offset`. */
export function countUpTo(offsets: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (offsets[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Spans in any order, merged where they touch, for quick tests against all of them. */
export class SpanSet {
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];

  constructor(spans: readonly Span[]) {
    for (const { start, end } of spans.filter((span) => span.start < span.end).sort(byPosition)) {
      const last = this.#ends.length - 1;
      if (start <= this.#ends[last]) this.#ends[last] = Math.max(this.#ends[last], end);
      else {
        this.#starts.push(start);
        this.#ends.push(end);
      }
    }
  }

  overlaps({ start, end }: Span): boolean {
    return start < this.#ends[countUpTo(this.#starts, end - 1) - 1];
  }

  contains({ start, end }: Span): boolean {
    return end <= this.#ends[countUpTo(this.#starts, start) - 1];
  }
}
