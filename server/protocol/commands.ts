/** The names of the server's commands. The VS Code extension shares them, and gives its own other names. */
export const COMMANDS = {
  correctDocument: "nlmspell.correctDocument",
  reviewDocument: "nlmspell.reviewDocument",
  checkDocument: "nlmspell.checkDocument",
  checkWorkspace: "nlmspell.checkWorkspace",
  reviewWorkspace: "nlmspell.reviewWorkspace",
  recurringWords: "nlmspell.recurringWords",
  trackChanges: "nlmspell.trackChanges",
  fixAll: "nlmspell.fixAll",
  rename: "nlmspell.rename",
  addWord: "nlmspell.addWord",
  addLocale: "nlmspell.addLocale",
  ignoreHere: "nlmspell.ignoreHere",
  cancelDownload: "nlmspell.cancelDownload",
  downloadModel: "nlmspell.downloadModel",
} as const;

/** What `checkWorkspace` returns. `notebooks` are the closed ones that have findings, if there are any. */
export interface WorkspaceSummary {
  readonly files: number;
  readonly findings: number;
  readonly notebooks?: readonly string[];
}

/** What `recurringWords` returns for each word. The URI is of one file that uses it. */
export interface RecurringWord {
  readonly word: string;
  readonly uses: number;
  readonly uri: string;
}

/** Asks a client for the language's own rename. It answers whether it has taken one. */
export const RENAME_REQUEST = "nlmspell/rename";

export interface RenameRequest {
  readonly uri: string;
  readonly position: { readonly line: number; readonly character: number };
  readonly newName: string;
  /** All the documents that have the name. An edit that leaves one out must not be taken. */
  readonly uris: readonly string[];
}
