// What readers do with the spans that they have found.
import { applyReplacements, type Span } from "../span.ts";

/** What lies around spans that are sorted by their starts: one gap before each, which may be empty, and one at the end. */
export function gapsBetween(spans: readonly Span[], { start, end }: Span): Span[] {
  let position = start;
  return [...spans, { start: end, end }].map((span) => {
    const gap = { start: position, end: Math.max(position, span.start) };
    position = Math.max(position, span.end);
    return gap;
  });
}

/** The text with a mask over each span. A mask is as long as what it covers, so that offsets hold. */
export function masked(text: string, spans: readonly Span[], mask: (typed: string) => string, within?: Span): string {
  const masks = spans.map(({ start, end }) => ({ start, end, text: mask(text.slice(start, end)) }));
  return applyReplacements(text, masks, within);
}

/** From each match of a pattern's group `open` to that of `close` which answers it. Inner pairs come first. */
export function* pairsIn(text: string, pattern: RegExp): Generator<Span & { readonly opener: RegExpExecArray }> {
  const open: RegExpExecArray[] = [];
  for (const match of text.matchAll(pattern)) {
    if (match.groups?.open) open.push(match);
    const opener = match.groups?.close !== undefined && open.pop();
    if (opener) yield { start: opener.index, end: match.index, opener };
  }
}
