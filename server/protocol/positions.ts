// The one place where offsets and LSP positions meet. Both count UTF-16 code units.
import type { ClientCapabilities, Range, WorkspaceEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../../core/finding.ts";
import type { Replacement, Span } from "../../core/span.ts";

export type LocatedFinding = Finding & { readonly range: Range };

/** What lies `within` a path or an archive is shown at the top of the file. */
export function toRange(document: TextDocument, { start, end, within }: Span & { within?: string }): Range {
  return { start: document.positionAt(within ? 0 : start), end: document.positionAt(within ? 0 : end) };
}

export function located(document: TextDocument, findings: readonly Finding[]): LocatedFinding[] {
  return findings.map((finding) => ({ ...finding, range: toRange(document, finding) }));
}

export function toSpan(document: TextDocument, { start, end }: Range): Span {
  const [from, to] = [document.offsetAt(start), document.offsetAt(end)];
  return { start: Math.min(from, to), end: Math.max(from, to) };
}

/** The edit carries each document's version wherever the editor says that it takes one. */
export function toWorkspaceEdit(
  changes: readonly (readonly [TextDocument, readonly Replacement[]])[],
  client: ClientCapabilities,
): WorkspaceEdit {
  const documentChanges = changes
    .filter(([, replacements]) => replacements.length > 0)
    .map(([text, replacements]) => ({
      textDocument: { uri: text.uri, version: text.version },
      edits: replacements.map((one) => ({ range: toRange(text, one), newText: one.text })),
    }));
  if (client.workspace?.workspaceEdit?.documentChanges) return { documentChanges };
  return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}
