import { Console } from "node:console";
import { setFlagsFromString } from "node:v8";
import * as v from "valibot";
import {
  CodeActionKind,
  createConnection,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { Engine } from "../api/engine/engine.ts";
import { onceEach } from "../api/once-each.ts";
import type { Settings } from "../api/project/settings.ts";
import { VERSION } from "../api/version.ts";
import { OpenDocuments } from "./documents/open-documents.ts";
import { Workspace } from "./documents/workspace.ts";
import * as commands from "./features/commands.ts";
import { type CommandContext, type Context, forEditor, invalidParams, tell } from "./features/context.ts";
import { publishDiagnostics } from "./features/diagnostics.ts";
import { announceDownloads } from "./features/downloads.ts";
import { showBackgroundProgress } from "./features/progress.ts";
import { quickFixes } from "./features/quick-fixes.ts";
import { publishStatus } from "./features/status.ts";
import { COMMANDS } from "./protocol/commands.ts";
import { Lifecycle, NAMED, RANGE } from "./protocol/lifecycle.ts";
import { ClosedFiles } from "./scheduling/closed-files.ts";
import { Scheduler } from "./scheduling/scheduler.ts";

type Handler = (given: readonly unknown[], context: CommandContext) => unknown;

const HANDLERS: Record<keyof typeof COMMANDS, Handler> = commands;
const NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[];
const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  executeCommandProvider: { commands: Object.values(COMMANDS), workDoneProgress: true },
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    fileOperations: { didRename: { filters: [{ scheme: "file", pattern: { glob: "**" } }] } },
  },
};
const ACTION_REQUEST = v.object({ ...NAMED.entries, range: RANGE });
const COMMAND_REQUEST = v.object({ command: v.string(), arguments: v.nullish(v.array(v.unknown())) });

/** Serves LSP on stdin and stdout until the editor leaves. */
export function startServer(flags: Partial<Settings>): void {
  // Stdout carries the protocol.
  globalThis.console = new Console(process.stderr);
  // A server stays all day, and by default V8 lets the heap grow to several times what is in use.
  setFlagsFromString("--heap-growing-percent=30");
  setFlagsFromString("--semi-space-growth-factor=1");
  const connection = createConnection(process.stdin, process.stdout);
  const lifecycle = new Lifecycle();
  const warn = (message: string): void => tell({ connection }, message, MessageType.Warning);
  const warnOnce = onceEach(warn);

  const engine = new Engine({
    workload: "editor",
    isLongLived: true,
    onNotice: (message, isRefusal) => isRefusal || warn(message),
    onChange(progress) {
      scheduler.modelsChanged();
      if (!progress) closedFiles.modelsChanged();
    },
  });
  const documents = new OpenDocuments(connection, lifecycle, engine);
  const workspace = new Workspace(flags, documents, engine.pause).on("notice", warnOnce);
  const scheduler = new Scheduler(engine, documents).on("problem", warnOnce);
  const closedFiles = new ClosedFiles(engine, documents, workspace, scheduler);
  let context: Context = { connection, client: {}, engine, documents, workspace, scheduler, closedFiles };

  connection.onInitialize((params) => {
    lifecycle.begin();
    context = { ...context, client: params.capabilities ?? {} };
    workspace.start(connection, params);
    publishDiagnostics(context);
    publishStatus(context);
    // The VS Code extension shows these itself.
    if (!context.client.experimental?.nlmspellShowsProgress) {
      announceDownloads(context);
      showBackgroundProgress(context);
    }
    return { serverInfo: { name: "nlmspell", version: VERSION }, capabilities: CAPABILITIES };
  });
  connection.onCodeAction((params) => {
    lifecycle.admit(ACTION_REQUEST, params);
    const document = documents.find(params.textDocument.uri);
    return document ? quickFixes(document, params, context.client) : [];
  });
  connection.onExecuteCommand(async (params, cancellation, offered) => {
    lifecycle.admit(COMMAND_REQUEST, params);
    const name = NAMES.find((one) => COMMANDS[one] === params.command);
    if (!name) throw invalidParams(`There is no command ${params.command}`);
    try {
      return (await HANDLERS[name](params.arguments ?? [], { ...context, cancellation, offered })) ?? null;
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      throw new ResponseError(LSPErrorCodes.RequestFailed, forEditor((error as Error).message));
    }
  });

  connection.onShutdown(() => {
    lifecycle.end();
    closedFiles.stop();
    for (const document of documents.all) document.close();
    engine.close();
  });
  process.on("exit", () => engine.close());
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  connection.listen();
}
