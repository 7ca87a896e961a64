import type { Correction } from "../../../core/corrector.ts";
import type { InstallProgress } from "../../../models/progress.ts";
import type { ModelChoice } from "../model-choice.ts";

/** The child's one argument. Its messages are `CorrectionRequest`s, which it answers in order. */
export interface ModelLaunch {
  readonly choice: ModelChoice;
  readonly threads: number;
}

export type FromModel =
  | { readonly type: "progress"; readonly progress: InstallProgress }
  | { readonly type: "loaded" | "working" }
  | { readonly type: "correction"; readonly correction: Correction }
  | { readonly type: "failure"; readonly reason: string };
