import { type ChildProcessByStdio, execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import {
  createProtocolConnection,
  type Diagnostic,
  type ProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { COMMANDS } from "../../server/protocol/commands.ts";
import { STATUS_NOTIFICATION, type Status } from "../../server/protocol/status.ts";
import { CLI } from "./measure.ts";

const URI = "untitled:bench.md";

/** The built server with one document. Memory and processor time are read from Linux's /proc. */
export class Session {
  status?: Status;
  diagnostics?: { readonly version?: number; readonly diagnostics: readonly Diagnostic[] };
  /** How many files that are not open have got diagnostics. */
  otherFiles = 0;
  readonly #server: ChildProcessByStdio<Writable, Readable, null>;
  readonly #connection: ProtocolConnection;
  readonly #events = new EventEmitter();
  readonly #document: TextDocument;

  constructor(text: string, settings: object, folder?: string, { cli = CLI, env = {} } = {}) {
    const stdio: ["pipe", "pipe", "inherit"] = ["pipe", "pipe", "inherit"];
    this.#server = spawn(process.execPath, [cli, "lsp"], { stdio, env: { ...process.env, ...env } });
    this.#connection = createProtocolConnection(
      new StreamMessageReader(this.#server.stdout),
      new StreamMessageWriter(this.#server.stdin),
    );
    this.#document = TextDocument.create(URI, "markdown", 1, text);
    const connection = this.#connection;
    connection.onNotification("textDocument/publishDiagnostics", (params) => {
      if (params.uri === URI) [this.diagnostics, this.status] = [params, undefined];
      else this.otherFiles++;
      this.#events.emit("message");
    });
    connection.onNotification(STATUS_NOTIFICATION, (status) => {
      this.status = status;
      this.#events.emit("message");
    });
    connection.listen();
    void connection
      .sendRequest("initialize", {
        processId: process.pid,
        rootUri: folder ? pathToFileURL(folder).href : null,
        capabilities: {},
        initializationOptions: settings,
      })
      .then(async () => {
        await connection.sendNotification("initialized", {});
        await connection.sendNotification("textDocument/didOpen", {
          textDocument: { uri: URI, languageId: "markdown", version: 1, text },
        });
      });
  }

  get text(): string {
    return this.#document.getText();
  }

  get processes(): number[] {
    return withChildren(this.#server.pid as number);
  }

  get megabytes(): number {
    return megabytesOf(this.#server.pid as number);
  }

  get processorMilliseconds(): number {
    const times = this.processes.flatMap((pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15));
    return times.reduce((sum, ticks) => sum + 10 * Number(ticks), 0);
  }

  async until(condition: () => boolean | undefined): Promise<void> {
    while (!(this.diagnostics?.version === this.#document.version && condition())) await once(this.#events, "message");
  }

  idle(): Promise<void> {
    return this.until(() => this.status?.pending === 0);
  }

  isFlagged(offset: number): boolean | undefined {
    return this.diagnostics?.diagnostics.some(({ range }) => this.#document.offsetAt(range.start) === offset);
  }

  splice(start: number, end: number, text: string): Promise<void> {
    const document = this.#document;
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.#connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: URI, version: document.version },
      contentChanges,
    });
  }

  askForActions(offset: number): Promise<unknown> {
    const at = this.#document.positionAt(offset);
    return this.#connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: URI },
      range: { start: at, end: at },
      context: { diagnostics: [] },
    });
  }

  checkWorkspace(): Promise<unknown> {
    return this.#connection.sendRequest("workspace/executeCommand", {
      command: COMMANDS.checkWorkspace,
      arguments: [],
    });
  }

  async close(): Promise<void> {
    this.#server.stdin.end();
    await once(this.#server, "exit");
  }
}

function withChildren(pid: number): number[] {
  const children = execFileSync("sh", ["-c", `pgrep -P ${pid} || true`], { encoding: "utf8" });
  return [pid, ...(children.match(/\d+/g) ?? []).map(Number)];
}

/** Resident, of a process and its children. */
export function megabytesOf(parent: number): number {
  return withChildren(parent).reduce(
    (sum, pid) => sum + Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024,
    0,
  );
}
