/** The names of the server's commands. The VS Code extension shares them, and gives its own other names. */
export const COMMANDS = {
  correctDocument: "nlmspell.correctDocument",
  reviewDocument: "nlmspell.reviewDocument",
  checkDocument: "nlmspell.checkDocument",
  checkWorkspace: "nlmspell.checkWorkspace",
  reviewWorkspace: "nlmspell.reviewWorkspace",
  recurringWords: "nlmspell.recurringWords",
  fixAll: "nlmspell.fixAll",
  addWord: "nlmspell.addWord",
  addLocale: "nlmspell.addLocale",
  ignoreHere: "nlmspell.ignoreHere",
  cancelDownload: "nlmspell.cancelDownload",
  downloadModel: "nlmspell.downloadModel",
} as const;

/** What `recurringWords` returns for each word. The URI is of one file that uses it. */
export interface RecurringWord {
  readonly word: string;
  readonly uses: number;
  readonly uri: string;
}
