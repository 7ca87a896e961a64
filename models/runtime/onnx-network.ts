import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import type { Encoder, Network } from "../network/network.ts";
import type { NetworkSize } from "../network/operations.ts";
import { GRAPH_FILE } from "./onnx-graph.ts";
import { loadOnnxRuntime } from "./onnx-runtime.ts";
import { inputsOfRun, shareRuns } from "./shared-runs.ts";

export interface SessionOptions {
  readonly threads?: number;
  /** Whether it will run only a few times. Then its weights are not worth copying into the order that is quickest to read. */
  readonly isBrief?: boolean;
  /** Whether it stays for as long as an editor is open, so that its memory matters more than its speed. */
  readonly isResident?: boolean;
}

/** Batches here are small, and more threads than this only wait for each other. */
const MOST_THREADS = 4;

/** Opens a folder that `exportOnnx` wrote for the same definition. */
export async function openOnnxNetwork(folder: string, size: NetworkSize, options?: SessionOptions): Promise<Network> {
  const [{ Tensor }, session] = [await loadOnnxRuntime(), await openSession(folder, options)];
  const forward = shareRuns(size.stateWidth, async (batches) => {
    const feeds = Object.entries(inputsOfRun(batches, size)).map(([name, [data, shape]]) => [
      name,
      new Tensor(data, shape),
    ]);
    const { logProbabilities, states } = await session.run(Object.fromEntries(feeds));
    return { logProbabilities: logProbabilities.data as Float32Array, states: states.data as Float32Array };
  });
  return { stateWidth: size.stateWidth, positions: size.positions, forward };
}

/** Its sequences are too short to share out, and idle threads would spin while the language model needs their cores. */
export async function openOnnxEncoder(folder: string): Promise<Encoder> {
  const [{ Tensor }, session] = [await loadOnnxRuntime(), await openSession(folder, { threads: 1 })];
  return async (inputs) => {
    const feeds = Object.entries(inputs).map(([name, values]) => [name, new Tensor(values, [1, values.length])]);
    const outputs = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => outputs[name].data as Float32Array);
  };
}

async function openSession(folder: string, options: SessionOptions = {}): Promise<InferenceSession> {
  const { threads = availableParallelism(), isBrief = false, isResident = false } = options;
  return (await loadOnnxRuntime()).InferenceSession.create(join(folder, GRAPH_FILE), {
    intraOpNumThreads: Math.min(threads, MOST_THREADS),
    // The graph is written with fused operators, and looking for more would be half of the time to load it.
    graphOptimizationLevel: "disabled",
    // Every batch has another shape, so plans for memory would pile up unused.
    enableMemPattern: false,
    enableCpuMemArena: !isResident,
    extra: { session: { disable_prepacking: String(Number(isBrief)) } },
    logSeverityLevel: 3,
  });
}
