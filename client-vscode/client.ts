import { randomUUID } from "node:crypto";
import {
  CancellationTokenSource,
  commands,
  type ExtensionContext,
  type LogOutputChannel,
  Position,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import {
  type ConfigurationItem,
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  TransportKind,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { RENAME_REQUEST, type RenameRequest } from "../server/protocol/commands.ts";
import { applyToCells, loadNotebook } from "./notebooks.ts";
import { ProgressNotification } from "./progress-notification.ts";
import { chosenSettings, proxyVariables, SECTION } from "./settings.ts";

/** In every language, since the server knows formats by name and by setting too. Output panels have other schemes. */
export const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];

export function createClient(context: ExtensionContext, outputChannel: LogOutputChannel): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    SECTION,
    SECTION,
    {
      module: context.asAbsolutePath("dist/lib/cli.cjs"),
      args: ["lsp"],
      transport: TransportKind.stdio,
      options: { env: { ...process.env, ...proxyVariables() } },
    },
    {
      documentSelector: SCHEMES.map((scheme) => ({ scheme })),
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map(settingsFor),
          handleApplyEdit: (params, next) =>
            applyToCells(params, async () => next(params, new CancellationTokenSource().token)),
        },
        // The findings of a closed notebook point into its JSON. Once it is loaded, its cells get their own.
        handleDiagnostics(uri, diagnostics, next) {
          if (diagnostics.length > 0 && uri.scheme === "file") void loadNotebook(uri);
          next(uri, diagnostics);
        },
        executeCommand: (command, given) => execute(client, command, given),
      },
    },
  );
  client.onRequest<boolean, void>(RENAME_REQUEST, renameByLanguage);
  client.registerFeature({
    fillClientCapabilities(capabilities) {
      const own = { nlmspellShowsProgress: true, nlmspellRenames: true, nlmspellUntrusted: !workspace.isTrusted };
      capabilities.experimental = { ...capabilities.experimental, ...own };
    },
    initialize() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  });
  return client;
}

/** Shows the rename of the language's own extension in the preview. Returns whether it was taken. */
async function renameByLanguage({ uri, position, newName, uris }: RenameRequest): Promise<boolean> {
  const given = [Uri.parse(uri), new Position(position.line, position.character), newName];
  const found = await commands
    .executeCommand<WorkspaceEdit | undefined>("vscode.executeDocumentRenameProvider", ...given)
    .then(undefined, () => undefined);
  if (!found || !uris.every((one) => found.get(Uri.parse(one)).length > 0)) return false;
  // The command puts the moves of files first, which would lose the edits to those files. So they are left for last.
  const edit = new WorkspaceEdit();
  for (const [file, edits] of found.entries()) {
    edit.set(file, edits);
    found.set(file, []);
  }
  // Only an edit that needs a tick opens the preview.
  edit.insert(Uri.parse(uri), new Position(0, 0), "", { label: "No other changes", needsConfirmation: true });
  void workspace.applyEdit(edit, { isRefactoring: true }).then((isApplied) => isApplied && workspace.applyEdit(found));
  return true;
}

function settingsFor({ scopeUri, languageId }: ConfigurationItem & { languageId?: string }): object {
  const uri = scopeUri ? Uri.parse(scopeUri) : undefined;
  return chosenSettings(languageId ? { uri, languageId } : uri);
}

/** The library would hide the progress in the status bar, with no way to cancel, and let a failure open a dialog. */
async function execute(client: LanguageClient, command: string, given: unknown[]): Promise<unknown> {
  const [workDoneToken, cancelling] = [randomUUID(), new CancellationTokenSource()];
  let notification: ProgressNotification | undefined;
  const following = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
    if (step.kind === "begin") notification = new ProgressNotification(step.title, () => cancelling.cancel());
    else if (step.kind === "report") notification?.report(step.percentage ?? 0, step.message);
    else notification?.end();
  });
  try {
    const params = { command, arguments: given, workDoneToken };
    return await client.sendRequest(ExecuteCommandRequest.type, params, cancelling.token);
  } catch (error) {
    if (!cancelling.token.isCancellationRequested)
      void window.showErrorMessage(`nlmspell: ${(error as Error).message}`);
    return undefined;
  } finally {
    notification?.end();
    following.dispose();
  }
}
