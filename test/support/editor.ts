import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { onTestFinished, vi } from "vitest";
import {
  createProtocolConnection,
  type Diagnostic,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { DocumentStatus, Status } from "../../server/protocol/status.ts";
import { CLI, childrenOf } from "./process.ts";

const CAPABILITIES = {
  workspace: {
    applyEdit: true,
    configuration: true,
    workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} },
  },
  window: { workDoneProgress: true },
};

/** Starts the built server, and plays an editor with one document. Versions start at 0, as in Neovim. */
export async function startEditor({
  uri = "file:///notes/a.md",
  env = {},
  capabilities = CAPABILITIES as object,
  initializationOptions = undefined as unknown,
  settings = null as unknown,
  initializes = true,
  folders = [] as string[],
} = {}) {
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = new Promise((resolve) => server.on("exit", resolve));
  onTestFinished(async () => {
    server.stdin.end();
    await exited;
  });
  const connection = createProtocolConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  let document = TextDocument.create(uri, "markdown", 0, "");
  const seen = {
    published: [] as { version?: number; diagnostics: Diagnostic[] }[],
    statuses: [] as (Status & { version?: number })[],
    documentStatuses: [] as DocumentStatus[],
    edits: [] as object[],
    elsewhere: new Map<string, Diagnostic[]>(),
    warnings: [] as string[],
    notices: [] as string[],
    logs: [] as string[],
    progress: [] as { token: string; kind: string; title?: string }[],
  };
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    if (params.uri === uri) seen.published.push(params);
    else seen.elsewhere.set(params.uri, params.diagnostics);
  });
  connection.onNotification(
    "nlmspell/status",
    (status) => void seen.statuses.push({ ...status, version: seen.published.at(-1)?.version }),
  );
  connection.onNotification("nlmspell/documentStatus", (status) => void seen.documentStatuses.push(status));
  connection.onNotification(
    "window/showMessage",
    ({ type, message }) => void (type <= 2 ? seen.warnings : seen.notices).push(message),
  );
  connection.onNotification("window/logMessage", ({ message }) => void seen.logs.push(message));
  connection.onNotification("$/progress", ({ token, value }) => void seen.progress.push({ token, ...value }));
  connection.onRequest("window/workDoneProgress/create", () => null);
  connection.onRequest("workspace/configuration", ({ items }) =>
    items.map((item) => (typeof settings === "function" ? settings(item) : settings)),
  );
  connection.onRequest("workspace/applyEdit", async ({ edit }) => {
    seen.edits.push(edit);
    return { applied: !edit.changeAnnotations && (await editor.apply(edit)) };
  });
  connection.listen();

  const rangeOf = (start: number, end: number) => ({
    start: document.positionAt(start),
    end: document.positionAt(end),
  });
  async function change(contentChanges) {
    const version = document.version + 1;
    document = TextDocument.update(document, contentChanges, version);
    await connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
  }

  const editor = {
    ...seen,
    uri,
    server,
    exited,
    connection,
    text: () => document.getText(),
    flagged: (diagnostics = seen.published.at(-1)?.diagnostics ?? []) =>
      diagnostics.map(({ range }) => document.getText(range)),
    open(text: string, languageId = "markdown") {
      document = TextDocument.create(uri, languageId, 0, text);
      return connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri, languageId, version: 0, text },
      });
    },
    splice: (start: number, end: number, text: string) => change([{ range: rangeOf(start, end), text }]),
    replace(old: string, text: string) {
      const start = document.getText().indexOf(old);
      return editor.splice(start, start + old.length, text);
    },
    async apply({ changes, documentChanges }) {
      if (documentChanges && documentChanges[0].textDocument.version !== document.version) return false;
      const edits = documentChanges?.[0].edits ?? changes[uri];
      await change(edits.toReversed().map(({ range, newText }) => ({ range, text: newText })));
      return true;
    },
    /** For each diagnostic, its place and what its quick fixes would write there. */
    findings: () =>
      Promise.all(
        (seen.published.at(-1)?.diagnostics ?? []).map(async ({ range }) => {
          const params = { textDocument: { uri }, range, context: { diagnostics: [] } };
          const edits = (await connection.sendRequest("textDocument/codeAction", params))
            .flatMap(({ edit }) => edit?.documentChanges[0].edits ?? [])
            .filter((edit) => isDeepStrictEqual(edit.range, range));
          const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
          return { start, end, suggestions: edits.map(({ newText }) => newText) };
        }),
      ),
    /** With the cursor at the end of a word. */
    actionsAt(word: string, only?: string[]) {
      const end = document.getText().indexOf(word) + word.length;
      return connection.sendRequest("textDocument/codeAction", {
        textDocument: { uri },
        range: rangeOf(end, end),
        context: { diagnostics: [], only },
      });
    },
    correctDocument: (args: unknown[] = [], ...cancellation) =>
      connection.sendRequest(
        "workspace/executeCommand",
        { command: "nlmspell.correctDocument", arguments: [uri, ...args] },
        ...cancellation,
      ),
    execute: ({ command, arguments: given }) =>
      connection.sendRequest("workspace/executeCommand", { command, arguments: given }),
    /** A keystroke for each character, at the end of the text. */
    async type(text: string) {
      for (const character of text) await editor.splice(editor.text().length, editor.text().length, character);
    },
    save: () => connection.sendNotification("textDocument/didSave", { textDocument: { uri } }),
    children: () => childrenOf(server.pid),
    configure(changed: unknown) {
      settings = changed;
      return connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
    },
    /** Waits until a model has read the current version. */
    idle: (model = "smollm2-135m") =>
      until(() => {
        const status = seen.statuses.at(-1);
        return status?.model === model && status.pending === 0 && status.version === document.version && status;
      }),
  };
  if (!initializes) return editor;
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: folders.map((folder) => ({ name: folder, uri: pathToFileURL(folder).href })),
    capabilities,
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});
  return editor;
}

export function until<T>(condition: () => T) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 20 });
}
