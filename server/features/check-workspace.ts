// The commands for all the files of the workspace, or of one folder. Each takes a folder's URI, or nothing.
import { MessageType } from "vscode-languageserver";
import { isWithin } from "../../api/files/folders.ts";
import { WalkEvidence } from "../../api/project/walk-evidence.ts";
import { counted } from "../../core/helpers/counts.ts";
import type { RecurringWord, WorkspaceSummary } from "../protocol/commands.ts";
import { ownerOf, pathOf } from "../protocol/uris.ts";
import { type CommandContext, type Context, invalidParams, tell } from "./context.ts";
import { whenChecked, withProgress } from "./progress.ts";
import { type Report, reportOn, reportOnFile } from "./reports.ts";
import { assertPreview, review } from "./review.ts";

const MOST_NAMED = 3;

export async function checkWorkspace([uri]: readonly unknown[], context: CommandContext): Promise<WorkspaceSummary> {
  const files = await checkFolders(uri, context);
  const findings = files.reduce((sum, file) => sum + file.findings.length, 0);
  const count = new Set(files.map((file) => ownerOf(file.uri))).size;
  tell(context, `${counted(findings, "finding")} in ${counted(count, "file")}.`);
  const notebooks = files.flatMap((file) =>
    file.version === undefined && file.findings[0] && /\.ipynb$/i.test(file.uri) ? file.uri : [],
  );
  return { files: count, findings, ...(notebooks[0] && { notebooks }) };
}

export async function reviewWorkspace([uri]: readonly unknown[], context: CommandContext): Promise<void> {
  assertPreview(context);
  const { closedFiles, documents, workspace, engine } = context;
  const [evidence, files] = [new WalkEvidence(workspace.folders, engine.pause), [] as Report[]];
  for (const file of await checkFolders(uri, context)) {
    const [path, prose] = [ownerOf(file.uri) as string, documents.find(file.uri)?.parse?.prose];
    files.push({
      ...file,
      findings: await evidence.vet(path, [...file.findings], closedFiles.listed.get(path), prose),
    });
  }
  return review(files, context);
}

/** The unknown words that are flagged more than once, the commonest first. */
export async function recurringWords([uri]: readonly unknown[], context: CommandContext): Promise<RecurringWord[]> {
  const words = new Map<string, RecurringWord>();
  for (const file of await checkFolders(uri, context)) {
    for (const word of file.findings.flatMap(({ unknownWord }) => unknownWord ?? [])) {
      const { uses, ...first } = words.get(word.toLowerCase()) ?? { word, uri: file.uri, uses: 0 };
      words.set(word.toLowerCase(), { ...first, uses: uses + 1 });
    }
  }
  return [...words.values()].filter(({ uses }) => uses > 1).sort((a, b) => b.uses - a.uses);
}

async function checkFolders(uri: unknown, context: CommandContext): Promise<Report[]> {
  const { closedFiles, documents, workspace } = context;
  const folders = uri === undefined || uri === null ? workspace.folders : [pathOf(uri) ?? ""];
  if (folders.includes("")) throw invalidParams("This command needs a folder's URI, or nothing");
  if (folders.length === 0) throw new Error("No folder is open.");
  const isWanted = (path = ""): boolean => closedFiles.listed.has(path) && folders.some((one) => isWithin(one, path));

  await withProgress("Checking the workspace", context, async (task) => {
    const onProgress = (done: number, total: number): void => task.report(done / total, `${done} of ${total} files`);
    closedFiles.on("progress", onProgress);
    await closedFiles.check(folders, task.signal).finally(() => closedFiles.off("progress", onProgress));
    await whenChecked(() => documents.all.filter(({ owner }) => isWanted(owner)), context, task);
  });

  const files = [...closedFiles.listed.keys()].filter(isWanted).flatMap((path) => reportsOn(path, context));
  const caveats = [...folders.flatMap((folder) => closedFiles.errors.get(folder) ?? []), ...files.flatMap(caveatOf)];
  for (const caveat of caveats) context.connection.console.warn(caveat);
  const more = caveats.length > MOST_NAMED ? `\nThe log names ${caveats.length - MOST_NAMED} more.` : "";
  if (caveats.length > 0)
    tell(
      context,
      `Not everything was checked.\n${caveats.slice(0, MOST_NAMED).join("\n")}${more}`,
      MessageType.Warning,
    );
  return files;
}

/** One for each cell of an open notebook and one for its name. Of a file that is skipped, only the name counts. */
function reportsOn(path: string, context: Context): Report[] {
  const [open, own] = [context.documents.of(path), reportOnFile(path, context)];
  const buffers = open.filter(({ setup }) => !setup?.skipped);
  const hasOwn = own.findings[0] ? !buffers.some((one) => one.path) : !open[0] && own.setup && !own.setup.skipped;
  return [...(hasOwn ? [own] : []), ...buffers.map(reportOn)];
}

/** Why its findings are not the whole truth about it, if so. */
function caveatOf({ uri, problem, remarks }: Report): string[] {
  const reason = problem ?? remarks?.omission?.reason;
  return reason ? [`${ownerOf(uri)}: ${reason}`] : [];
}
