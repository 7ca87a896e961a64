// The one place where offsets and LSP positions meet. Both count UTF-16 code units.
import type { ClientCapabilities, Range, TextEdit, WorkspaceEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Replacement, Span } from "../../core/span.ts";

export function toRange(document: TextDocument, { start, end }: Span): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function toSpan(document: TextDocument, { start, end }: Range): Span {
  const [from, to] = [document.offsetAt(start), document.offsetAt(end)];
  return { start: Math.min(from, to), end: Math.max(from, to) };
}

function toTextEdit(document: TextDocument, replacement: Replacement): TextEdit {
  return { range: toRange(document, replacement), newText: replacement.text };
}

/** The edit carries the document's version wherever the editor says that it takes one. */
export function toWorkspaceEdit(
  document: TextDocument,
  replacements: readonly Replacement[],
  client: ClientCapabilities,
): WorkspaceEdit {
  const { uri, version } = document;
  const edits = replacements.map((replacement) => toTextEdit(document, replacement));
  if (!client.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: edits } };
  return { documentChanges: [{ textDocument: { uri, version }, edits }] };
}
