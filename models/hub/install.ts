import { existsSync } from "node:fs";
import { join } from "node:path";
import { readArchitecture } from "../folder/architecture.ts";
import { ensureGraph, GRAPH_VERSION, type NetworkSource } from "../folder/open-network.ts";
import { type OnProgress, reporter } from "../progress.ts";
import { ensureFolder, modelFolder } from "./cache.ts";
import { downloadBytes, downloadSize, type HubModel } from "./catalog.ts";
import { downloadFile } from "./download.ts";

export function sourceOf(model: HubModel): NetworkSource {
  const folder = join(modelFolder(model), model.revision);
  return { name: model.name, folder, graphFolder: `${folder}-onnx-${GRAPH_VERSION}` };
}

export function isDownloaded(model: HubModel): boolean {
  return existsSync(sourceOf(model).folder);
}

/** Downloads the hub's files unless they are in the cache, and returns their folder. */
export function fetchModel(model: HubModel, onProgress: OnProgress): Promise<string> {
  return ensureFolder(sourceOf(model).folder, async (scratch) => {
    const report = reporter(`Downloading ${model.name} (${downloadSize(model)})`, onProgress);
    let done = 0;
    for (const file of model.files)
      await downloadFile(model, file, join(scratch, file.name), (bytes) =>
        report((done += bytes) / downloadBytes(model)),
      );
  });
}

/** Fetches the model and converts it for onnxruntime, as far as that has not been done. */
export async function installModel(model: HubModel, onProgress: OnProgress): Promise<void> {
  const { graph } = readArchitecture(await fetchModel(model, onProgress));
  if (graph) await ensureGraph(sourceOf(model), graph, onProgress);
}
