import * as v from "valibot";
import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  ErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type WorkDoneProgressReporter,
} from "vscode-languageserver";
import type { Engine } from "../../api/engine/engine.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { OpenDocuments } from "../documents/open-documents.ts";
import type { Workspace } from "../documents/workspace.ts";
import type { ClosedFiles } from "../scheduling/closed-files.ts";
import type { Scheduler } from "../scheduling/scheduler.ts";

/** What every feature is given. */
export interface Context {
  readonly connection: Connection;
  readonly client: ClientCapabilities;
  readonly engine: Engine;
  readonly documents: OpenDocuments;
  readonly workspace: Workspace;
  readonly scheduler: Scheduler;
  readonly closedFiles: ClosedFiles;
}

export interface CommandContext extends Context {
  readonly cancellation: CancellationToken;
  /** Does nothing unless the request came with a progress token. */
  readonly offered: WorkDoneProgressReporter;
}

export function tell(
  { connection }: Pick<Context, "connection">,
  message: string,
  type: MessageType = MessageType.Info,
): void {
  void connection.sendNotification(ShowMessageNotification.type, { type, message: `nlmspell: ${forEditor(message)}` });
}

/** The command's messages may end in advice about its flags, which an editor has none of. */
export function withoutFlags(message: string): string {
  return message.replace(/, (?:or|which) [^;.]*?(?<!\S)"?(?:fix )?--[a-z]+[^;.\n]*/g, "");
}

/** A notification shows only its first words, so a file is named without its folders. */
export function forEditor(message: string): string {
  return withoutFlags(message).replace(/^(?:[A-Za-z]:)?[\\/].*?([^\\/\n]+?): (.*)/gm, "$1: $2");
}

export function invalidParams(message: string): ResponseError {
  return new ResponseError(ErrorCodes.InvalidParams, message);
}

/** The document that a command names, if it is still at the version that the command was offered for. */
export function documentAt(uri: unknown, version: unknown, { documents }: Context): OpenDocument {
  const document = documents.find(uri);
  if (!document) throw invalidParams("This command needs the URI of an open document");
  if (typeof version === "number" && version !== document.text.version)
    throw new Error("The document has changed since this was offered, so nothing was done.");
  return document;
}

export function argumentsIn<S extends v.GenericSchema>(schema: S, given: unknown, needs: string): v.InferInput<S> {
  if (v.is(schema, given)) return given;
  throw invalidParams(`This command needs ${needs}`);
}
