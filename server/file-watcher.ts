import { existsSync, type FSWatcher, realpathSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { foldersUpFrom } from "../api/files/folders.ts";

/** Saving a file takes several steps. */
const SETTLE_MS = 50;

/** Notices when files appear, change or go. Not every editor offers to, and none watches beyond its workspace. */
export class FileWatcher {
  readonly #onChange: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  /** The files, and the folders on the way to them. */
  #wanted = new Set<string>();
  #timer?: NodeJS.Timeout;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Replaces the earlier paths. It is their folders that are watched, since saving often replaces a file. */
  watch(paths: readonly string[]): void {
    const files = paths.flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path));
    this.#wanted = new Set(files.flatMap(foldersUpFrom));
    const parents = [...new Set(files.map((file) => dirname(file)))];
    const folders = new Set(parents.flatMap((parent) => foldersUpFrom(parent).find(existsSync) ?? []));
    for (const [folder, watcher] of this.#watchers) {
      if (folders.has(folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
    for (const folder of folders) if (!this.#watchers.has(folder)) this.#start(folder);
  }

  /** Calls in quick succession count as one. */
  changeSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onChange, SETTLE_MS);
  }

  #start(folder: string): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        if (name === null || this.#wanted.has(join(folder, name))) this.changeSoon();
      });
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#watchers.delete(folder)),
      );
    } catch {
      // Where a folder cannot be watched, its files are still read again whenever a document is opened or saved.
    }
  }
}
