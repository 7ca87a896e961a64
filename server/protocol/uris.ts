import { parse } from "node:path";
import { URI } from "vscode-uri";

/** How VS Code's URI of a cell ends if the notebook is a `file:`. Any other authority is that of a remote session. */
const CELL_OF_FILE = /sZmlsZQ/;

/** The path of a file or a folder on this machine. */
export function pathOf(uri: unknown): string | undefined {
  return typeof uri === "string" && uri.startsWith("file:") ? URI.parse(uri).fsPath : undefined;
}

/** The file that a document is. Neovim's unnamed buffer is `file://`, which would be the root folder. */
export function fileOf(uri: unknown): string | undefined {
  const path = pathOf(uri);
  return path && parse(path).root !== path ? path : undefined;
}

/** The file whose settings, words and ignores apply to a document: itself, or the notebook that it is a cell of. */
export function ownerOf(uri: unknown): string | undefined {
  if (typeof uri !== "string" || !uri.startsWith("vscode-notebook-cell:")) return fileOf(uri);
  const { authority, path, fragment } = URI.parse(uri);
  if (!path.startsWith("/")) return undefined;
  return URI.from({ scheme: "file", authority: CELL_OF_FILE.test(fragment) ? authority : "", path }).fsPath;
}

/** What the cells of a notebook have in common, and else the URI itself. */
export function wholeOf(uri: string): string {
  return uri.replace(/^(vscode-notebook-cell:[^#]*)#.*/, "$1");
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}
