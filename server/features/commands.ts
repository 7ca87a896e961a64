// The handler of each command, under the command's name.
export { addLocale } from "./add-locale.ts";
export { checkWorkspace, recurringWords, reviewWorkspace } from "./check-workspace.ts";
export { checkDocument, correctDocument, fixAll, reviewDocument } from "./correct-document.ts";
export { addWord, ignoreHere } from "./dictionary.ts";
export { cancelDownload, downloadModel } from "./downloads.ts";
export { rename } from "./rename.ts";
export { trackChanges } from "./track-changes.ts";
