// `fix --track`: a copy of each Word or OpenDocument file, with its findings as tracked changes and comments.
import { existsSync, statSync } from "node:fs";
import { type Change, checkedName, isTrackable, trackChanges } from "../api/tracked-changes/track-changes.ts";
import { describeFinding, type Finding, quote } from "../core/finding.ts";
import { counted } from "../core/helpers/counts.ts";
import { writeAtomically } from "../models/storage/atomic-write.ts";
import { type CheckedFile, checkInputs } from "./check-inputs.ts";
import type { CheckOptions } from "./options.ts";
import { STDIN } from "./read-input.ts";
import { tell } from "./terminal.ts";

/** Below this confidence in the first suggestion, the second is close. */
const CLEAR_LEAD = 2 / 3;

export async function track(paths: readonly string[], options: CheckOptions, out: string | undefined): Promise<void> {
  if (out === undefined && paths.includes(STDIN))
    throw new Error("--track needs --out to know where a copy of stdin goes");
  if (out !== undefined && (paths.length !== 1 || statSync(paths[0], { throwIfNoEntry: false })?.isDirectory()))
    throw new Error("--out names one copy, so it takes one file");
  let copies = 0;
  const run = await checkInputs(paths, options, async (file) => {
    // The format may have been chosen for a file of any name.
    const name = `document.${file.format.languageIds[0]}`;
    if (!file.isNamed && (!isTrackable(name) || file.findingsInText.length === 0 || /\.checked\.\w+$/.test(file.path)))
      return;
    const { bytes, tracked, comments } = await trackChanges(name, file.bytes, file.findingsInText.map(changeFor));
    const target = out ?? checkedName(file.path);
    writeAtomically(target, bytes, () => assertReplaceable(target, file, out !== undefined));
    copies++;
    tell(`wrote ${target}, with ${counted(tracked, "tracked change")} and ${counted(comments, "comment")}`);
  });
  if (run) tell(`${counted(copies, "copy", "copies")} written from ${run.summary}`);
}

export function trackingHint({ format, findingsInText }: CheckedFile): string | undefined {
  const isUseful = findingsInText.length > 0 && isTrackable(`document.${format.languageIds[0]}`);
  return isUseful ? '"nlmspell fix --track" writes a copy with the fixes as tracked changes' : undefined;
}

function changeFor(finding: Finding): Change {
  const [replacement, ...others] = finding.excerpt.suggestions;
  const isClose = others.length > 0 && finding.confidence < CLEAR_LEAD;
  const comment = isClose ? `${describeFinding(finding)} Or ${others.slice(0, 2).map(quote).join(" or ")}?` : undefined;
  return { finding, replacement, comment };
}

function assertReplaceable(target: string, { path }: CheckedFile, isNamed: boolean): void {
  if (!existsSync(target)) return;
  const [copy, original] = [target, path].map((one) => statSync(one, { bigint: true, throwIfNoEntry: false }));
  if (copy?.ino === original?.ino && copy?.dev === original?.dev)
    throw new Error("is never written over; name another file for the copy");
  if (!isNamed) throw new Error(`its copy ${target} exists already; to write over it, name it with --out`);
}
