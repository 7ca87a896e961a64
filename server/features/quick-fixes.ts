import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
} from "vscode-languageserver";
import { type Finding, isReplaceable, quote } from "../../core/finding.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Underline } from "../documents/underlines.ts";
import { COMMANDS } from "../protocol/commands.ts";
import { located, toSpan, toWorkspaceEdit } from "../protocol/positions.ts";
import { addLocaleCommand } from "./add-locale.ts";
import { repeatsOf } from "./correct-document.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { addWordCommands, dismissCommands, ignoreHereCommand } from "./dictionary.ts";
import { renameCommand } from "./rename.ts";

/** In a selection. No one reads a longer menu. */
const MOST_FINDINGS = 50;

/** Editors ask unprompted and often, so this only reads findings that exist. */
export function quickFixes(
  document: OpenDocument,
  { range, context }: CodeActionParams,
  client: ClientCapabilities,
): CodeAction[] {
  const { only, triggerKind } = context ?? {};
  if (only && !only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty)) return [];
  const { text } = document;
  const asked = toSpan(text, range);
  // This is how an editor collects actions to run on save.
  if (only && triggerKind === CodeActionTriggerKind.Automatic && asked.end - asked.start === text.getText().length)
    return [];
  // A cursor at a word's edge counts. The diagnostics in the request do not: Neovim sends all on the line.
  const isAsked = ({ start, end, isStale }: Underline): boolean => !isStale && start <= asked.end && asked.start <= end;
  const findings = [
    ...((asked.start === 0 && document.setup?.nameFindings) || []),
    ...located(text, document.findings.filter(isAsked).slice(0, MOST_FINDINGS)),
  ];
  // It concerns the whole document, so it must not light a bulb wherever the cursor rests.
  const offer = triggerKind === CodeActionTriggerKind.Automatic ? undefined : addLocaleCommand(document);
  const offers = offer ? [{ kind: CodeActionKind.QuickFix, title: offer.title, command: offer }] : [];
  if (findings.length === 0) return offers;

  const actions = findings.flatMap((finding): CodeAction[] => {
    const common = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(finding, document.setup)] };
    const changes = (isReplaceable(finding) ? finding.suggestions : []).map((suggestion, rank) => ({
      ...common,
      title: `Change ${quote(finding.text)} to ${quote(suggestion)}`,
      isPreferred: rank === 0,
      edit: toWorkspaceEdit([[text, [{ start: finding.start, end: finding.end, text: suggestion }]]], client),
    }));
    // What concerns every use of a word is offered once. A real word is never offered for a list.
    const word = finding.anchor.word.toLowerCase();
    const isFirst = findings.find(({ anchor }) => anchor.word.toLowerCase() === word) === finding;
    const additions = finding.unknownWord ? addWordCommands(document, finding.unknownWord) : [];
    const commands = [
      ...(finding.where === "identifier"
        ? finding.suggestions.map((one) => renameCommand(document, finding, one))
        : []),
      ...(isFirst ? [...fixAllCommand(document, finding), ...additions] : []),
      ignoreHereCommand(document, finding),
      ...(isFirst && !finding.unknownWord ? dismissCommands(document, finding) : []),
    ];
    return [...changes, ...commands.map((command) => ({ ...common, title: command.title, command }))];
  });
  // Not of the kind `source.fixAll`, which editors run on save.
  const command = {
    title: "Correct whole document",
    command: COMMANDS.correctDocument,
    arguments: [text.uri, { version: text.version }],
  };
  return [...actions, { kind: CodeActionKind.QuickFix, title: command.title, command }, ...offers];
}

function fixAllCommand(document: OpenDocument, finding: Finding): Command[] {
  const count = repeatsOf(finding, document).length;
  if (count < 2 || !isReplaceable(finding)) return [];
  const title = `Fix all ${count} in this file: ${quote(finding.text)} to ${quote(finding.suggestions[0])}`;
  return [{ title, command: COMMANDS.fixAll, arguments: [document.text.uri, document.text.version, finding.start] }];
}
