import { join } from "node:path";
import { LEAST_ODDS, type Screen } from "../../core/screen/screen.ts";
import { TAG_COUNT } from "../../core/screen/tags.ts";
import { FILES, readJson } from "../folder/model-folder.ts";
import { GRAPH_VERSION } from "../folder/open-network.ts";
import type { Encoder } from "../network/network.ts";
import type { EncoderDefinition, Weights } from "../network/operations.ts";
import { readSafetensors, WEIGHTS_FILE } from "../network/safetensors.ts";
import { chooseRuntime, loadTfjs, type RuntimeName } from "../runtime/choose-runtime.ts";
import { openOnnxEncoder } from "../runtime/onnx-network.ts";
import { createTfjsEncoder } from "../runtime/tfjs-network.ts";
import { cacheFolder, ensureFolder } from "../storage/cache.ts";
import { checksumOf } from "../storage/checksum.ts";
import { dataPath } from "../storage/paths.ts";
import { PIECE_BIASES, SHAPE_EMBEDDINGS, screenOutputs, screenShapes, WORD_EMBEDDINGS } from "./encoder.ts";
import { createNeuralScreen } from "./neural-screen.ts";
import { createWordPieces, WORD_PIECES } from "./word-pieces.ts";

export const SHIPPED_SCREEN = dataPath("screen");

/** A folder that `train screen` wrote gives the tags. The shipped screen always names the words. */
export async function openScreen(runtime: RuntimeName, ownFolder?: string): Promise<Screen> {
  const shipped = await openEncoder(SHIPPED_SCREEN, runtime);
  const own = ownFolder && (await openEncoder(ownFolder, runtime));
  const { weights, bytesOf } = readSafetensors(join(SHIPPED_SCREEN, WEIGHTS_FILE));
  return createNeuralScreen(
    own ? async (inputs) => (await shipped(inputs)).with(0, (await own(inputs))[0]) : shipped,
    createWordPieces(readJson(SHIPPED_SCREEN, FILES.tokenizer, WORD_PIECES)),
    {
      bytes: new Int8Array(bytesOf(WORD_EMBEDDINGS)),
      scales: weights(`${WORD_EMBEDDINGS}.scale`).data,
      biases: weights(PIECE_BIASES).data,
    },
  );
}

async function openEncoder(folder: string, runtime: RuntimeName): Promise<Encoder> {
  const definition: EncoderDefinition = (ops) => screenOutputs(ops, folder === SHIPPED_SCREEN);
  const weights = screenWeights(folder);
  if ((await chooseRuntime(runtime)).name === "tfjs") return createTfjsEncoder(await loadTfjs(), definition, weights);
  // A package's files keep their size and date from one release to the next, so only the content can name the graph.
  const name = `screen-${checksumOf(join(folder, WEIGHTS_FILE))?.slice(0, 16)}-encoder-${GRAPH_VERSION}`;
  return openOnnxEncoder(
    await ensureFolder(join(cacheFolder(), "graphs", name), async (scratch) =>
      (await import("../runtime/onnx-export.ts")).exportEncoder(definition, weights, scratch),
    ),
  );
}

/** The shipped matrices are bytes, each with a tensor `NAME.scale` that holds a factor for every row. */
export function screenWeights(folder: string): Weights {
  const { weights, has } = readSafetensors(join(folder, WEIGHTS_FILE));
  return (name) => {
    // A folder of format 1 has no shapes, and lacks the last tag. It gets zeros, and a tag that is never given.
    if (!has(SHAPE_EMBEDDINGS) && (name === SHAPE_EMBEDDINGS || name.startsWith("tags."))) {
      const [rows, columns] = screenShapes(0)[name];
      const data = new Float32Array(rows * columns).fill(columns === TAG_COUNT ? 2 * LEAST_ODDS : 0);
      data.set(has(name) ? weights(name).data : []);
      return { rows, columns, data };
    }
    const matrix = weights(name);
    if (!has(`${name}.scale`)) return matrix;
    const scales = weights(`${name}.scale`).data;
    for (let cell = 0; cell < matrix.data.length; cell++)
      matrix.data[cell] *= scales[Math.floor(cell / matrix.columns)];
    return matrix;
  };
}
