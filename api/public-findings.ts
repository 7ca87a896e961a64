import { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding, Notice } from "../core/finding.ts";
import type * as api from "./types.ts";

/** Lines and columns count from 1, and the end is just past the text. */
export interface LocatedFinding extends Finding {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A path or a sentence counts as line 1. */
export function locate({ text, findings }: { text: string; findings: readonly Finding[] }): LocatedFinding[] {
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

/** Findings as the package returns them and `check --format json` prints them. */
export function publicFindings(source: string, findings: readonly Finding[]): api.Finding[] {
  return locate({ text: source, findings }).map((finding) => {
    const { start, end, line, column, text, kind, where, cell, rule, confidence, sure, manual, within } = finding;
    const inArchive = within && where !== "filename" ? { heading: finding.heading ?? "", sentence: within } : {};
    const optional = { ...(cell && { cell }), ...inArchive, ...(rule && { rule }), ...(manual && { manual }) };
    return {
      start,
      end,
      line,
      column,
      text,
      kind,
      where,
      ...optional,
      confidence,
      sure,
      suggestions: [...finding.suggestions],
    };
  });
}

/** With the file's name and, if it is about one place, the line. */
export function describeNotice(name: string, source: string, { span, message }: Notice): string {
  const line = span && TextDocument.create("", "", 0, source).positionAt(span.start).line + 1;
  return `${name}${line ? `:${line}` : ""}: ${message}`;
}
