import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SEAL = "seal.json";

type Seal = [name: string, bytes: number, modified: number, sha256: string][];

/** SHA-256, or nothing for a file that is not there. */
export function checksumOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const [hash, buffer, file] = [createHash("sha256"), Buffer.alloc(1 << 20), openSync(path, "r")];
  try {
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
      hash.update(buffer.subarray(0, length));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

/** Records the size, time and checksum of a folder's files, because damaged weights still load and give wrong answers. */
export function seal(folder: string): void {
  const files: Seal = readdirSync(folder).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return [name, size, mtimeMs, checksumOf(join(folder, name)) as string];
  });
  writeFileSync(join(folder, SEAL), JSON.stringify(files));
}

/** Whether a sealed folder still holds what was recorded. Only files whose time has changed are hashed again. */
export function isIntact(folder: string): boolean {
  try {
    const files: Seal = JSON.parse(readFileSync(join(folder, SEAL), "utf8"));
    return files.every(([name, bytes, modified, sha256]) => {
      const { size, mtimeMs } = statSync(join(folder, name));
      return size === bytes && (mtimeMs === modified || checksumOf(join(folder, name)) === sha256);
    });
  } catch {
    return false;
  }
}
