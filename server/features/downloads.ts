import { onceEach } from "../../api/once-each.ts";
import { type Context, tell } from "./context.ts";

const MEANWHILE =
  "The built-in model checks meanwhile, and stays if you cancel the download (:NlmspellCancelDownload in Neovim, else the server's command nlmspell.cancelDownload).";

/** A download never starts in silence. */
export function announceDownloads(context: Context): void {
  const announce = onceEach((message) => tell(context, `${message}, once. ${MEANWHILE}`));
  context.scheduler.on("status", ({ installing }) => installing?.isDownload && announce(installing.message));
}

export function cancelDownload(_: readonly unknown[], { engine }: Context): void {
  try {
    engine.allowDownloads(false);
  } catch (error) {
    throw new Error(`The refusal could not be saved: ${(error as Error).message}`);
  }
}

export function downloadModel(_: readonly unknown[], context: Context): void {
  const { problem, installing } = context.scheduler.status;
  context.engine.allowDownloads(true);
  if (!problem && !installing)
    tell(context, "There is nothing to download now. A model is fetched when a text needs it.");
}
