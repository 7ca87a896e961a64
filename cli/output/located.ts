import { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../../core/finding.ts";

/** Lines and columns count from 1, and the end is just past the text. */
export interface LocatedFinding extends Finding {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function locate({
  text,
  findings,
}: {
  readonly text: string;
  readonly findings: readonly Finding[];
}): LocatedFinding[] {
  const lines = TextDocument.create("", "", 0, text);
  return findings.map((finding) => {
    const [from, to] = [lines.positionAt(finding.start), lines.positionAt(finding.end)];
    return {
      ...finding,
      line: from.line + 1,
      column: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    };
  });
}
