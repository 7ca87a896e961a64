import { Console } from "node:console";
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  createConnection,
  ErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import type { Settings } from "../workspace/settings.ts";
import { VERSION } from "../workspace/version.ts";
import { followSettings } from "./configuration.ts";
import { CORRECT_DOCUMENT, correctDocument } from "./correct-document.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { ADD_WORD, addWordCommand, IGNORE_HERE, ignoreHereCommand } from "./dictionary.ts";
import { OpenDocument, pathOf } from "./open-document.ts";
import { createProgressBar } from "./progress.ts";
import { quickFixes } from "./quick-fixes.ts";
import { Scheduler } from "./scheduler.ts";
import { Surroundings } from "./surroundings.ts";

/** Serves LSP on stdin and stdout until the editor leaves. */
export function startServer(flags: Partial<Settings>): void {
  // Stdout is the wire.
  globalThis.console = new Console(process.stderr);
  const connection = createConnection(process.stdin, process.stdout);
  const scheduler = new Scheduler();
  const warn = createWarner(connection);
  const showProgress = createProgressBar(connection);
  const surroundings = new Surroundings(flags, scheduler, warn);
  let client: ClientCapabilities = {};

  connection.onInitialize((params) => {
    client = params.capabilities;
    surroundings.folders = (params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri]).flatMap(
      (uri) => pathOf(uri) ?? [],
    );
    followSettings(connection, params, (settings) => surroundings.useEditorSettings(settings), warn);
    return {
      serverInfo: { name: "nlmspell", version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: [CORRECT_DOCUMENT, ADD_WORD, IGNORE_HERE], workDoneProgress: true },
      },
    };
  });

  connection.onDidOpenTextDocument(({ textDocument }) => {
    const document = new OpenDocument(textDocument);
    if (!document.format)
      connection.console.info(
        `${textDocument.uri} is not checked: no format is known for "${textDocument.languageId}" or for its name.`,
      );
    scheduler.open(document);
    surroundings.refresh();
  });
  connection.onDidSaveTextDocument(() => surroundings.refresh());
  connection.onDidChangeWatchedFiles(() => surroundings.refresh());
  connection.onDidChangeTextDocument(({ textDocument, contentChanges }) => {
    const document = scheduler.find(textDocument.uri);
    if (!document) return;
    document.edit(contentChanges, textDocument.version);
    scheduler.edited(document);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    scheduler.close(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
  });

  scheduler.on("findings", (document) => {
    const { text, findings } = document;
    const diagnostics = findings.map((finding) => toDiagnostic(document, finding));
    void connection.sendDiagnostics({ uri: text.uri, version: text.version, diagnostics });
  });
  scheduler.on("status", (status) => {
    void connection.sendNotification("nlmspell/status", status);
    showProgress(status);
  });
  scheduler.on("problem", warn);

  connection.onCodeAction((params) => {
    const document = scheduler.find(params.textDocument.uri);
    return document ? quickFixes(document, params, client) : [];
  });
  connection.onExecuteCommand(({ command, arguments: given = [] }, cancellation, offered) => {
    if (command === ADD_WORD) return addWordCommand(given, surroundings);
    if (command === IGNORE_HERE) return ignoreHereCommand(given, surroundings, scheduler);
    if (command !== CORRECT_DOCUMENT)
      throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}`);
    return correctDocument(given, { connection, scheduler, client, cancellation, offered });
  });

  connection.onShutdown(() => scheduler.stop());
  process.on("exit", () => scheduler.stop());
  connection.listen();
}

/** Tells the user of each problem once. */
function createWarner(connection: Connection): (message: string) => void {
  const told = new Set<string>();
  return (message) => {
    if (told.has(message)) return;
    told.add(message);
    void connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: `nlmspell: ${message}`,
    });
  };
}
