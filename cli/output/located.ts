import { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../../core/finding.ts";
import type { CheckedFile } from "../checking.ts";

/** Lines and columns count from 1. */
export interface LocatedFinding extends Finding {
  readonly line: number;
  readonly column: number;
}

export function locate({ path, text, findings }: CheckedFile): LocatedFinding[] {
  const lines = TextDocument.create(path, "", 0, text);
  return findings.map(({ start, end, ...rest }) => {
    const { line, character } = lines.positionAt(start);
    return { start, end, line: line + 1, column: character + 1, ...rest };
  });
}
