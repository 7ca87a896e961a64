import type { Correction, CorrectionRequest } from "../core/corrector.ts";
import type { InstallProgress } from "../models/progress.ts";

/** The server sends one at a time, and only after `ready`. */
export type ToModel = CorrectionRequest;

export type FromModel =
  | { readonly type: "progress"; readonly progress: InstallProgress }
  | { readonly type: "ready" }
  | { readonly type: "correction"; readonly correction: Correction }
  | { readonly type: "failure"; readonly reason: string };
