import { join } from "node:path";
import type { Network } from "../network/network.ts";
import type { Weights } from "../network/operations.ts";
import { type OnProgress, reporter } from "../progress.ts";
import { chooseRuntime, loadTfjs, type RuntimeName } from "../runtime/choose-runtime.ts";
import { openOnnxNetwork, type SessionOptions } from "../runtime/onnx-network.ts";
import { createTfjsNetwork } from "../runtime/tfjs-network.ts";
import { cacheFolder, ensureFolder } from "../storage/cache.ts";
import { type Architecture, readArchitecture } from "./architecture.ts";
import { fingerprintOf } from "./model-folder.ts";

/** Raise it with any change to the graph or the rotation, so that cached graphs are made again. */
export const GRAPH_VERSION = 3;

export interface NetworkSource {
  readonly name: string;
  readonly folder: string;
  /** Where its ONNX graph is kept. */
  readonly graphFolder: string;
}

export interface RunOptions extends SessionOptions {
  readonly runtime: RuntimeName;
  readonly onProgress: OnProgress;
}

/** A user's folder may be read-only, so its graph goes into the cache. */
export function localSource(folder: string): NetworkSource {
  return {
    name: folder,
    folder,
    graphFolder: join(cacheFolder(), "graphs", `${fingerprintOf(folder)}-onnx-${GRAPH_VERSION}`),
  };
}

export async function openNetwork(
  source: NetworkSource,
  { runtime, onProgress, ...session }: RunOptions,
): Promise<Network> {
  const { definition, weights, graph } = readArchitecture(source.folder);
  if (!graph && runtime === "onnx") throw new Error("an LSTM runs only on tfjs");
  if (!graph || (await chooseRuntime(runtime)).name === "tfjs")
    return createTfjsNetwork(await loadTfjs(), definition, weights);
  return openOnnxNetwork(await ensureGraph(source, graph, onProgress), definition, session);
}

export function ensureGraph(
  source: NetworkSource,
  graph: NonNullable<Architecture["graph"]>,
  onProgress: OnProgress,
): Promise<string> {
  return ensureFolder(source.graphFolder, async (scratch) => {
    const { exportOnnx } = await import("../runtime/onnx-export.ts");
    const report = reporter(`Converting ${source.name}`, onProgress);
    const weights: Weights = (name) => {
      const layer = /\.(\d+)\./.exec(name)?.[1];
      if (layer) report(Number(layer) / graph.layers);
      return graph.weights(name);
    };
    report(0);
    exportOnnx(graph.definition, weights, graph.precision, scratch);
  });
}
