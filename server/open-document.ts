import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { DocumentWindow, ProseDocument } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { type Format, formatOfDocument, formatOfScript } from "../core/prose/formats.ts";
import type { Reader } from "../core/prose/prose.ts";
import { isWanted } from "../core/report.ts";
import type { Rules } from "../core/rules.ts";
import { byPosition, contains, countUpTo, difference, overlaps, type Replacement, type Span } from "../core/span.ts";
import { openDocument } from "../workspace/checker.ts";
import type { Settings } from "../workspace/settings.ts";
import { toSpan } from "./positions.ts";

/** A window's findings under some model, or nothing while that model has not read it. */
export type FindingsOf = (window: DocumentWindow, prose: ProseDocument) => readonly Finding[] | undefined;

/** How a document is to be checked. */
export interface Setup {
  readonly isChecked: boolean;
  readonly settings: Settings;
  readonly rules: Rules;
}

/** A document in the editor, with findings that always fit its current text. */
export class OpenDocument {
  readonly text: TextDocument;
  /** Unset from an edit until the text is read again. */
  prose?: ProseDocument;
  findings: readonly Finding[] = [];
  /** Where the last edit was. */
  focus = 0;
  /** Unset if the document has never been saved. */
  readonly path?: string;
  /** Unset if it is of no known kind, and is not checked. */
  readonly format?: Format;
  /** Unset until the format's code is loaded. */
  reader?: Reader;
  /** Unset until the editor has told its settings. */
  setup?: Setup;
  /** The `anchorKey` of each finding that was ignored while it had no path. */
  readonly ignored = new Set<string>();
  /** What the model in use has read, and no edit has touched since. */
  #settled: Span[] = [];

  constructor({ uri, languageId, version, text }: TextDocumentItem) {
    this.text = TextDocument.create(uri, languageId, version, text);
    this.path = pathOf(uri);
    this.format = formatOfDocument(languageId, URI.parse(uri).path) ?? formatOfScript(text);
  }

  edit(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) {
      const before = this.text.getText();
      const span = "range" in change ? toSpan(this.text, change.range) : { start: 0, end: before.length };
      // Some editors send whole lines, or the whole text, for one keystroke.
      const { start, end, text } = difference(before.slice(span.start, span.end), change.text);
      if (start < end || text !== "") this.#shift({ start: span.start + start, end: span.start + end, text });
      TextDocument.update(this.text, [change], version);
    }
    TextDocument.update(this.text, [], version);
    this.prose = undefined;
  }

  read(): void {
    const { reader, setup } = this;
    if (!setup || (setup.isChecked && !reader)) return;
    // Should the reader throw, the document has no windows, and nothing waits for them.
    this.prose = openDocument("", () => ({ paragraphs: [], comments: [], names: [] }));
    if (setup.isChecked && reader) this.prose = openDocument(this.text.getText(), reader, setup.rules);
  }

  /** While a window waits for `main`, its old findings on untouched words stay, and `preview` adds only non-words. */
  refresh(main: FindingsOf, preview: FindingsOf): void {
    const { prose } = this;
    if (!prose) return;
    const oldFindings = spansOverlapping(this.findings);
    const oldSettled = spansOverlapping(this.#settled);
    const settled: Span[] = [];
    this.findings = prose.windows.flatMap((window) => {
      const { source } = window.placed;
      const final = main(window, prose);
      if (final) {
        settled.push(source);
        return final;
      }
      const { start, end } = source;
      const read = oldSettled(source).map((span) => ({
        start: Math.max(start, span.start),
        end: Math.min(end, span.end),
      }));
      settled.push(...read);
      const kept = oldFindings(source).filter((finding) => contains(source, finding) && isWanted(finding, prose));
      const added = (preview(window, prose) ?? []).filter(
        (finding) =>
          (finding.rule || (finding.kind === "non-word" && !read.some((span) => contains(span, finding)))) &&
          !kept.some((old) => overlaps(old, finding)),
      );
      return [...kept, ...added].sort(byPosition);
    });
    this.#settled = settled;
  }

  #shift({ start, end, text }: Replacement): void {
    const growth = text.length - (end - start);
    const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + growth, end: span.end + growth });
    // An edit at a word's edge changes that word too.
    this.findings = this.findings.flatMap((finding) =>
      finding.end < start ? finding : finding.start > end ? moved(finding) : [],
    );
    this.#settled = this.#settled
      .flatMap((span) => [
        { start: span.start, end: Math.min(span.end, start - 1) },
        moved({ start: Math.max(span.start, end + 1), end: span.end }),
      ])
      .filter((span) => span.start < span.end);
    this.focus = start;
  }
}

/** The path of a URI that stands for a file on this machine. */
export function pathOf(uri: unknown): string | undefined {
  return typeof uri === "string" && uri.startsWith("file:") ? URI.parse(uri).fsPath : undefined;
}

/** A look-up among sorted, disjoint spans. */
function spansOverlapping<T extends Span>(spans: readonly T[]): (range: Span) => T[] {
  const starts = spans.map(({ start }) => start);
  const ends = spans.map(({ end }) => end);
  return (range) => spans.slice(countUpTo(ends, range.start), countUpTo(starts, range.end - 1));
}
