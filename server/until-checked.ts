import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgressReporter,
} from "vscode-languageserver";
import type { OpenDocument } from "./open-document.ts";
import { createProgress } from "./progress.ts";
import type { Scheduler } from "./scheduler.ts";

export interface CommandContext {
  readonly connection: Connection;
  readonly scheduler: Scheduler;
  readonly client: ClientCapabilities;
  readonly cancellation: CancellationToken;
  /** Does nothing unless the request came with a progress token. */
  readonly offered: WorkDoneProgressReporter;
}

/** The document that a command names, if it is still at the version that the command was offered for. */
export function documentAt(uri: unknown, version: unknown, scheduler: Scheduler): OpenDocument {
  const document = scheduler.find(uri);
  if (!document) throw new ResponseError(ErrorCodes.InvalidParams, "This command needs the URI of an open document");
  if (typeof version === "number" && version !== document.text.version)
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      "The document has changed since this was offered, so nothing was done.",
    );
  return document;
}

/** Waits until the model in use has read a whole document, and then calls `act` before anything else can change it. */
export async function whenChecked<T>(
  document: OpenDocument,
  title: string,
  context: CommandContext,
  act: () => T,
): Promise<Awaited<T>> {
  const { connection, scheduler, cancellation, offered } = context;
  const own = WorkDoneProgressReporter.isNullInstance(offered) ? await createProgress(connection) : undefined;
  const progress = own ?? offered;
  const tokens = own ? [cancellation, own.token] : [cancellation];
  let wake = (): void => {};
  const onEvent = (): void => wake();
  const subscriptions = tokens.map((token) => token.onCancellationRequested(onEvent));
  scheduler.on("status", onEvent);
  progress.begin(title, 0, undefined, true);
  try {
    for (let most = 1; ; await new Promise<void>((resolve) => (wake = resolve))) {
      if (tokens.some((token) => token.isCancellationRequested))
        throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled");
      if (scheduler.find(document.text.uri) !== document)
        throw new ResponseError(LSPErrorCodes.RequestFailed, "The document was closed");
      if (document.occasion !== "request") scheduler.finish(document, "request");
      const pending = scheduler.pendingIn(document);
      if (pending === 0) break;
      most = Math.max(most, pending);
      progress.report(Math.floor(100 * (1 - pending / most)));
    }
  } finally {
    progress.done();
    scheduler.off("status", onEvent);
    for (const subscription of subscriptions) subscription.dispose();
  }
  return await act();
}
