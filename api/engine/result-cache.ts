// The corrections of windows on disk, shared by all processes. Each has a file of its own, so no lock is needed.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Correction, CorrectionRequest } from "../../core/corrector.ts";
import { fingerprintOf } from "../../models/folder/model-folder.ts";
import { isNativeInstalled } from "../../models/runtime/tfjs-native.ts";
import { cacheFolder } from "../../models/storage/cache.ts";
import { builtPath } from "../../models/storage/paths.ts";
import { hubModelNamed, isFolder, type ModelChoice } from "./model-choice.ts";

/** Each of the 256 folders keeps its most recently used files, up to this size. That makes about 200 MB. */
const FOLDER_BYTES = 800_000;
const BLOCK_BYTES = 4096;
/** Listing a folder costs more than a write, so about one write in this many does. */
const WRITES_PER_SWEEP = 16;
const SUM_LENGTH = 16;

export function resultsFolder(): string {
  return join(cacheFolder(), "results");
}

export class ResultCache {
  readonly #folder = resultsFolder();
  readonly #salt: string;

  constructor(choice: ModelChoice) {
    const { model, runtime = "auto" } = choice;
    this.#salt = JSON.stringify({
      ...choice,
      // What a name or a path stands for may change, so the salt holds the weights and the runtime that really run.
      model: isFolder(model) ? fingerprintOf(model) : (hubModelNamed(model)?.revision ?? model),
      runtime: runtime === "auto" && !isNativeInstalled() ? "onnx" : runtime,
      engine: readFileSync(builtPath("engine-version.txt"), "utf8"),
    });
  }

  /** A file that is missing, unreadable or damaged is a miss. */
  get(request: CorrectionRequest): Correction | undefined {
    const path = this.#pathOf(request);
    try {
      const stored = readFileSync(path, "utf8");
      const json = stored.slice(SUM_LENGTH);
      if (!stored.startsWith(sumOf(json))) return undefined;
      quietly(() => utimesSync(path, new Date(), new Date()));
      return JSON.parse(json);
    } catch {
      return undefined;
    }
  }

  set(request: CorrectionRequest, correction: Correction): void {
    const path = this.#pathOf(request);
    const [draft, json] = [`${path}.${randomUUID()}`, JSON.stringify(correction)];
    quietly(() => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, sumOf(json) + json, { mode: 0o600 });
      renameSync(draft, path);
    });
    if (Number.parseInt(path.slice(-2), 16) % WRITES_PER_SWEEP === 0) quietly(() => sweep(dirname(path), FOLDER_BYTES));
  }

  #pathOf(request: CorrectionRequest): string {
    const name = createHash("sha256")
      .update(this.#salt + JSON.stringify(request))
      .digest("hex");
    return join(this.#folder, name.slice(0, 2), name.slice(2, 34));
  }
}

/** Keeps the newest files of a folder, up to a size. */
export function sweep(folder: string, mostBytes: number): void {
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

function sumOf(json: string): string {
  return createHash("sha256").update(json).digest("hex").slice(0, SUM_LENGTH);
}

/** A cache that is full or read-only costs time, and changes no result. */
function quietly(write: () => void): void {
  try {
    write();
  } catch {}
}
