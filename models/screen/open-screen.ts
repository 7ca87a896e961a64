import { join } from "node:path";
import type { Screen } from "../../core/screen/screen.ts";
import { FILES, readJson } from "../folder/model-folder.ts";
import { ensureGraph, GRAPH_VERSION } from "../folder/open-network.ts";
import type { Weights } from "../network/operations.ts";
import { readSafetensors, WEIGHTS_FILE } from "../network/safetensors.ts";
import { chooseRuntime, loadTfjs, type RuntimeName } from "../runtime/choose-runtime.ts";
import { openOnnxNetwork } from "../runtime/onnx-network.ts";
import { createTfjsNetwork } from "../runtime/tfjs-network.ts";
import { cacheFolder } from "../storage/cache.ts";
import { checksumOf } from "../storage/checksum.ts";
import { SCREEN_LAYERS, SCREEN_NETWORK } from "./encoder.ts";
import { createNeuralScreen } from "./neural-screen.ts";
import { WORD_PIECES } from "./word-pieces.ts";

/** Its batches are too small to share out, and idle threads would spin while the language model needs their cores. */
const THREADS = 1;

/** Opens the shipped screen's folder, or one that `train screen` wrote. */
export async function openScreen(folder: string, runtime: RuntimeName): Promise<Screen> {
  const path = join(folder, WEIGHTS_FILE);
  const tokenizer = readJson(folder, FILES.tokenizer, WORD_PIECES);
  const weights = scaledWeights(path);
  if ((await chooseRuntime(runtime)).name === "tfjs")
    return createNeuralScreen(createTfjsNetwork(await loadTfjs(), SCREEN_NETWORK, weights), tokenizer);

  // A package's files keep their size and date from one release to the next, so only the content can name the graph.
  const graphFolder = join(cacheFolder(), "graphs", `screen-${checksumOf(path)?.slice(0, 16)}-onnx-${GRAPH_VERSION}`);
  const graph = { definition: SCREEN_NETWORK, weights, precision: "int8", layers: SCREEN_LAYERS } as const;
  await ensureGraph({ name: "the screen", folder, graphFolder }, graph, () => {});
  return createNeuralScreen(await openOnnxNetwork(graphFolder, SCREEN_NETWORK, THREADS), tokenizer);
}

/** The shipped matrices are bytes, each with a tensor `NAME.scale` that holds a factor for every row. */
function scaledWeights(path: string): Weights {
  const { weights, has } = readSafetensors(path);
  return (name) => {
    const matrix = weights(name);
    if (!has(`${name}.scale`)) return matrix;
    const scales = weights(`${name}.scale`).data;
    for (let cell = 0; cell < matrix.data.length; cell++)
      matrix.data[cell] *= scales[Math.floor(cell / matrix.columns)];
    return matrix;
  };
}
