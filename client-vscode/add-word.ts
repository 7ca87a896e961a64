import { commands, window } from "vscode";
import { COMMANDS, type RecurringWord } from "../server/protocol/commands.ts";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/u;
const LISTS = [
  { label: "Project dictionary", description: "shared with everyone who works on it", scope: "project" },
  { label: "User dictionary", description: "yours, in every project", scope: "user" },
];

/** Asks for a word, which starts as the one at the cursor, and for the list that it goes into. */
export async function addWord(): Promise<void> {
  const { document, selection } = window.activeTextEditor ?? {};
  const range = selection?.isEmpty ? document?.getWordRangeAtPosition(selection.active, WORD) : selection;
  const word = (
    await window.showInputBox({ prompt: "The word to accept", value: range && document?.getText(range) })
  )?.trim();
  const list = word && (await window.showQuickPick(LISTS, { placeHolder: `Add '${word}' to` }));
  if (list) await commands.executeCommand(COMMANDS.addWord, word, list.scope, document?.uri.toString() ?? null);
}

/** Checks the workspace, and offers each unknown word that recurs in it once, for the project's dictionary. */
export async function addRecurringWords(): Promise<void> {
  const words = await commands.executeCommand<RecurringWord[] | undefined>(COMMANDS.recurringWords);
  if (words?.length === 0) void window.showInformationMessage("nlmspell: No unknown word occurs more than once.");
  if (!words?.length) return;
  const items = words.map(({ word, uses, uri }) => ({ label: word, description: `${uses} uses`, uri }));
  const placeHolder = "Tick the words that are right, to add them to the project dictionary";
  for (const { label, uri } of (await window.showQuickPick(items, { placeHolder, canPickMany: true })) ?? [])
    await commands.executeCommand(COMMANDS.addWord, label, "project", uri);
}
