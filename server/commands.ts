/** The names of the server's commands. The VS Code extension shares them, and gives its own other names. */
export const COMMANDS = {
  correctDocument: "nlmspell.correctDocument",
  reviewDocument: "nlmspell.reviewDocument",
  checkDocument: "nlmspell.checkDocument",
  fixAll: "nlmspell.fixAll",
  addWord: "nlmspell.addWord",
  ignoreHere: "nlmspell.ignoreHere",
  cancelDownload: "nlmspell.cancelDownload",
  downloadModel: "nlmspell.downloadModel",
} as const;
