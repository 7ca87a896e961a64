import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Finding } from "../../core/finding.ts";
import { isWanted } from "../../core/report/report.ts";
import { byPosition, contains, countUpTo, overlaps, type Replacement, type Span } from "../../core/span.ts";

/** A window's findings under some model, or nothing while that model has not read it. */
export type FindingsOf = (window: DocumentWindow, prose: ProseDocument) => readonly Finding[] | undefined;

export interface Sources {
  readonly main: FindingsOf;
  /** The n-gram model's, which stand in until `main` answers. */
  readonly preview: FindingsOf;
  /** Whether `main` will answer soon for the windows that it lacks. */
  readonly isMainExpected: boolean;
}

export interface Underline extends Finding {
  /** It depends on words that have changed since, so nothing is offered for it until they are read. */
  readonly isStale?: boolean;
}

/** In characters: how near an edit must be to change what is right for a real word. */
const CONTEXT = 40;

/** The findings that are shown. They move with each edit, so that they neither flicker nor go astray while it is read. */
export class Underlines {
  all: readonly Underline[] = [];
  /** What the main model has read, and no edit has touched since. */
  #settled: readonly Span[] = [];

  /** While a window waits for `main`, its old findings on untouched words stay, and `preview` adds only non-words. */
  refresh(prose: ProseDocument, part: Span | undefined, { main, preview, isMainExpected }: Sources): void {
    const oldFindings = spansOverlapping(this.all);
    const oldSettled = spansOverlapping(this.#settled);
    const settled: Span[] = [];
    const fresh = prose.windows.flatMap((window) => {
      const { source } = window.placed;
      const final = main(window, prose);
      if (final) {
        settled.push(source);
        return final;
      }
      const read = oldSettled(source).map(({ start, end }) => ({
        start: Math.max(source.start, start),
        end: Math.min(source.end, end),
      }));
      settled.push(...read);
      const wasRead = (finding: Finding): boolean => read.some((span) => contains(span, finding));
      const early = preview(window, prose);
      const isAlone = early !== undefined && !isMainExpected;
      const kept = oldFindings(source).filter(
        (finding) =>
          contains(source, finding) && isWanted(finding, prose) && (!isAlone || (wasRead(finding) && !finding.isStale)),
      );
      const added = (early ?? []).filter(
        (finding) =>
          (finding.rule || ((isAlone || finding.kind === "non-word") && !wasRead(finding))) &&
          !kept.some((old) => overlaps(old, finding)),
      );
      return [...kept, ...added].sort(byPosition);
    });
    const around = <T extends Span>(old: readonly T[], inside: T[]): T[] =>
      part
        ? [...old.filter(({ end }) => end <= part.start), ...inside, ...old.filter(({ start }) => start >= part.end)]
        : inside;
    this.all = around(this.all, fresh);
    this.#settled = around(this.#settled, settled);
  }

  clear(): void {
    this.all = [];
    this.#settled = [];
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
    this.all = this.all.flatMap((finding) =>
      finding.end < start
        ? judged(finding, finding.end, start)
        : finding.start > end
          ? moved(judged(finding, end, finding.start))
          : [],
    );
    this.#settled = this.#settled.flatMap((span) =>
      span.end < start
        ? span
        : [
            { start: span.start, end: Math.min(span.end, start - 1) },
            moved({ start: Math.max(span.start, end + 1), end: span.end }),
          ].filter((piece) => piece.start < piece.end),
    );
  }
}

/** A look-up among sorted, disjoint spans. */
function spansOverlapping<T extends Span>(spans: readonly T[]): (range: Span) => T[] {
  const starts = spans.map(({ start }) => start);
  const ends = spans.map(({ end }) => end);
  return (range) => spans.slice(countUpTo(ends, range.start), countUpTo(starts, range.end - 1));
}
