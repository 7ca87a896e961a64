import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import type { Encoder, Network } from "../network/network.ts";
import type { NetworkSize } from "../network/operations.ts";
import { GRAPH_FILE } from "./onnx-graph.ts";
import { loadOnnxRuntime } from "./onnx-runtime.ts";

/** Batches here are small, and more threads than this only wait for each other. */
const MOST_THREADS = 4;

/** Opens a folder that `exportOnnx` wrote for the same definition. */
export async function openOnnxNetwork(
  folder: string,
  { stateWidth, vocabularySize, positions }: NetworkSize,
  threads: number = availableParallelism(),
): Promise<Network> {
  const { Tensor } = await loadOnnxRuntime();
  const session = await openSession(folder, Math.min(threads, MOST_THREADS));
  return {
    stateWidth,
    positions,
    async forward({ tokens, positions, past, mask, pickedRows, pickedTokens }) {
      // The output layer is a fifth of the work, and context needs none. A run needs at least one row.
      const rows = [...new Set([...pickedRows, tokens.length - 1])];
      const output = await session.run({
        tokens: new Tensor(tokens),
        positions: new Tensor(positions, [1, positions.length]),
        past: new Tensor(past, [past.length / stateWidth, stateWidth]),
        mask: new Tensor(mask, [tokens.length, mask.length / tokens.length]),
        rows: new Tensor(Int32Array.from(rows)),
        picks: new Tensor(pickedRows.map((row, index) => rows.indexOf(row) * vocabularySize + pickedTokens[index])),
      });
      return {
        logProbabilities: output.logProbabilities.data as Float32Array,
        states: output.states.data as Float32Array,
      };
    },
  };
}

/** Its sequences are too short to share out, and idle threads would spin while the language model needs their cores. */
export async function openOnnxEncoder(folder: string): Promise<Encoder> {
  const [{ Tensor }, session] = [await loadOnnxRuntime(), await openSession(folder, 1)];
  return async (inputs) => {
    const feeds = Object.entries(inputs).map(([name, values]) => [name, new Tensor(values, [1, values.length])]);
    const outputs = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => outputs[name].data as Float32Array);
  };
}

async function openSession(folder: string, threads: number): Promise<InferenceSession> {
  return (await loadOnnxRuntime()).InferenceSession.create(join(folder, GRAPH_FILE), {
    intraOpNumThreads: threads,
    // Every batch has another shape, so plans for memory would pile up unused.
    enableMemPattern: false,
    logSeverityLevel: 3,
  });
}
