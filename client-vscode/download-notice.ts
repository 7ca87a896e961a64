import { commands, window } from "vscode";
import { COMMANDS } from "../server/protocol/commands.ts";
import type { Status } from "../server/protocol/status.ts";
import { ProgressNotification } from "./progress-notification.ts";

export const RESUME = "Resume Download";

/** Announces a download, and lets the user cancel and resume it. */
export class DownloadNotice {
  #notification?: ProgressNotification;

  show(installing: Status["installing"]): void {
    if (installing?.isDownload) {
      const title = `${installing.message}, once. The built-in model checks meanwhile, and stays if you cancel.`;
      this.#notification ??= new ProgressNotification(title, () => void cancel());
      this.#notification.report(installing.percent);
    } else this.dispose();
  }

  dispose(): void {
    this.#notification?.end();
    this.#notification = undefined;
  }
}

async function cancel(): Promise<void> {
  await commands.executeCommand(COMMANDS.cancelDownload);
  const message = "nlmspell: The less accurate built-in model checks, and nothing is downloaded until you resume.";
  if (await window.showInformationMessage(message, RESUME)) await commands.executeCommand(COMMANDS.downloadModel);
}
