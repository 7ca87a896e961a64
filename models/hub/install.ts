import { chmodSync, copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readArchitecture } from "../folder/architecture.ts";
import { ensureGraph, GRAPH_VERSION, type NetworkSource } from "../folder/open-network.ts";
import { type OnProgress, reporter } from "../progress.ts";
import { assertRuntimeLoads, type RuntimeName } from "../runtime/choose-runtime.ts";
import { cacheFolder } from "../storage/cache.ts";
import { checksumOf, isIntact } from "../storage/checksum.ts";
import { downloadBytes, downloadSize, type HubFile, type HubModel } from "./catalog.ts";
import { assertOnline, downloadFile } from "./download.ts";

type FileWriter = (file: HubFile, path: string) => Promise<void>;

/** Larger files are hashed only when they are about to be read, since that would slow every start. */
const LARGEST_ALWAYS_CHECKED = 10_000_000;
const LOCK_POLL_MS = 300;

/** The folder in the cache that holds a model's downloaded files and its converted graph. */
export function modelFolder(model: HubModel): string {
  return join(cacheFolder(), "models", model.name);
}

export async function removeModel(model: HubModel): Promise<void> {
  await rm(modelFolder(model), { recursive: true, force: true });
}

export function sourceOf(model: HubModel): NetworkSource {
  const folder = join(modelFolder(model), model.revision);
  return { name: model.name, folder, graphFolder: `${folder}-onnx-${GRAPH_VERSION}` };
}

export function isDownloaded(model: HubModel): boolean {
  return model.files.every(
    ({ name, bytes }) => existsSync(pathOf(model, name)) && statSync(pathOf(model, name)).size === bytes,
  );
}

/** Fetches a model in order to run it. The runtime is loaded first, so that nothing is downloaded in vain. */
export async function fetchForRuntime(model: HubModel, runtime: RuntimeName, onProgress: OnProgress): Promise<string> {
  await assertRuntimeLoads(runtime);
  return fetchModel(model, onProgress, runtime === "tfjs");
}

/** Downloads those of the hub's files that the cache lacks or holds damaged, and returns their folder. */
export async function fetchModel(model: HubModel, onProgress: OnProgress, readsWeights = false): Promise<string> {
  const { folder, graphFolder } = sourceOf(model);
  const checksAll = readsWeights || !isIntact(graphFolder);
  const isValid = (file: HubFile): boolean =>
    checksAll || file.bytes <= LARGEST_ALWAYS_CHECKED
      ? checksumOf(pathOf(model, file.name)) === file.sha256
      : existsSync(pathOf(model, file.name));
  if (model.files.every(isValid)) return folder;
  assertOnline(isDownloaded(model) ? "damaged" : "not downloaded");

  const message = `Downloading ${model.name} (${downloadSize(model)})`;
  const report = reporter(message, (progress) => onProgress({ ...progress, isDownload: true }));
  let done = 0;
  async function download(file: HubFile, path: string): Promise<void> {
    if (!isValid(file)) {
      report(done / downloadBytes(model));
      await downloadFile(model, file, `${path}.part`, (bytes) => report((done + bytes) / downloadBytes(model)));
      renameSync(`${path}.part`, path);
    }
    done += file.bytes;
  }
  await writeFiles(model, download, () => onProgress({ message: `${message} in another process`, percent: 0 }));
  return folder;
}

/** Takes the hub's files from a folder that the user fetched them into. */
export async function copyModel(model: HubModel, from: string): Promise<void> {
  for (const { name, sha256 } of model.files) {
    const checksum = checksumOf(join(from, name));
    const needed = `${model.files.map((file) => file.name).join(", ")} of ${model.repository} at revision ${model.revision}`;
    if (checksum !== sha256)
      throw new Error(
        `${join(from, name)} ${checksum ? "has the wrong checksum" : "is missing"}; the folder needs ${needed}`,
      );
  }
  await writeFiles(model, async ({ name }, path) => {
    copyFileSync(join(from, name), `${path}.part`);
    chmodSync(`${path}.part`, 0o600);
    renameSync(`${path}.part`, path);
  });
}

/** Fetches the model and converts it for onnxruntime, as far as that has not been done. */
export async function installModel(model: HubModel, onProgress: OnProgress): Promise<void> {
  const { graph } = readArchitecture(await fetchModel(model, onProgress, true));
  if (graph) await ensureGraph(sourceOf(model), graph, onProgress);
}

/** One process at a time writes a model's files. The lock of one that was killed runs out in ten seconds. */
async function writeFiles(model: HubModel, write: FileWriter, onWaiting?: () => void): Promise<void> {
  async function writeAll(): Promise<void> {
    for (const file of model.files) await write(file, pathOf(model, file.name));
  }
  // Importing it installs signal handlers, which would keep Ctrl-C from ending a busy process.
  const { lock } = await import("proper-lockfile");
  const { folder } = sourceOf(model);
  if (existsSync(folder) && !statSync(folder).isDirectory()) rmSync(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (;;) {
    // Should the lock be lost, as when a laptop sleeps, the checksum still guards the result.
    const release = await lock(folder, { onCompromised: () => {} }).catch((error) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) return writeAll().finally(() => release().catch(() => {}));
    onWaiting?.();
    await sleep(LOCK_POLL_MS);
  }
}

function pathOf(model: HubModel, name: string): string {
  return join(sourceOf(model).folder, name);
}
