import { constants } from "node:os";
import { Engine } from "../api/engine/engine.ts";
import { clearProgress, showInstallProgress, tell } from "./terminal.ts";

/** The engine of one run, which reports to the terminal and ends with the process. */
export function startEngine(flags: { readonly model?: string; readonly strict?: boolean }, inputBytes: number): Engine {
  const engine = new Engine({
    workload: inputBytes,
    requestedModel: flags.model,
    isStrict: flags.strict,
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
