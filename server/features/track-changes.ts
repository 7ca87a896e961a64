// A copy of a Word or OpenDocument file with its findings as tracked changes, since an editor cannot change the file.
import { basename } from "node:path";
import { fileError } from "../../api/files/text-file.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { fileOf, uriOf } from "../protocol/uris.ts";
import { type CommandContext, invalidParams, tell } from "./context.ts";
import { withProgress } from "./progress.ts";

export async function trackChanges([uri]: readonly unknown[], context: CommandContext): Promise<void> {
  const [{ scheduler, workspace }, path = ""] = [context, fileOf(uri)];
  const format = formatOfFile(path);
  if (!format?.isTrackable) throw invalidParams("This command needs a Word or OpenDocument file");
  const { project } = await workspace.projectOf(uriOf(path), format.languageIds[0]);
  await withProgress(`Checking ${basename(path)}`, context, async ({ signal }) => {
    await workspace.counted(path);
    const { writeCheckedCopy } = await import("../../api/tracked-changes/checked-copy.ts");
    try {
      const setup = { settings: project.settings, preferences: project.preferencesFor(path) };
      const { file, prose, findings } = await scheduler.checkFile(path, format, setup, signal);
      const copy = await writeCheckedCopy(file, format.languageIds[0], findings);
      tell(context, [`Wrote ${basename(copy)}.`, ...prose.notices.map(({ message }) => message)].join(" "));
    } catch (error) {
      throw fileError(path, error);
    }
  });
}
