import { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding, Notice } from "../core/finding.ts";
import type * as api from "./types.ts";

/** Findings as the package returns them and `check --format json` prints them. */
export function publicFindings(source: string, findings: readonly Finding[]): api.Finding[] {
  const lines = TextDocument.create("", "", 0, source);
  return findings.map(({ start, end, text, kind, where, cell, rule, confidence, sure, manual, suggestions }) => {
    const { line, character } = lines.positionAt(start);
    const place = { start, end, line: line + 1, column: character + 1 };
    return {
      ...place,
      text,
      kind,
      where,
      ...(cell && { cell }),
      ...(rule && { rule }),
      confidence,
      sure,
      ...(manual && { manual }),
      suggestions: [...suggestions],
    };
  });
}

/** With the file's name and, if it is about one place, the line. */
export function describeNotice(name: string, source: string, { span, message }: Notice): string {
  const line = span && TextDocument.create("", "", 0, source).positionAt(span.start).line + 1;
  return `${name}${line ? `:${line}` : ""}: ${message}`;
}
