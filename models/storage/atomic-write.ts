// The usual libraries take a short write for a whole one, and so leave a cut-off file when the disk is full.
import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The file holds its old content or the new, whatever happens. `beforeReplacing` may throw to keep the old. */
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
    if (old) {
      if (process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
      chmodSync(draft, old.mode);
    }
    beforeReplacing();
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
