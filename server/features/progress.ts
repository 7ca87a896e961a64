import { once } from "node:events";
import {
  type Connection,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgressReporter,
  type WorkDoneProgressServerReporter,
} from "vscode-languageserver";
import type { OpenDocument } from "../documents/open-document.ts";
import type { CommandContext, Context } from "./context.ts";
import { cancelDownload } from "./downloads.ts";

/** Less work than this is over before a progress bar could be read. */
const FEWEST_WINDOWS = 5;

export interface Task {
  readonly signal: AbortSignal;
  report(share: number, message?: string): void;
}

/** Keeps one progress bar in step with the status: a download, a conversion or a backlog. */
export function showBackgroundProgress(context: Context): void {
  let bar: { title: string; reporter: Promise<WorkDoneProgressServerReporter | undefined> } | undefined;
  let backlog = 0;

  async function begin(title: string, isDownload: boolean): Promise<WorkDoneProgressServerReporter | undefined> {
    const reporter = await createProgress(context.connection);
    reporter?.begin(title, 0, undefined, isDownload);
    if (isDownload) reporter?.token.onCancellationRequested(() => cancelDownload([], context));
    return reporter;
  }

  context.scheduler.on("status", ({ pending, installing }) => {
    backlog = pending === 0 ? 0 : Math.max(backlog, pending);
    const title = installing?.message ?? (backlog >= FEWEST_WINDOWS ? "Checking spelling" : undefined);
    if (title !== bar?.title) {
      void bar?.reporter.then((reporter) => reporter?.done());
      bar = title === undefined ? undefined : { title, reporter: begin(title, installing?.isDownload ?? false) };
    }
    const percent = installing?.percent ?? Math.floor(100 * (1 - pending / backlog));
    void bar?.reporter.then((reporter) => reporter?.report(percent));
  });
}

/** Runs a command's work under a progress bar that can cancel it. */
export async function withProgress<T>(
  title: string,
  context: CommandContext,
  work: (task: Task) => Promise<T>,
): Promise<T> {
  const { connection, cancellation, offered } = context;
  const own = WorkDoneProgressReporter.isNullInstance(offered) ? await createProgress(connection) : undefined;
  const progress = own ?? offered;
  const cancelling = new AbortController();
  const { signal } = cancelling;
  for (const token of [cancellation, own?.token]) token?.onCancellationRequested(() => cancelling.abort());
  const report = (share: number, message = ""): void => progress.report(Math.floor(100 * share), message);
  progress.begin(title, 0, undefined, true);
  try {
    return await work({ signal, report });
  } catch (error) {
    throw signal.aborted ? new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled") : error;
  } finally {
    progress.done();
  }
}

/** Waits until the models have read the whole of some documents, whatever the setting `runModel` says. */
export async function whenChecked(
  some: () => readonly OpenDocument[],
  { scheduler }: Context,
  task: Task,
): Promise<void> {
  for (let most = 1; ; await once(scheduler, "status", { signal: task.signal })) {
    const open = some().filter(({ state }) => state !== "closed");
    for (const document of open) if (document.occasion !== "request") document.finish("request");
    const pending = open.reduce((sum, document) => sum + scheduler.pendingIn(document), 0);
    if (pending === 0) return;
    most = Math.max(most, pending);
    task.report(1 - pending / most);
  }
}

/** An editor may refuse to show progress, which changes nothing else. */
function createProgress(connection: Connection): Promise<WorkDoneProgressServerReporter | undefined> {
  return connection.window.createWorkDoneProgress().catch(() => undefined);
}
