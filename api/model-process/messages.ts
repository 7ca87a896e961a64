import type { Correction, CorrectionRequest } from "../../core/corrector.ts";
import type { InstallProgress } from "../../models/progress.ts";
import type { ModelChoice } from "../engine/models.ts";

/** The child's one argument. */
export interface ModelLaunch extends ModelChoice {
  readonly threads: number;
}

/** They are answered in the order in which they were sent. */
export type ToModel = CorrectionRequest;

export type FromModel =
  | { readonly type: "progress"; readonly progress: InstallProgress }
  | { readonly type: "loaded" | "working" }
  | { readonly type: "correction"; readonly correction: Correction }
  | { readonly type: "failure"; readonly reason: string };
