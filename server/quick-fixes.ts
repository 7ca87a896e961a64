import { type ClientCapabilities, type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver";
import { quote } from "../core/finding.ts";
import type { Settings } from "../workspace/settings.ts";
import { toDiagnostic } from "./diagnostics.ts";
import type { OpenDocument } from "./open-document.ts";
import { toSpan } from "./positions.ts";
import { toWorkspaceEdit } from "./workspace-edit.ts";

/** Editors ask unprompted and often, so this only reads findings that exist. */
export function quickFixes(
  { text, findings }: OpenDocument,
  { range, context }: CodeActionParams,
  settings: Settings,
  client: ClientCapabilities,
): CodeAction[] {
  if (context.only && !context.only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty))
    return [];
  const asked = toSpan(text, range);
  // A cursor at a word's edge counts. The diagnostics in the request do not: Neovim sends all on the line.
  return findings
    .filter(({ start, end }) => start <= asked.end && asked.start <= end)
    .flatMap((finding) =>
      finding.suggestions.map((suggestion, rank) => ({
        title: `Change ${quote(finding.text)} to ${quote(suggestion)}`,
        kind: CodeActionKind.QuickFix,
        isPreferred: rank === 0,
        diagnostics: [toDiagnostic(text, finding, settings)],
        edit: toWorkspaceEdit(text, [{ start: finding.start, end: finding.end, text: suggestion }], client),
      })),
    );
}
