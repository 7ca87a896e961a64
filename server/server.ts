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
import { DEFAULT_MODEL } from "../workspace/models.ts";
import type { Settings } from "../workspace/settings.ts";
import { VERSION } from "../workspace/version.ts";
import { followSettings } from "./configuration.ts";
import { CORRECT_DOCUMENT, correctDocument } from "./correct-document.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { OpenDocument } from "./open-document.ts";
import { createProgressBar } from "./progress.ts";
import { quickFixes } from "./quick-fixes.ts";
import { Scheduler } from "./scheduler.ts";

/** Serves LSP on stdin and stdout until the editor leaves. */
export function startServer(flags: Settings): void {
  // Stdout is the wire.
  globalThis.console = new Console(process.stderr);
  const connection = createConnection(process.stdin, process.stdout);
  const scheduler = new Scheduler();
  const warn = createWarner(connection);
  const showProgress = createProgressBar(connection);
  let settings = flags;
  let client: ClientCapabilities = {};

  connection.onInitialize((params) => {
    client = params.capabilities;
    followSettings(connection, params, flags, (changed, problems) => {
      settings = changed;
      for (const problem of problems) warn(problem);
      scheduler.use({ model: settings.model ?? DEFAULT_MODEL, channel: settings.channel });
    });
    return {
      serverInfo: { name: "nlmspell", version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: [CORRECT_DOCUMENT], workDoneProgress: true },
      },
    };
  });

  connection.onDidOpenTextDocument(({ textDocument }) => scheduler.open(new OpenDocument(textDocument)));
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

  scheduler.on("findings", ({ text, findings }) => {
    const diagnostics = findings.map((finding) => toDiagnostic(text, finding, settings));
    void connection.sendDiagnostics({ uri: text.uri, version: text.version, diagnostics });
  });
  scheduler.on("status", (status) => {
    void connection.sendNotification("nlmspell/status", status);
    showProgress(status);
  });
  scheduler.on("problem", warn);

  connection.onCodeAction((params) => {
    const document = scheduler.find(params.textDocument.uri);
    return document ? quickFixes(document, params, settings, client) : [];
  });
  connection.onExecuteCommand(({ command, arguments: given = [] }, cancellation, offered) => {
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
