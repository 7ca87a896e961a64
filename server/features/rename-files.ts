// The ignore file knows a finding by its file's path, so its entries must follow a file that is renamed.
import { dirname, join, relative } from "node:path";
import * as v from "valibot";
import { MessageType, type RenameFilesParams } from "vscode-languageserver";
import { isWithin } from "../../api/files/folders.ts";
import { readOrEmpty } from "../../api/files/line-file.ts";
import { addIgnored, changeIgnored, parseIgnoreFile } from "../../api/project/ignore-file.ts";
import { fileOf, uriOf } from "../protocol/uris.ts";
import { type Context, tell } from "./context.ts";

export const RENAMED = v.object({ files: v.array(v.object({ oldUri: v.string(), newUri: v.string() })) });

export async function followRenames({ files }: RenameFilesParams, context: Context): Promise<void> {
  context.workspace.refresh();
  try {
    for (const { oldUri, newUri } of files) {
      const [from, to] = [fileOf(oldUri), fileOf(newUri)];
      if (from && to) await moveIgnored(from, to, context);
    }
  } catch (error) {
    tell(context, `The ignored findings could not follow the rename: ${(error as Error).message}`, MessageType.Warning);
  }
  context.workspace.refresh();
}

/** `from` is a file or a folder. */
async function moveIgnored(from: string, to: string, { workspace }: Context): Promise<void> {
  const ignoreFileOf = async (path: string): Promise<string> =>
    (await workspace.projectOf(uriOf(path))).project.ignoreFile;
  const source = await ignoreFileOf(from);
  for (const [name, anchors] of parseIgnoreFile(readOrEmpty(source).text, () => {})) {
    const document = join(dirname(source), name);
    if (!isWithin(from, document)) continue;
    const moved = join(to, relative(from, document));
    addIgnored(await ignoreFileOf(moved), moved, anchors);
    changeIgnored(source, [{ document, added: [], dropped: anchors }]);
  }
}
