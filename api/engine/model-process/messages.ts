import type { Correction } from "../../../core/corrector.ts";
import type { InstallProgress } from "../../../models/progress.ts";
import type { SessionOptions } from "../../../models/runtime/onnx-network.ts";
import type { ModelChoice } from "../model-choice.ts";

/** The child's one argument. Its messages are `CorrectionRequest`s, which it answers in order. */
export interface ModelLaunch extends SessionOptions {
  readonly choice: ModelChoice;
  /** Set after a failure, so that the next one can be laid to a window. */
  readonly isOneByOne?: boolean;
}

export type FromModel =
  | { readonly type: "progress"; readonly progress: InstallProgress }
  | { readonly type: "loaded" | "working" }
  | { readonly type: "correction"; readonly correction: Correction }
  | { readonly type: "failure"; readonly reason: string };
