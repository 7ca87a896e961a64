import { EventEmitter } from "node:events";
import * as v from "valibot";
import type { Connection } from "vscode-languageserver";
import type { Engine } from "../../api/engine/engine.ts";
import { type Lifecycle, NAMED, RANGE } from "../protocol/lifecycle.ts";
import { OpenDocument } from "./open-document.ts";

const OPENED = v.object({
  textDocument: v.object({ uri: v.string(), languageId: v.string(), version: v.number(), text: v.string() }),
});
const CHANGED = v.object({
  textDocument: v.object({ uri: v.string(), version: v.number() }),
  contentChanges: v.array(v.object({ text: v.string(), range: v.optional(RANGE) })),
});

/** The editor's documents. `change` is any change of state or parse, and comes after `open` and before `close`. */
export class OpenDocuments extends EventEmitter<Record<"open" | "save" | "change" | "close", [OpenDocument]>> {
  /** The most recently touched first. */
  all: readonly OpenDocument[] = [];

  constructor(connection: Connection, lifecycle: Lifecycle, engine: Engine) {
    super();
    connection.onDidOpenTextDocument((params) => {
      lifecycle.admit(OPENED, params);
      this.#close(params.textDocument.uri);
      const document: OpenDocument = new OpenDocument(params.textDocument, engine, () => this.emit("change", document));
      this.touch(document);
      this.emit("open", document);
    });
    connection.onDidChangeTextDocument((params) => {
      lifecycle.admit(CHANGED, params);
      this.touch(this.find(params.textDocument.uri))?.edit(params.contentChanges, params.textDocument.version);
    });
    connection.onDidSaveTextDocument((params) => {
      lifecycle.admit(NAMED, params);
      const document = this.touch(this.find(params.textDocument.uri));
      document?.finish("save");
      if (document) this.emit("save", document);
    });
    connection.onDidCloseTextDocument((params) => {
      lifecycle.admit(NAMED, params);
      this.#close(params.textDocument.uri);
    });
  }

  find(uri: unknown): OpenDocument | undefined {
    return this.all.find(({ text }) => text.uri === uri);
  }

  /** A file's own document, or the cells of a notebook. It goes by path, since editors spell a URI in different ways. */
  of(path: string): OpenDocument[] {
    return this.all.filter(({ owner }) => owner === path);
  }

  touch(document: OpenDocument | undefined): OpenDocument | undefined {
    if (document && this.all[0] !== document) this.all = [document, ...this.all.filter((other) => other !== document)];
    return document;
  }

  #close(uri: string): void {
    const document = this.find(uri);
    if (!document) return;
    this.all = this.all.filter((other) => other !== document);
    document.close();
    this.emit("close", document);
  }
}
