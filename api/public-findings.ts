import { TextDocument } from "vscode-languageserver-textdocument";
import type { ProseDocument } from "../core/document/document.ts";
import { type Finding, inItsSentence, type Notice } from "../core/finding.ts";
import type { Place } from "../core/prose/paragraph.ts";
import { contains } from "../core/span.ts";
import type * as api from "./types.ts";

export interface PlacedFinding extends Finding {
  /** In an archive. */
  readonly place?: Place;
}

/** Lines and columns count from 1, and the end is just past the text. */
export interface LocatedFinding extends PlacedFinding {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** An archive's findings, each by its paragraph and its sentence. */
export function inSentences({ windows }: ProseDocument, findings: readonly Finding[]): PlacedFinding[] {
  return findings.map((finding) => ({
    ...inItsSentence(finding),
    // A text box lies within another paragraph, and so comes after it.
    place: windows.findLast(({ placed }) => contains(placed.source, finding))?.placed.paragraph.place,
  }));
}

/** As in "paragraph 3, footnote". */
export function describePlace({ slide, paragraph, part }: Place = {}): string {
  return [slide && `slide ${slide}`, paragraph && `paragraph ${paragraph}`, part].filter(Boolean).join(", ");
}

/** A path or a sentence counts as line 1. */
export function locate(text: string, findings: readonly PlacedFinding[]): LocatedFinding[] {
  const lines = TextDocument.create("", "", 0, text);
  return findings.map((finding) => {
    const [from, to] = [finding.start, finding.end].map((offset) =>
      finding.within ? { line: 0, character: offset } : lines.positionAt(offset),
    );
    return {
      ...finding,
      line: from.line + 1,
      column: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    };
  });
}

/** As the package returns it and `check --format json` prints it. */
export function publicFinding(finding: LocatedFinding): api.Finding {
  const { start, end, line, column, text, kind, where, cell, rule, confidence, sure, suggestions, manual } = finding;
  const { within, heading = "", place } = finding;
  const inArchive = within && where !== "filename" ? { heading, ...place, sentence: within } : {};
  const optional = { ...(cell && { cell }), ...inArchive, ...(rule && { rule }), ...(manual && { manual }) };
  return { start, end, line, column, text, kind, where, ...optional, confidence, sure, suggestions: [...suggestions] };
}

/** With the file's name and, if it is about one place, the line. */
export function describeNotice(name: string, source: string, { span, message }: Notice): string {
  const line = span && TextDocument.create("", "", 0, source).positionAt(span.start).line + 1;
  return `${name}${line ? `:${line}` : ""}: ${message}`;
}
