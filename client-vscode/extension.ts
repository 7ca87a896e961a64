import { commands, DiagnosticSeverity, type ExtensionContext, Uri, window, workspace } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { COMMANDS, type WorkspaceSummary } from "../server/protocol/commands.ts";
import { DOCUMENT_STATUS_NOTIFICATION, STATUS_NOTIFICATION } from "../server/protocol/status.ts";
import { addRecurringWords, addWord } from "./add-word.ts";
import { createClient, SCHEMES } from "./client.ts";
import type { Action } from "./describe-status.ts";
import { allFindings, goToFinding } from "./findings.ts";
import { focusedDocument } from "./focused-document.ts";
import manifest from "./manifest.json" with { type: "json" };
import { offerTrackedChanges, trackChanges } from "./manuscripts.ts";
import { loadNotebook } from "./notebooks.ts";
import { isEnabled, SECTION, toggleEnabled } from "./settings.ts";
import { MENU_COMMAND, StatusItem } from "./status-item.ts";

const PROXY_SETTINGS = ["http.proxy", "http.noProxy", "http.proxyStrictSSL"];

let client: LanguageClient | undefined;
/** The folders whose files were checked, or nothing for the workspace. A new server checks them again. */
const checkedFolders = new Set<string | undefined>();
/** Starts and stops wait for each other, since two clients would register the same commands. */
let switching = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const status = new StatusItem();
  const output = window.createOutputChannel(SECTION, { log: true });
  let isOn = false;

  function restart(): Promise<void> {
    isOn = isEnabledAnywhere();
    switching = switching.then(async () => {
      await deactivate();
      status.showServer(isOn ? "running" : "off");
      if (!isOn) return;
      const own = createClient(context, output);
      client = own;
      own.onNotification(STATUS_NOTIFICATION, (update) => status.showStatus(update));
      own.onNotification(DOCUMENT_STATUS_NOTIFICATION, (update) => status.showDocument(update));
      own.onDidChangeState(({ newState }) => {
        // The library starts a server that has crashed again by itself.
        if (client === own) status.showServer(newState === State.Stopped ? "stopped" : "running");
      });
      // The client has shown the reason already.
      await own.start().catch(() => status.showServer("stopped"));
      for (const folder of own.isRunning() ? checkedFolders : []) void checkFolder(folder);
    });
    return switching;
  }

  const toggle = (): Promise<void> => toggleEnabled(window.activeTextEditor?.document);
  const actions: Record<string, (uri?: Uri) => unknown> = {
    correct: whenRunning(() => onDocument(COMMANDS.correctDocument)),
    review: whenRunning(() => onDocument(COMMANDS.reviewDocument)),
    check: whenRunning(() => onDocument(COMMANDS.checkDocument)),
    checkWorkspace: whenRunning(() => listFindings()),
    checkFolder: whenRunning((folder) => listFindings(folder?.toString())),
    reviewWorkspace: whenRunning(
      async () => (await checkFolder()) && commands.executeCommand(COMMANDS.reviewWorkspace),
    ),
    track: whenRunning(trackChanges),
    next: () => goToFinding(1),
    previous: () => goToFinding(-1),
    addWord: whenRunning(addWord),
    addRecurringWords: whenRunning(addRecurringWords),
    download: whenRunning(() => commands.executeCommand(COMMANDS.downloadModel)),
    toggle,
    restart,
  };
  context.subscriptions.push(
    status,
    output,
    offerTrackedChanges(),
    ...Object.entries(actions).map(([name, act]) => commands.registerCommand(`${SECTION}.editor.${name}`, act)),
    commands.registerCommand(MENU_COMMAND, () =>
      !isOn ? toggle() : client?.isRunning() ? showMenu(status.actions) : restart(),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidOpenTextDocument((document) => !isOn && isEnabled(document) && restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (isOn !== isEnabledAnywhere() || PROXY_SETTINGS.some((key) => change.affectsConfiguration(key)))
        void restart();
    }),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  // One that has crashed or never started cannot be stopped, and need not be.
  await old?.dispose().catch(() => {});
}

/** Checking may be off in general, and on for one folder or language. */
function isEnabledAnywhere(): boolean {
  return [undefined, ...(workspace.workspaceFolders ?? []), ...workspace.textDocuments].some(isEnabled);
}

function whenRunning(act: (uri?: Uri) => PromiseLike<unknown>): (uri?: Uri) => Promise<unknown> {
  return async (uri) => {
    await switching;
    if (client?.isRunning()) return act(uri);
    return void window.showInformationMessage(
      `nlmspell is not running. Use "nlmspell: ${isEnabledAnywhere() ? "Restart" : "Turn On/Off"}".`,
    );
  };
}

async function onDocument(command: string): Promise<unknown> {
  const [focused, cell] = [await focusedDocument(), window.activeNotebookEditor?.notebook.getCells()[0]];
  // A rendered cell has no cursor.
  const uri = (focused?.uri.scheme === "vscode-scm" ? focused : (cell?.document ?? focused))?.uri;
  if (uri && SCHEMES.includes(uri.scheme)) return commands.executeCommand(command, uri.toString());
  return void window.showInformationMessage("nlmspell: Put the cursor in a document that you can edit first.");
}

/** When it returns, the notebooks with findings are loaded, so that an edit goes to their cells. */
async function checkFolder(uri?: string): Promise<WorkspaceSummary | undefined> {
  const summary = await commands.executeCommand<WorkspaceSummary | undefined>(COMMANDS.checkWorkspace, uri);
  if (summary?.files) checkedFolders.add(uri);
  for (const notebook of summary?.notebooks ?? []) await loadNotebook(Uri.parse(notebook));
  return summary;
}

async function listFindings(uri?: string): Promise<void> {
  if (!(await checkFolder(uri))?.findings) return;
  // The Problems list leaves out hints.
  const all = allFindings();
  if (all[0] && all.every(({ severity }) => severity === DiagnosticSeverity.Hint)) await goToFinding(1);
  else await commands.executeCommand("workbench.panel.markers.view.focus");
}

async function showMenu(first: readonly Action[]): Promise<void> {
  const { commands: all, menus } = manifest.contributes;
  const others = all
    .filter(({ command }) => !menus.commandPalette.some((hidden) => hidden.command === command))
    .map(({ title, command }): Action => ({ label: title, command }));
  const chosen = await window.showQuickPick([...first, ...others], { placeHolder: "nlmspell" });
  if (chosen) await commands.executeCommand(chosen.command, ...(chosen.given ?? []));
}
