import { commands, type ExtensionContext, languages, window, workspace } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { COMMANDS } from "../server/protocol/commands.ts";
import { STATUS_NOTIFICATION, type Status } from "../server/protocol/status.ts";
import { addWord } from "./add-word.ts";
import { CHECKED_DOCUMENTS, createClient } from "./client.ts";
import manifest from "./manifest.json" with { type: "json" };
import { isEnabled, SECTION, setEnabled } from "./settings.ts";
import { MENU_COMMAND, StatusItem } from "./status-item.ts";

let client: LanguageClient | undefined;
/** Starts and stops wait for each other, since two clients would register the same commands. */
let switching = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const status = new StatusItem();
  const output = window.createOutputChannel(SECTION, { log: true });

  function restart(): Promise<void> {
    switching = switching.then(async () => {
      await deactivate();
      status.showState(isEnabled() ? "starting" : "off");
      if (!isEnabled()) return;
      const own = createClient(context, output);
      client = own;
      own.onNotification(STATUS_NOTIFICATION, (update: Status) => status.show(update));
      own.onDidChangeState(({ newState }) => {
        if (client === own && newState === State.Stopped) status.showState("stopped");
      });
      // The client has shown the reason already.
      await own.start().catch(() => status.showState("stopped"));
    });
    return switching;
  }

  const actions: Record<string, () => unknown> = {
    correct: whenRunning(() => onDocument(COMMANDS.correctDocument)),
    review: whenRunning(() => onDocument(COMMANDS.reviewDocument)),
    check: whenRunning(() => onDocument(COMMANDS.checkDocument)),
    addWord: whenRunning(addWord),
    download: whenRunning(() => commands.executeCommand(COMMANDS.downloadModel)),
    toggle: () => setEnabled(!isEnabled()),
    restart,
  };
  context.subscriptions.push(
    status,
    output,
    ...Object.entries(actions).map(([name, act]) => commands.registerCommand(`${SECTION}.editor.${name}`, act)),
    commands.registerCommand(MENU_COMMAND, () =>
      !isEnabled() ? setEnabled(true) : client?.isRunning() ? showMenu() : restart(),
    ),
    workspace.onDidChangeConfiguration((change) => {
      if (
        [`${SECTION}.enable`, "http.proxy", "http.noProxy", "http.proxyStrictSSL"].some((key) =>
          change.affectsConfiguration(key),
        )
      )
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

function whenRunning(act: () => PromiseLike<unknown>): () => Promise<unknown> {
  return async () => {
    await switching;
    if (client?.isRunning()) return act();
    return void window.showInformationMessage(
      `nlmspell is not running. Use "nlmspell: ${isEnabled() ? "Restart" : "Turn On/Off"}".`,
    );
  };
}

async function onDocument(command: string): Promise<unknown> {
  const document = window.activeTextEditor?.document;
  if (document && languages.match(CHECKED_DOCUMENTS, document) > 0)
    return commands.executeCommand(command, document.uri.toString());
  return void window.showInformationMessage("nlmspell does not check this kind of document.");
}

async function showMenu(): Promise<void> {
  const items = manifest.contributes.commands.map(({ title, command }) => ({ label: title, command }));
  const chosen = await window.showQuickPick(items, { placeHolder: "nlmspell" });
  if (chosen) await commands.executeCommand(chosen.command);
}
