import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Finding } from "../../core/finding.ts";
import type { Sensitivity } from "../../core/preferences.ts";
import { isWanted } from "../../core/report/report.ts";
import { byPosition, contains, countUpTo, overlaps, type Replacement, type Span } from "../../core/span.ts";

/**
 * A window's findings under some model, or nothing while that model has not read it. With `isLenient`, they are those that
 * a text full of errors would get.
 */
export type FindingsOf = (window: DocumentWindow, isLenient?: boolean) => readonly Finding[] | undefined;

export interface Underline extends Finding {
  /** It depends on words that have changed since, so nothing is offered for it until they are read. */
  readonly isStale?: boolean;
  /** Another finding was mended while it showed. That lowers the document's rate of errors, and must not take it away. */
  readonly isHeld?: boolean;
}

/** In characters: how near an edit must be to change what is right for a real word. */
const CONTEXT = 40;

/** The findings that are shown. They move with each edit, so that they neither flicker nor go astray while it is read. */
export class Underlines {
  all: readonly Underline[] = [];
  #sensitivity?: Sensitivity;

  /** While a window waits for the `chosen` model, its old findings on untouched words stay, and `standIn` adds its own. */
  refresh(prose: ProseDocument, part: Span | undefined, chosen?: FindingsOf, standIn?: FindingsOf): void {
    const oldFindings = spansOverlapping(this.all);
    const keepsHeld = prose.preferences.sensitivity === this.#sensitivity;
    const fresh = prose.windows.flatMap((window) => {
      const { source } = window.placed;
      const [old, final] = [oldFindings(source), chosen?.(window)];
      const held = keepsHeld ? old.filter(({ isHeld }) => isHeld) : [];
      if (final) return held.length > 0 ? withHeld(final, chosen?.(window, true) ?? [], held) : final;
      const early = standIn?.(window);
      const kept = old.filter((one) => contains(source, one) && isWanted(one, prose) && !(early && one.isStale));
      const added = (early ?? []).filter((finding) => !kept.some((other) => overlaps(other, finding)));
      return [...kept, ...added].sort(byPosition);
    });
    this.#sensitivity = prose.preferences.sensitivity;
    this.all = part
      ? [
          ...this.all.filter(({ end }) => end <= part.start),
          ...fresh,
          ...this.all.filter(({ start }) => start >= part.end),
        ]
      : fresh;
  }

  clear(): void {
    this.all = [];
  }

  /** `before` is the text that the change is made in. */
  shift({ start, end, text }: Replacement, before: string): void {
    const growth = text.length - (end - start);
    const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + growth, end: span.end + growth });
    const judged = (finding: Underline, from: number, to: number): Underline =>
      finding.kind !== "non-word" && to - from <= CONTEXT && !/\n\s*\n/.test(before.slice(from, to))
        ? { ...finding, isStale: true }
        : finding;
    // An edit at a word's edge changes that word too.
    const isMend = this.all.some((finding) => finding.end >= start && finding.start <= end);
    this.all = (isMend ? this.all.map((finding) => ({ ...finding, isHeld: true })) : this.all).flatMap((finding) =>
      finding.end < start
        ? judged(finding, finding.end, start)
        : finding.start > end
          ? moved(judged(finding, end, finding.start))
          : [],
    );
  }
}

/** Adds those of the `lenient` findings that were `held`. No fix among them is sure, since a fresh check lacks them. */
function withHeld(findings: readonly Finding[], lenient: readonly Finding[], held: readonly Span[]): Underline[] {
  const isHeld = (finding: Finding): boolean => held.some((one) => byPosition(one, finding) === 0);
  const added = lenient.filter((one) => isHeld(one) && !findings.some((other) => overlaps(other, one)));
  return [...findings, ...added.map((finding) => ({ ...finding, sure: false }))]
    .map((finding) => ({ ...finding, isHeld: isHeld(finding) }))
    .sort(byPosition);
}

/** A look-up among sorted, disjoint spans. */
function spansOverlapping<T extends Span>(spans: readonly T[]): (range: Span) => T[] {
  const starts = spans.map(({ start }) => start);
  const ends = spans.map(({ end }) => end);
  return (range) => spans.slice(countUpTo(ends, range.start), countUpTo(starts, range.end - 1));
}
