// The usual libraries take a short write for a whole one, and so leave a cut-off file when the disk is full.
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  chownSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/**
 * Writes a draft and renames it over the file, which so holds its old content or the new, whatever happens. Where a new
 * file would lose hard links, the owner or the group, it writes in place. `beforeReplacing` may throw to keep the old.
 */
export function writeAtomically(
  path: string,
  content: Uint8Array | string,
  beforeReplacing: () => void = () => {},
): void {
  const old = existsSync(path) ? statSync(path) : undefined;
  const target = old ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${randomUUID().slice(0, 8)}.tmp`);
  try {
    writeFileSync(draft, content, { flag: "wx", flush: true, mode: old?.mode });
    const canRename = !old || (old.nlink <= 1 && copyPermissions(old, draft));
    beforeReplacing();
    if (canRename) renameSync(draft, target);
    else overwrite(target, content);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Returns whether we may give a file that owner and group. */
function copyPermissions({ uid, gid, mode }: Stats, path: string): boolean {
  const present = statSync(path);
  try {
    if (present.uid !== uid || present.gid !== gid) chownSync(path, uid, gid);
  } catch {
    return false;
  }
  chmodSync(path, mode);
  return true;
}

/** The file is never emptied, and a write that fails is undone. After a crash, the draft still holds the whole text. */
function overwrite(path: string, content: Uint8Array | string): void {
  const put = (bytes: Uint8Array | string): void => {
    writeFileSync(path, bytes, { flag: "r+", flush: true });
    truncateSync(path, Buffer.byteLength(bytes));
  };
  const old = readFileSync(path);
  try {
    put(content);
  } catch (error) {
    put(old);
    throw error;
  }
}
