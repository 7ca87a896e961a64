import type { ClientCapabilities, WorkspaceEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Replacement } from "../core/span.ts";
import { toTextEdit } from "./positions.ts";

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
