import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { allowDownloads, refuseDownloads } from "../api/engine/refusal.ts";
import type { Scheduler } from "./scheduler.ts";

export function cancelDownload(scheduler: Scheduler): null {
  try {
    refuseDownloads();
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, `The refusal could not be saved: ${(error as Error).message}`);
  }
  for (const engine of scheduler.neuralEngines) engine.stopDownload();
  return null;
}

export function downloadModel(scheduler: Scheduler): null {
  allowDownloads();
  for (const engine of scheduler.neuralEngines) engine.retry();
  return null;
}
