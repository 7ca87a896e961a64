import type { Connection, WorkDoneProgressServerReporter } from "vscode-languageserver";
import type { Status } from "./status.ts";

/** Less work than this is over before a progress bar could be read. */
const FEWEST_WINDOWS = 5;

/** Returns a function that keeps one progress bar in step with the status: a download, a conversion or a backlog. */
export function createProgressBar(connection: Connection, onCancelDownload: () => void): (status: Status) => void {
  let bar:
    | { readonly title: string; readonly reporter: Promise<WorkDoneProgressServerReporter | undefined> }
    | undefined;
  let backlog = 0;

  async function begin(title: string, isDownload: boolean): Promise<WorkDoneProgressServerReporter | undefined> {
    const reporter = await createProgress(connection);
    reporter?.begin(title, 0, undefined, isDownload);
    if (isDownload) reporter?.token.onCancellationRequested(onCancelDownload);
    return reporter;
  }

  return ({ pending, installing }) => {
    backlog = pending === 0 ? 0 : Math.max(backlog, pending);
    const title = installing?.message ?? (backlog >= FEWEST_WINDOWS ? "Checking spelling" : undefined);
    if (title !== bar?.title) {
      void bar?.reporter.then((reporter) => reporter?.done());
      bar = title === undefined ? undefined : { title, reporter: begin(title, installing?.isDownload ?? false) };
    }
    const percent = installing?.percent ?? Math.floor(100 * (1 - pending / backlog));
    void bar?.reporter.then((reporter) => reporter?.report(percent));
  };
}

/** An editor may refuse to show progress, which changes nothing else. */
export function createProgress(connection: Connection): Promise<WorkDoneProgressServerReporter | undefined> {
  return connection.window.createWorkDoneProgress().catch(() => undefined);
}
