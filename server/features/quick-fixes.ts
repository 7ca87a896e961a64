import {
  type ClientCapabilities,
  CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  Command,
} from "vscode-languageserver";
import { renamingOf } from "../../api/project/rename.ts";
import { type Finding, isReplaceable, quote } from "../../core/finding.ts";
import { dismissalOf } from "../../core/report/ignored.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Underline } from "../documents/underlines.ts";
import { COMMANDS } from "../protocol/commands.ts";
import { located, toSpan, toWorkspaceEdit } from "../protocol/positions.ts";
import { addLocaleCommand } from "./add-locale.ts";
import { repeatsOf } from "./correct-document.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { SCOPES } from "./dictionary.ts";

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
  const offers = offer ? [actionFor(offer)] : [];
  if (findings.length === 0) return offers;

  const actions = findings.flatMap((finding): CodeAction[] => {
    const common = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(finding, document.setup)] };
    const changes = (isReplaceable(finding) ? finding.suggestions : []).map((suggestion, rank) => ({
      ...common,
      title: `Change ${quote(finding.text)} to ${quote(suggestion)}`,
      isPreferred: rank === 0,
      edit: toWorkspaceEdit([[text, [{ start: finding.start, end: finding.end, text: suggestion }]]], client),
    }));
    const word = finding.anchor.word.toLowerCase();
    const isFirst = findings.find(({ anchor }) => anchor.word.toLowerCase() === word) === finding;
    return [...changes, ...commandsOn(finding, document, isFirst).map((one) => ({ ...actionFor(one), ...common }))];
  });
  // Not of the kind `source.fixAll`, which editors run on save.
  const whole = Command.create("Correct whole document", COMMANDS.correctDocument, text.uri, { version: text.version });
  return [...actions, actionFor(whole), ...offers];
}

function actionFor(command: Command): CodeAction {
  return CodeAction.create(command.title, command, CodeActionKind.QuickFix);
}

/** What concerns every use of a word is offered only at the first. */
function commandsOn(finding: Finding, document: OpenDocument, isFirst: boolean): Command[] {
  const { start, end, text, where, suggestions, anchor, excerpt, unknownWord } = finding;
  const { uri, version } = document.text;
  const commands: Command[] = [];
  for (const fix of where === "identifier" ? suggestions.map((text) => ({ start, end, text })) : []) {
    const { name, newName } = renamingOf(document.text.getText(), fix);
    commands.push(Command.create(`Rename ${quote(name)} to ${quote(newName)}`, COMMANDS.rename, uri, version, fix));
  }
  const repeats = isFirst && isReplaceable(finding) ? repeatsOf(finding, document).length : 0;
  if (repeats > 1) {
    const title = `Fix all ${repeats} in this file: ${quote(text)} to ${quote(suggestions[0])}`;
    commands.push(Command.create(title, COMMANDS.fixAll, uri, version, start));
  }
  for (const scope of isFirst && unknownWord ? SCOPES : []) {
    const title = `Add ${quote(unknownWord as string)} to the ${scope} dictionary`;
    commands.push(Command.create(title, COMMANDS.addWord, unknownWord, scope, uri));
  }
  commands.push(Command.create(`Ignore ${quote(anchor.word)} here`, COMMANDS.ignoreHere, uri, anchor));
  // A real word is never offered for a list, which would hide its misuses.
  if (isFirst && !unknownWord && document.owner) {
    const [right] = excerpt.suggestions;
    const title = `Dismiss ${quote(anchor.word)}${right ? ` to ${quote(right)}` : ""} in the whole project`;
    commands.push(Command.create(title, COMMANDS.ignoreHere, uri, dismissalOf(anchor.word, right)));
  }
  return commands;
}
