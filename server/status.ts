import type { InstallProgress } from "../models/progress.ts";

export const STATUS_NOTIFICATION = "nlmspell/status";

export interface Status {
  readonly model: string;
  /** The windows that are still to be checked. */
  readonly pending: number;
  /** The windows that the chosen model has read since it was chosen. */
  readonly scored: number;
  readonly installing?: InstallProgress;
  /** Why the chosen model is not running. */
  readonly problem?: string;
}
