import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Screen } from "../../core/screen/screen.ts";
import { TAG_COUNT, Tag } from "../../core/screen/tags.ts";
import { readTokenizer } from "../folder/model-folder.ts";
import { GRAPH_VERSION } from "../folder/open-network.ts";
import type { Encoder } from "../network/network.ts";
import type { EncoderDefinition, Weights } from "../network/operations.ts";
import { readSafetensors, WEIGHTS_FILE } from "../network/safetensors.ts";
import { chooseRuntime, loadTfjs, type RuntimeName } from "../runtime/choose-runtime.ts";
import { openOnnxEncoder } from "../runtime/onnx-network.ts";
import { createTfjsEncoder } from "../runtime/tfjs-network.ts";
import { cacheFolder, ensureFolder } from "../storage/cache.ts";
import { checksumOf } from "../storage/checksum.ts";
import { builtPath, dataPath } from "../storage/paths.ts";
import { PIECE_BIASES, SHAPE_EMBEDDINGS, screenOutputs, screenShapes, WORD_EMBEDDINGS } from "./encoder.ts";
import { createNeuralScreen } from "./neural-screen.ts";
import { createWordPieces } from "./word-pieces.ts";

export const SHIPPED_SCREEN = dataPath("screen");
/** The build writes it, to spare each process the hashing. */
export const SCREEN_CHECKSUM = "screen-checksum.txt";

/** A folder that `train screen` wrote gives the tags. The shipped screen always names the words. */
export async function openScreen(runtime: RuntimeName, ownFolder?: string): Promise<Screen> {
  const shipped = await openEncoder(SHIPPED_SCREEN, runtime);
  const own = ownFolder && (await openEncoder(ownFolder, runtime));
  const { weights, bytesOf } = readSafetensors(join(SHIPPED_SCREEN, WEIGHTS_FILE));
  return createNeuralScreen(
    own ? withOwnTags(shipped, own) : shipped,
    createWordPieces(readTokenizer(SHIPPED_SCREEN, true)),
    {
      bytes: new Int8Array(bytesOf(WORD_EMBEDDINGS)),
      scales: weights(`${WORD_EMBEDDINGS}.scale`).data,
      biases: weights(PIECE_BIASES).data,
    },
  );
}

/** A screen that was trained before a tag was added leaves that tag to the shipped one. */
function withOwnTags(shipped: Encoder, own: Encoder): Encoder {
  return async (inputs) => {
    const [[logits, queries], [ownLogits]] = [await shipped(inputs), await own(inputs)];
    const count = ownLogits.length / inputs.tokens.length;
    for (const token of inputs.tokens.keys()) {
      const row = ownLogits.subarray(token * count, (token + 1) * count);
      const shift = logits[token * TAG_COUNT + Tag.keep] - row[Tag.keep];
      logits.set(
        row.map((logit) => logit + shift),
        token * TAG_COUNT,
      );
    }
    return [logits, queries];
  };
}

async function openEncoder(folder: string, runtime: RuntimeName): Promise<Encoder> {
  const definition: EncoderDefinition = (ops) => screenOutputs(ops, folder === SHIPPED_SCREEN);
  const weights = screenWeights(folder);
  if ((await chooseRuntime(runtime)).name === "tfjs") return createTfjsEncoder(await loadTfjs(), definition, weights);
  // A package's files keep their size and date from one release to the next, so only the content can name the graph.
  const checksum =
    folder === SHIPPED_SCREEN
      ? readFileSync(builtPath(SCREEN_CHECKSUM), "utf8")
      : checksumOf(join(folder, WEIGHTS_FILE));
  const name = `screen-${checksum?.slice(0, 16)}-encoder-${GRAPH_VERSION}`;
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
    // A folder of format 1 has no shapes.
    if (name === SHAPE_EMBEDDINGS && !has(name)) {
      const [rows, columns] = screenShapes(0)[name];
      return { rows, columns, data: new Float32Array(rows * columns) };
    }
    const matrix = weights(name);
    if (!has(`${name}.scale`)) return matrix;
    const scales = weights(`${name}.scale`).data;
    for (let cell = 0; cell < matrix.data.length; cell++)
      matrix.data[cell] *= scales[Math.floor(cell / matrix.columns)];
    return matrix;
  };
}
