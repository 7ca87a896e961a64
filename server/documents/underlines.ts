import type { Finding } from "../../core/finding.ts";
import type { Sensitivity } from "../../core/preferences.ts";
import { isWanted } from "../../core/report/report.ts";
import { byPosition, contains, countUpTo, overlaps, type Replacement, type Span } from "../../core/span.ts";
import type { Parse } from "./parse.ts";
import type { WindowResults } from "./window-results.ts";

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

  /** While a window waits for the chosen model, its old findings on untouched words stay, and a stand-in adds its own. */
  refresh(parse: Parse, results: WindowResults): void {
    const [{ prose, part }, findingsOf] = [parse, results.deciderFor(parse)];
    const oldFindings = spansOverlapping(this.all);
    const keepsHeld = prose.preferences.sensitivity === this.#sensitivity;
    const fresh = prose.windows.flatMap((window) => {
      const { source } = window.placed;
      const [old, found] = [oldFindings(source), findingsOf(window)];
      const held = keepsHeld ? old.filter(({ isHeld }) => isHeld) : [];
      if (found && results.of(window)?.isFinal)
        return held.length > 0 ? withHeld(found, findingsOf(window, true) ?? [], held) : found;
      const kept = old.filter((one) => contains(source, one) && isWanted(one, prose) && !(found && one.isStale));
      const added = (found ?? []).filter((finding) => !kept.some((other) => overlaps(other, finding)));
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
