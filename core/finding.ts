import type { Replacement, Span } from "./span.ts";

export type FindingKind = "non-word" | "real-word" | "spacing";

/** Offsets are into the document, and each suggestion replaces exactly that span. */
export interface Finding extends Span {
  readonly text: string;
  readonly kind: FindingKind;
  /** The probability that the first suggestion is right or, without one, that the text is wrong. */
  readonly confidence: number;
  /** Whether the first suggestion is safe to apply unseen. */
  readonly sure: boolean;
  readonly suggestions: readonly string[];
}

/** The sure fixes, or with `all` every first suggestion. */
export function fixesOf(findings: readonly Finding[], all: boolean): Replacement[] {
  return findings
    .filter(({ sure, suggestions }) => suggestions.length > 0 && (all || sure))
    .map(({ start, end, suggestions }) => ({ start, end, text: suggestions[0] }));
}

export function describeFinding({ text, suggestions }: Finding): string {
  return suggestions.length > 0 ? `Did you mean ${quote(suggestions[0])}?` : `Unknown word ${quote(text)}.`;
}

/** On one line, though the words may be wrapped over two. */
export function quote(words: string): string {
  return `'${words.replace(/\s[\s>]*/g, " ")}'`;
}
