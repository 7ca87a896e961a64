import { type ClientCapabilities, type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver";
import { quote } from "../core/finding.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { dictionaryCommands } from "./dictionary.ts";
import type { OpenDocument } from "./open-document.ts";
import { toSpan } from "./positions.ts";
import { toWorkspaceEdit } from "./workspace-edit.ts";

/** Editors ask unprompted and often, so this only reads findings that exist. */
export function quickFixes(
  document: OpenDocument,
  { range, context }: CodeActionParams,
  client: ClientCapabilities,
): CodeAction[] {
  if (context.only && !context.only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty))
    return [];
  const { text, findings } = document;
  const asked = toSpan(text, range);
  // A cursor at a word's edge counts. The diagnostics in the request do not: Neovim sends all on the line.
  return findings
    .filter(({ start, end }) => start <= asked.end && asked.start <= end)
    .flatMap((finding) => {
      const common = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(document, finding)] };
      const changes = finding.suggestions.map((suggestion, rank) => ({
        ...common,
        title: `Change ${quote(finding.text)} to ${quote(suggestion)}`,
        isPreferred: rank === 0,
        edit: toWorkspaceEdit(text, [{ start: finding.start, end: finding.end, text: suggestion }], client),
      }));
      return [
        ...changes,
        ...dictionaryCommands(document, finding).map((command) => ({ ...common, title: command.title, command })),
      ];
    });
}
