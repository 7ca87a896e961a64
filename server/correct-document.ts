import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgressReporter,
} from "vscode-languageserver";
import { fixesOf } from "../core/finding.ts";
import type { OpenDocument } from "./open-document.ts";
import { createProgress } from "./progress.ts";
import type { Scheduler } from "./scheduler.ts";
import { toWorkspaceEdit } from "./workspace-edit.ts";

export const CORRECT_DOCUMENT = "nlmspell.correctDocument";

export interface CommandContext {
  readonly connection: Connection;
  readonly scheduler: Scheduler;
  readonly client: ClientCapabilities;
  readonly cancellation: CancellationToken;
  /** Does nothing unless the request came with a progress token. */
  readonly offered: WorkDoneProgressReporter;
}

/** Arguments: the document's URI and, for every first suggestion in place of the sure ones, `{ "all": true }`. */
export async function correctDocument(
  [uri, options]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number; left: number }> {
  const { connection, scheduler, client } = context;
  const document = typeof uri === "string" ? scheduler.find(uri) : undefined;
  if (!document)
    throw new ResponseError(ErrorCodes.InvalidParams, `${CORRECT_DOCUMENT} needs the URI of an open document`);
  scheduler.prefer(document);
  await untilChecked(document, context);

  // Nothing is awaited between the last check and the edit, so the findings are those of the version that it names.
  const fixes = fixesOf(document.findings, (options as { all?: unknown } | undefined)?.all === true);
  const left = document.findings.length - fixes.length;
  if (fixes.length > 0) {
    const edit = toWorkspaceEdit(document.text, fixes, client);
    const { applied, failureReason } = await connection.workspace.applyEdit({ label: "Correct spelling", edit });
    if (!applied)
      throw new ResponseError(
        LSPErrorCodes.RequestFailed,
        `The editor did not apply the corrections. ${failureReason ?? ""}`.trim(),
      );
  }
  return { fixed: fixes.length, left };
}

async function untilChecked(
  document: OpenDocument,
  { connection, scheduler, cancellation, offered }: CommandContext,
): Promise<void> {
  const own = WorkDoneProgressReporter.isNullInstance(offered) ? await createProgress(connection) : undefined;
  const progress = own ?? offered;
  const tokens = own ? [cancellation, own.token] : [cancellation];
  let wake = (): void => {};
  const onEvent = (): void => wake();
  const subscriptions = tokens.map((token) => token.onCancellationRequested(onEvent));
  scheduler.on("status", onEvent);
  progress.begin("Correcting the document", 0, undefined, true);
  try {
    for (let most = 1; ; await new Promise<void>((resolve) => (wake = resolve))) {
      if (tokens.some((token) => token.isCancellationRequested))
        throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled");
      if (scheduler.find(document.text.uri) !== document)
        throw new ResponseError(LSPErrorCodes.RequestFailed, "The document was closed");
      const pending = scheduler.pendingIn(document);
      if (pending === 0) return;
      most = Math.max(most, pending);
      progress.report(Math.floor(100 * (1 - pending / most)));
    }
  } finally {
    progress.done();
    scheduler.off("status", onEvent);
    for (const subscription of subscriptions) subscription.dispose();
  }
}
