import { commands, type Disposable, type Tab, type Uri, window } from "vscode";
import { COMMANDS } from "../server/protocol/commands.ts";
import { allFindings } from "./findings.ts";

const MANUSCRIPT = /(?<!\.checked)\.(?:do[ct][xm]|o[dt]t)$/i;
const OFFER = "Write Copy with Tracked Changes";

function uriOfTab(tab: Tab | undefined = window.tabGroups.activeTabGroup.activeTab): Uri | undefined {
  return (tab?.input as { uri?: Uri } | undefined)?.uri;
}

export function trackChanges(uri: Uri | undefined = uriOfTab()): Thenable<unknown> {
  return commands.executeCommand(COMMANDS.trackChanges, uri?.toString());
}

/** A click on a manuscript's finding opens a tab that can only say that the file is binary. */
export function offerTrackedChanges(): Disposable {
  return window.tabGroups.onDidChangeTabs(async ({ opened }) => {
    const uri = opened.map((tab) => uriOfTab(tab)).find((one) => one && MANUSCRIPT.test(one.path));
    if (!uri || !allFindings().some((finding) => finding.uri.path === uri.path)) return;
    const message = `nlmspell: ${uri.path.split("/").at(-1)} has findings to review in a word processor.`;
    if (await window.showInformationMessage(message, OFFER)) await trackChanges(uri);
  });
}
