import { mkdir, mkdtemp, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isIntact, seal } from "./checksum.ts";
import { userFolder } from "./user-folders.ts";

const UNFINISHED = "unfinished-";
/** Work that has not been touched for this long belongs to a process that was killed. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export function cacheFolder(): string {
  return resolve(process.env.NLMSPELL_CACHE_DIR || userFolder("cache"));
}

/** Makes a folder unless it is there and intact. It appears whole or not at all, even if another process does the same. */
export async function ensureFolder(folder: string, fill: (scratch: string) => Promise<void> | void): Promise<string> {
  if (isIntact(folder)) return folder;
  const parent = dirname(folder);
  await mkdir(parent, { recursive: true, mode: 0o700 });
  await removeAbandoned(parent);
  const scratch = await mkdtemp(join(parent, UNFINISHED));
  try {
    await fill(scratch);
    seal(scratch);
    if (!isIntact(folder)) await rm(folder, { recursive: true, force: true });
    await rename(scratch, folder);
  } catch (error) {
    if (!isIntact(folder)) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return folder;
}

async function removeAbandoned(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const path = join(parent, name);
    const touched = await stat(path).then(({ mtimeMs }) => mtimeMs, Date.now);
    if (name.startsWith(UNFINISHED) && Date.now() - touched > ABANDONED_AFTER_MS)
      await rm(path, { recursive: true, force: true });
  }
}
