import { Console } from "node:console";
import { setFlagsFromString } from "node:v8";
import * as v from "valibot";
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  createConnection,
  ErrorCodes,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import type { Settings } from "../api/project/settings.ts";
import { VERSION } from "../api/version.ts";
import { COMMANDS } from "./commands.ts";
import { followSettings } from "./configuration.ts";
import { checkDocument, correctDocument, fixAll, reviewDocument } from "./correct-document.ts";
import { addWordCommand, ignoreHereCommand } from "./dictionary.ts";
import { followDocuments, NAMED, RANGE } from "./documents.ts";
import { cancelDownload, downloadModel } from "./downloads.ts";
import { Lifecycle } from "./lifecycle.ts";
import { createProgressBar } from "./progress.ts";
import { quickFixes } from "./quick-fixes.ts";
import { Scheduler } from "./scheduler.ts";
import { STATUS_NOTIFICATION } from "./status.ts";
import { Surroundings } from "./surroundings.ts";
import type { CommandContext } from "./until-checked.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  executeCommandProvider: { commands: Object.values(COMMANDS), workDoneProgress: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};
const ACTION_REQUEST = v.object({ ...NAMED.entries, range: RANGE });
const COMMAND_REQUEST = v.object({ command: v.string(), arguments: v.nullish(v.array(v.unknown())) });

/** Serves LSP on stdin and stdout until the editor leaves. */
export function startServer(flags: Partial<Settings>): void {
  // Stdout is the wire.
  globalThis.console = new Console(process.stderr);
  // A server stays all day, and by default V8 lets the heap grow to several times what is in use.
  setFlagsFromString("--heap-growing-percent=30");
  setFlagsFromString("--semi-space-growth-factor=1");
  const connection = createConnection(process.stdin, process.stdout);
  const lifecycle = new Lifecycle(connection);
  const scheduler = new Scheduler();
  const tell = createMessenger(connection);
  const warn = (message: string): void => tell(MessageType.Warning, message);
  const showProgress = createProgressBar(connection, () => cancelDownload(scheduler));
  const surroundings = new Surroundings(flags, scheduler, warn);
  let client: ClientCapabilities = {};

  connection.onInitialize((params) => {
    lifecycle.begin();
    client = params.capabilities ?? {};
    surroundings.changeFolders(params.workspaceFolders ?? [{ uri: params.rootUri }], []);
    const askForSettings = followSettings(
      connection,
      { ...params, capabilities: client },
      (settings) => surroundings.useEditorSettings(settings),
      warn,
    );
    connection.onInitialized(() => {
      if (client.workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
          surroundings.changeFolders(added, removed),
        );
      askForSettings();
    });
    return { serverInfo: { name: "nlmspell", version: VERSION }, capabilities: CAPABILITIES };
  });

  followDocuments(connection, lifecycle, scheduler, surroundings);
  connection.onDidChangeWatchedFiles(() => surroundings.refresh());
  scheduler.on("problem", warn);
  scheduler.on("status", (status) => {
    void connection.sendNotification(STATUS_NOTIFICATION, status);
    // The VS Code extension shows all this itself.
    if (client.experimental?.nlmspellShowsProgress) return;
    if (status.installing?.isDownload)
      tell(MessageType.Info, `${status.installing.message}. To refuse, run ${COMMANDS.cancelDownload}.`);
    showProgress(status);
  });

  connection.onCodeAction((params) => {
    lifecycle.admit(ACTION_REQUEST, params);
    const document = scheduler.find(params.textDocument.uri);
    return document ? quickFixes(document, params, client) : [];
  });
  const commands = new Map<string, (given: readonly unknown[], context: CommandContext) => unknown>([
    [COMMANDS.correctDocument, correctDocument],
    [COMMANDS.reviewDocument, reviewDocument],
    [COMMANDS.checkDocument, checkDocument],
    [COMMANDS.fixAll, fixAll],
    [COMMANDS.addWord, (given) => addWordCommand(given, surroundings)],
    [COMMANDS.ignoreHere, (given) => ignoreHereCommand(given, surroundings, scheduler)],
    [COMMANDS.cancelDownload, () => cancelDownload(scheduler)],
    [COMMANDS.downloadModel, () => downloadModel(scheduler)],
  ]);
  connection.onExecuteCommand((params, cancellation, offered) => {
    lifecycle.admit(COMMAND_REQUEST, params);
    const run = commands.get(params.command);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${params.command}`);
    return run(params.arguments ?? [], { connection, scheduler, client, cancellation, offered });
  });

  connection.onShutdown(() => {
    lifecycle.end();
    scheduler.stop();
  });
  process.on("exit", () => scheduler.stop());
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  connection.listen();
}

/** Tells the user of each thing once. */
function createMessenger(connection: Connection): (type: MessageType, message: string) => void {
  const told = new Set<string>();
  return (type, message) => {
    if (told.has(message)) return;
    told.add(message);
    void connection.sendNotification(ShowMessageNotification.type, { type, message: `nlmspell: ${message}` });
  };
}
