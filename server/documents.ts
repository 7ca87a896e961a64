// Keeps the open documents in step with the editor's, and publishes their findings.
import * as v from "valibot";
import type { Connection } from "vscode-languageserver";
import { toDiagnostic } from "./diagnostics.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { OpenDocument } from "./open-document.ts";
import type { Scheduler } from "./scheduler.ts";
import type { Surroundings } from "./surroundings.ts";

const POSITION = v.object({ line: v.pipe(v.number(), v.minValue(0)), character: v.pipe(v.number(), v.minValue(0)) });
export const RANGE = v.object({ start: POSITION, end: POSITION });
export const NAMED = v.object({ textDocument: v.object({ uri: v.string() }) });
const OPENED = v.object({
  textDocument: v.object({ uri: v.string(), languageId: v.string(), version: v.number(), text: v.string() }),
});
const CHANGED = v.object({
  textDocument: v.object({ uri: v.string(), version: v.number() }),
  contentChanges: v.array(v.object({ text: v.string(), range: v.optional(RANGE) })),
});

export function followDocuments(
  connection: Connection,
  lifecycle: Lifecycle,
  scheduler: Scheduler,
  surroundings: Surroundings,
): void {
  connection.onDidOpenTextDocument(
    lifecycle.notification(OPENED, ({ textDocument }) => {
      const document = new OpenDocument(textDocument);
      if (!document.format)
        connection.console.info(
          `${textDocument.uri} is not checked: no format is known for "${textDocument.languageId}" or for its name.`,
        );
      scheduler.open(document);
      surroundings.refresh(document);
    }),
  );
  connection.onDidChangeTextDocument(
    lifecycle.notification(CHANGED, ({ textDocument, contentChanges }) => {
      const document = scheduler.find(textDocument.uri);
      if (!document) return;
      document.edit(contentChanges, textDocument.version);
      scheduler.edited(document);
    }),
  );
  connection.onDidSaveTextDocument(
    lifecycle.notification(NAMED, ({ textDocument }) => {
      const document = scheduler.find(textDocument.uri);
      surroundings.refresh();
      if (document) scheduler.finish(document, "save");
    }),
  );
  connection.onDidCloseTextDocument(
    lifecycle.notification(NAMED, ({ textDocument: { uri } }) => {
      scheduler.close(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    }),
  );

  // An editor redraws for every message, even one that says the same.
  const published = new WeakMap<OpenDocument, string>();
  scheduler.on("findings", (document) => {
    const { text, findings } = document;
    const message = {
      uri: text.uri,
      version: text.version,
      diagnostics: findings.map((finding) => toDiagnostic(document, finding)),
    };
    const json = JSON.stringify(message);
    if (published.get(document) !== json) void connection.sendDiagnostics(message);
    published.set(document, json);
  });
}
