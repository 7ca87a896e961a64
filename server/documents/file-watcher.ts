import { statSync } from "node:fs";
import { dirname } from "node:path";
import { cached } from "../../core/helpers/memo.ts";

const SHORTEST_INTERVAL_MS = 500;
/** The time between two looks is this many times as long as the last took, which bounds the share of a core. */
const IDLE_FACTOR = 100;
const MISSING = "";

/**
 * Notices when files and folders appear, change or go, by looking at them again and again. Not every editor offers to
 * watch. The system's own watching misses a folder that is removed and made again, and on Windows it locks folders.
 */
export class FileWatcher {
  readonly #onChange: (paths: string[]) => void;
  /** By parent, since a missing path need only be looked for when its parent has changed. */
  readonly #folders = new Map<string, { stamp: string; readonly children: Map<string, string> }>();
  #timer?: NodeJS.Timeout;

  constructor(onChange: (paths: string[]) => void) {
    this.#onChange = onChange;
  }

  add(paths: Iterable<string>): void {
    for (const path of paths) {
      const parent = dirname(path);
      const folder = cached(this.#folders, parent, () => ({ stamp: stampOf(parent), children: new Map() }));
      cached(folder.children, path, () => stampOf(path));
    }
    this.#timer ??= setTimeout(() => this.#poll(), SHORTEST_INTERVAL_MS).unref();
  }

  /** A path that stays is still compared with how it was last seen. */
  keepOnly(paths: ReadonlySet<string>): void {
    for (const [parent, { children }] of this.#folders) {
      for (const path of children.keys()) if (!paths.has(path)) children.delete(path);
      if (children.size === 0) this.#folders.delete(parent);
    }
    this.add(paths);
  }

  #poll(): void {
    const began = performance.now();
    const changed: string[] = [];
    for (const [parent, folder] of this.#folders) {
      const [before, now] = [folder.stamp, stampOf(parent)];
      folder.stamp = now;
      for (const [path, old] of folder.children) {
        const stamp = old === MISSING && now === before ? old : stampOf(path);
        if (stamp !== old) changed.push(path);
        folder.children.set(path, stamp);
      }
    }
    const interval = Math.max(SHORTEST_INTERVAL_MS, IDLE_FACTOR * (performance.now() - began));
    this.#timer = setTimeout(() => this.#poll(), interval).unref();
    if (changed.length > 0) this.#onChange(changed);
  }
}

/** It changes with a file's content, and with the names in a folder. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : MISSING;
  } catch {
    return MISSING;
  }
}
