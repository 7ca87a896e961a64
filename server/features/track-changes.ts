// A copy of a Word or OpenDocument file with its findings as tracked changes, since an editor cannot change the file.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { ErrorCodes, ResponseError } from "vscode-languageserver";
import { readerOf } from "../../api/engine/check-document.ts";
import { decodeDocument } from "../../api/files/document-file.ts";
import { fileError } from "../../api/files/text-file.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { fileOf, uriOf } from "../protocol/uris.ts";
import { type CommandContext, tell } from "./context.ts";
import { withProgress } from "./progress.ts";

export async function trackChanges([uri]: readonly unknown[], context: CommandContext): Promise<void> {
  const [{ engine, scheduler, workspace }, path = ""] = [context, fileOf(uri)];
  const format = formatOfFile(path);
  if (!format?.isTrackable)
    throw new ResponseError(ErrorCodes.InvalidParams, "This command needs a Word or OpenDocument file");
  const { project } = await workspace.projectOf(uriOf(path), format.languageIds[0]);
  await withProgress(`Checking ${basename(path)}`, context, async ({ signal }) => {
    await workspace.counted(path);
    const { writeCheckedCopy } = await import("../../api/tracked-changes/checked-copy.ts");
    try {
      const file = await decodeDocument(path, readFileSync(path), format);
      const prose = await engine.parse(file.text, await readerOf(format), {
        preferences: project.preferencesFor(path),
        signal,
      });
      const { findings } = await scheduler.checkInBackground(prose, project.settings, signal);
      const copy = await writeCheckedCopy(file, format.languageIds[0], findings);
      tell(context, [`Wrote ${basename(copy)}.`, ...prose.notices.map(({ message }) => message)].join(" "));
    } catch (error) {
      throw fileError(path, error);
    }
  });
}
