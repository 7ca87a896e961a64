// The server's own notifications, which the editors' status lines show.
import type { InstallProgress } from "../../models/progress.ts";

export const STATUS_NOTIFICATION = "nlmspell/status";
export const DOCUMENT_STATUS_NOTIFICATION = "nlmspell/documentStatus";

export interface Status {
  readonly model: string;
  /** The windows that are still to be checked. */
  readonly pending: number;
  /** The windows that the chosen model has read since it was chosen. */
  readonly scored: number;
  readonly installing?: InstallProgress;
  /** Why the chosen model is not running. */
  readonly problem?: string;
  /** Whether the reason is that the user has cancelled its download. */
  readonly isRefused?: boolean;
}

export interface DocumentStatus {
  readonly uri: string;
  readonly state:
    | "checked"
    | "partial"
    | "pending"
    | "ignored"
    | "off"
    | "unknown-format"
    | "other-language"
    | "failed";
  /** A sentence that says why and, where anything does, what changes it. */
  readonly reason: string;
  /** Where the cause is, if it is in the document. Lines count from 1. */
  readonly line?: number;
  /** What leaves text out: the setting `ignorePaths` or `ignorePatterns`, or the name of another checker's file. */
  readonly ignoredBy?: string;
  /** The message for a typo in its path, which has no underline. */
  readonly nameFinding?: string;
  /** The command that adds the language of a document that is in another one. */
  readonly offer?: { readonly title: string; readonly command: string; readonly arguments?: readonly unknown[] };
  /** The one whose findings it shows. */
  readonly model?: string;
  /** Faults in the settings files that apply to it. */
  readonly problems: readonly { readonly path: string; readonly line: number; readonly message: string }[];
  /** The editor's settings to which a project's file gives another value. */
  readonly overridden: readonly { readonly key: string; readonly path: string }[];
}
