// A file in the cache, which all processes share with no lock. One that fails costs time, and changes no result.
import { hash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtPath } from "../../models/storage/paths.ts";

const BLOCK_BYTES = 4096;
const SUM_BYTES = 32;
let engineVersion: string | undefined;

/** In hexadecimal digits. Another version of the engine has other names. */
export function cacheName(key: string): string {
  engineVersion ??= readFileSync(builtPath("engine-version.txt"), "utf8");
  return hash("sha256", engineVersion + key).slice(0, 32);
}

/** Nothing if it is missing, unreadable or damaged. */
export function readCacheFile(path: string): Buffer | undefined {
  const stored = quietly(() => readFileSync(path));
  const content = stored?.subarray(0, -SUM_BYTES);
  if (!content || !stored?.subarray(-SUM_BYTES).equals(hash("sha256", content, "buffer"))) return undefined;
  quietly(() => utimesSync(path, new Date(), new Date()));
  return content;
}

/** With `folderBytes`, its folder then keeps only the most recently used files, up to that size. */
export function writeCacheFile(path: string, content: Uint8Array, folderBytes?: number): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([content, hash("sha256", content, "buffer")]), { mode: 0o600 });
    renameSync(draft, path);
    if (folderBytes) sweep(dirname(path), folderBytes);
  } catch {
    quietly(() => rmSync(draft));
  }
}

function sweep(folder: string, mostBytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    return stats ? { name, used: stats.mtimeMs, bytes: Math.ceil(stats.size / BLOCK_BYTES) * BLOCK_BYTES } : [];
  });
  let room = mostBytes;
  for (const { name, bytes } of files.sort((a, b) => b.used - a.used)) {
    room -= bytes;
    if (room < 0) rmSync(join(folder, name), { force: true });
  }
}

function quietly<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
