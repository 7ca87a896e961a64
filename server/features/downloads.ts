import { type Context, tell } from "./context.ts";

/** A download never starts in silence. */
export function announceDownloads(context: Context): void {
  const announced = new Set<string>();
  context.scheduler.on("status", ({ installing }) => {
    if (!installing?.isDownload || announced.has(installing.message)) return;
    announced.add(installing.message);
    tell(
      context,
      `${installing.message}, once. The built-in model checks meanwhile, and stays if you cancel the download (:NlmspellCancelDownload in Neovim, else the server's command nlmspell.cancelDownload).`,
    );
  });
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
