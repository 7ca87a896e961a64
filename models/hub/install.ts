import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { LanguageModel } from "../../core/language-model.ts";
import { type LlamaConfig, llama, llamaWeights } from "../network/llama.ts";
import type { Network } from "../network/network.ts";
import { createNeuralModel } from "../network/neural-model.ts";
import type { NetworkDefinition, Weights } from "../network/operations.ts";
import { INNER_ROTATION, rotateLlamaWeights } from "../network/rotation.ts";
import { openSafetensors } from "../network/safetensors.ts";
import { createSubwordEncoder } from "../network/subwords.ts";
import { openOnnxNetwork } from "../runtime/onnx-network.ts";
import type { ChunkEncoder } from "../tokenized-text.ts";
import { ensureFolder, modelFolder } from "./cache.ts";
import { downloadBytes, type HubModel } from "./catalog.ts";
import { downloadFile } from "./download.ts";

export interface InstallProgress {
  readonly message: string;
  readonly percent: number;
}

export type OnProgress = (progress: InstallProgress) => void;

/** Raise it with any change to the graph or the rotation, so that cached graphs are made again. */
const GRAPH_VERSION = 1;

export function isInstalled(model: HubModel): boolean {
  return existsSync(sourceFolder(model)) && existsSync(graphFolder(model));
}

/** Downloads the hub's files unless they are in the cache, and returns their folder. */
export function fetchModel(model: HubModel, onProgress: OnProgress): Promise<string> {
  return ensureFolder(sourceFolder(model), async (scratch) => {
    const total = downloadBytes(model);
    const report = reporter(`Downloading ${model.name} (${Math.round(total / 1e6)} MB)`, total, onProgress);
    for (const file of model.files) await downloadFile(model, file, join(scratch, file.name), report);
  });
}

/** Fetches the model and converts it to the 8-bit graph, as far as that has not been done. */
export async function installModel(model: HubModel, onProgress: OnProgress): Promise<void> {
  const source = await fetchModel(model, onProgress);
  await ensureFolder(graphFolder(model), async (scratch) => {
    const { exportOnnx } = await import("../runtime/onnx-export.ts");
    const config = readConfig(source);
    const rotated = rotateLlamaWeights(llamaWeights(config, openSafetensors(join(source, "model.safetensors"))));
    const report = reporter(`Converting ${model.name}`, config.num_hidden_layers + 1, onProgress);
    const weights: Weights = (name) => {
      report(name.includes("down_proj") ? 1 : 0);
      return rotated(name);
    };
    exportOnnx(definitionOf(source), weights, "int8", scratch);
  });
}

export async function openHubModel(model: HubModel, onProgress: OnProgress): Promise<LanguageModel> {
  const { network, encoder } = await openHubNetwork(model, onProgress);
  return createNeuralModel(network, encoder);
}

export async function openHubNetwork(
  model: HubModel,
  onProgress: OnProgress,
): Promise<{ network: Network; encoder: ChunkEncoder }> {
  await installModel(model, onProgress);
  const source = sourceFolder(model);
  try {
    const encoder = createSubwordEncoder(JSON.parse(readFileSync(join(source, "tokenizer.json"), "utf8")));
    return { network: await openOnnxNetwork(graphFolder(model), definitionOf(source)), encoder };
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new Error(`it does not load (if its files are damaged, run "nlmspell model remove ${model.name}"): ${cause}`);
  }
}

function sourceFolder(model: HubModel): string {
  return join(modelFolder(model), model.revision);
}

function graphFolder(model: HubModel): string {
  return `${sourceFolder(model)}-onnx-${GRAPH_VERSION}`;
}

function readConfig(source: string): LlamaConfig {
  return JSON.parse(readFileSync(join(source, "config.json"), "utf8"));
}

function definitionOf(source: string): NetworkDefinition {
  return llama(readConfig(source), INNER_ROTATION);
}

/** Returns a function that adds to the work done, and reports each new percentage once. */
function reporter(message: string, total: number, onProgress: OnProgress): (amount: number) => void {
  let done = 0;
  let reported = -1;
  return (amount) => {
    done += amount;
    const percent = Math.min(100, Math.floor((100 * done) / total));
    if (percent !== reported) onProgress({ message, percent });
    reported = percent;
  };
}
