import { commands, type Disposable, languages, ProgressLocation, StatusBarAlignment, ThemeColor, window } from "vscode";
import { COMMANDS } from "../server/protocol/commands.ts";
import type { Status } from "../server/protocol/status.ts";
import { CHECKED_DOCUMENTS } from "./client.ts";

export const MENU_COMMAND = "nlmspell.editor.menu";
/** Less work than this is over before the number could be read. */
const FEWEST_SHOWN = 5;

/** Shows the model in use and what it is doing. */
export class StatusItem implements Disposable {
  readonly #item = window.createStatusBarItem("nlmspell.status", StatusBarAlignment.Right);
  readonly #following = window.onDidChangeActiveTextEditor(() => this.#showIfRelevant());
  #download?: { update(percent: number): void; end(): void };

  constructor() {
    this.#item.name = "nlmspell";
    this.#item.command = MENU_COMMAND;
  }

  showState(state: "starting" | "off" | "stopped"): void {
    const tooltip = {
      starting: "Starting",
      off: "Spell checking is off. Click to turn it on.",
      stopped: "The server has stopped. Click to restart it.",
    };
    this.#set(
      `$(${state === "starting" ? "sync~spin" : "circle-slash"}) nlmspell: ${state}`,
      tooltip[state],
      state === "stopped",
    );
    this.#download?.end();
  }

  show({ model, pending, installing, problem }: Status): void {
    const name = `nlmspell: ${model.replace(/^.*[\\/]/, "")}`;
    if (installing)
      this.#set(
        `$(sync~spin) ${name}, ${installing.isDownload ? "downloading" : "preparing"} ${installing.percent}%`,
        installing.message,
      );
    else if (problem) this.#set(`$(warning) ${name}`, problem, true);
    else if (pending >= FEWEST_SHOWN)
      this.#set(`$(sync~spin) ${name}, ${pending} to go`, `${pending} paragraphs are still to be checked`);
    else this.#set(`$(check) ${name}`, `Spelling is checked with ${model}`);
    if (!installing?.isDownload) this.#download?.end();
    else if (this.#download) this.#download.update(installing.percent);
    else this.#announce(installing.message);
  }

  dispose(): void {
    this.#download?.end();
    this.#following.dispose();
    this.#item.dispose();
  }

  #set(text: string, tooltip: string, isWarning = false): void {
    Object.assign(this.#item, {
      text,
      tooltip,
      backgroundColor: isWarning ? new ThemeColor("statusBarItem.warningBackground") : undefined,
    });
    this.#showIfRelevant();
  }

  #showIfRelevant(): void {
    const document = window.activeTextEditor?.document;
    if (document && languages.match(CHECKED_DOCUMENTS, document) > 0) this.#item.show();
    else this.#item.hide();
  }

  #announce(message: string): void {
    const title = `nlmspell: ${message}, once. Your text stays on this machine.`;
    void window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => commands.executeCommand(COMMANDS.cancelDownload));
        let shown = 0;
        return new Promise<void>((resolve) => {
          this.#download = {
            update(percent) {
              progress.report({ increment: percent - shown });
              shown = percent;
            },
            end: () => {
              this.#download = undefined;
              resolve();
            },
          };
        });
      },
    );
  }
}
