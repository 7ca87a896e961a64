// The copy on disk, with each finding's first suggestion.
import { chmodSync, statSync } from "node:fs";
import { describeFinding, type Finding, quote } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { writeAtomically } from "../../models/storage/atomic-write.ts";
import { fileError, type TextFile } from "../files/text-file.ts";
import { type Change, trackChanges } from "./track-changes.ts";

/** Below this confidence in the first suggestion, the second is close. */
const CLEAR_LEAD = 2 / 3;

/** Only a file that `out` names is written over, and never the original. Returns what to tell the user. */
export async function writeCheckedCopy(
  file: TextFile,
  formatId: string,
  findings: readonly Finding[],
  out?: string,
): Promise<string> {
  const { bytes, tracked, comments } = await trackChanges(`document.${formatId}`, file.bytes, findings.map(changeFor));
  const target = out ?? file.path.replace(/(?:\.\w+)?$/, ".checked$&");
  const [old, original] = [target, file.path].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  if (old && out === undefined)
    throw new Error(`its copy ${target} exists already; remove that, or name it with --out`);
  if (old && (!old.isFile() || (old.ino === original?.ino && old.dev === original.dev)))
    throw new Error(`${target} is never written over; name another file for the copy`);
  try {
    writeAtomically(target, bytes);
    // A private manuscript gets a private copy.
    if (!old && original) chmodSync(target, (Number(original.mode) & 0o666) | 0o200);
  } catch (error) {
    throw fileError(target, error);
  }
  return `${target}, with ${counted(tracked, "tracked change")} and ${counted(comments, "comment")}`;
}

function changeFor(finding: Finding): Change {
  const [replacement, second] = finding.excerpt.suggestions;
  const isClose = second !== undefined && finding.confidence < CLEAR_LEAD;
  return { finding, replacement, comment: isClose ? `${describeFinding(finding)} Or ${quote(second)}?` : undefined };
}
