import { constants } from "node:os";
import { type Checked, Engine } from "../api/engine/engine.ts";
import type { Settings } from "../api/project/settings.ts";
import type { ProseDocument } from "../core/document/document.ts";
import { clearProgress, showInstallProgress, showProgress, tell } from "./terminal.ts";

/** The engine of one run, which reports to the terminal and ends with the process. */
export function startEngine(flags: { readonly model?: string; readonly strict?: boolean }, inputBytes: number): Engine {
  const engine = new Engine({
    workload: inputBytes,
    requestedModel: flags.model,
    fallback: flags.strict ? "never" : undefined,
    onNotice: (message) => tell(message),
    onChange: (progress) => progress && showInstallProgress(progress),
  });
  process.once("exit", () => engine.close());
  // A handler runs only in one of the engine's pauses, so no file is left half written.
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      clearProgress();
      process.exit(128 + constants.signals[signal]);
    });
  }
  return engine;
}

/** Starts the check. The returned function waits for it, and shows its progress meanwhile. */
export function startCheck(
  engine: Engine,
  document: ProseDocument,
  settings: Settings,
  label: string,
): () => Promise<Checked> {
  let isWatched = false;
  const show = (done: number): void => {
    if (isWatched) showProgress(`${Math.floor((100 * done) / (document.windows.length || 1))}% ${label}`);
  };
  const checking = engine.check(document, settings, { onProgress: show });
  // Its failure is met when it is waited for.
  checking.catch(() => {});
  return () => {
    isWatched = true;
    show(0);
    return checking.finally(clearProgress);
  };
}
