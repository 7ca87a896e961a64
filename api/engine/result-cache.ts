// The corrections of windows on disk, each in a file of its own.
import { join } from "node:path";
import type { Correction, CorrectionRequest } from "../../core/corrector.ts";
import { fingerprintOf } from "../../models/folder/model-folder.ts";
import { isNativeInstalled } from "../../models/runtime/tfjs-native.ts";
import { cacheFolder } from "../../models/storage/cache.ts";
import { cacheName, readCacheFile, writeCacheFile } from "../files/cache-file.ts";
import { hubModelNamed, isFolder, type ModelChoice } from "./model-choice.ts";

/** Each of the 256 folders keeps its most recently used files, up to this size. That makes about 200 MB. */
const FOLDER_BYTES = 800_000;
/** Listing a folder costs more than a write, so about one write in this many does. */
const WRITES_PER_SWEEP = 16;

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
    });
  }

  get(request: CorrectionRequest): Correction | undefined {
    const json = readCacheFile(this.#pathOf(request));
    return json && JSON.parse(json.toString());
  }

  set(request: CorrectionRequest, correction: Correction): void {
    const path = this.#pathOf(request);
    const sweeps = Number.parseInt(path.slice(-2), 16) % WRITES_PER_SWEEP === 0;
    writeCacheFile(path, Buffer.from(JSON.stringify(correction)), sweeps ? FOLDER_BYTES : undefined);
  }

  #pathOf(request: CorrectionRequest): string {
    const name = cacheName(this.#salt + JSON.stringify(request));
    return join(this.#folder, name.slice(0, 2), name.slice(2));
  }
}
