// The limit: the network reads each token once, with no candidates and no search.
import { readArchitecture } from "../../models/folder/architecture.ts";
import { readTokenizer } from "../../models/folder/model-folder.ts";
import { openNetwork } from "../../models/folder/open-network.ts";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { installModel, sourceOf } from "../../models/hub/install.ts";
import { MASKED, type Network } from "../../models/network/network.ts";
import { createSubwordEncoder } from "../../models/network/subwords.ts";
import { exportOnnx } from "../../models/runtime/onnx-export.ts";
import { openOnnxNetwork } from "../../models/runtime/onnx-network.ts";
import { TokenizedText } from "../../models/tokenized-text.ts";
import { folderOf, millisecondsOf } from "./measure.ts";

await installModel(SMOLLM2_135M, () => {});
const source = sourceOf(SMOLLM2_135M);
const encoder = createSubwordEncoder(readTokenizer(source.folder));

export const eightBit: Network = await openNetwork(source, { runtime: "onnx", onProgress: () => {} });

/** The same graph without quantization. */
export function openFloat32(): Promise<Network> {
  const { graph } = readArchitecture(source.folder);
  if (!graph) throw new Error("The default model has no graph");
  const folder = folderOf([]);
  exportOnnx(graph.definition, graph.weights, "float32", folder);
  return openOnnxNetwork(folder, graph.definition);
}

export function tokensOf(windows: readonly string[]): number[] {
  return windows.flatMap((text) => new TokenizedText(text, encoder).tokens.slice(0, -1));
}

/** In tokens a second, with the tokens packed into full batches that see no past. */
export async function barePass(network: Network, tokens: readonly number[], batchSize: number): Promise<number> {
  const milliseconds = await millisecondsOf(async () => {
    for (let start = 0; start < tokens.length; start += batchSize) {
      const own = Int32Array.from(tokens.slice(start, start + batchSize));
      const rows = own.map((_, row) => row);
      const mask = new Float32Array(own.length ** 2).map((_, cell) =>
        cell % own.length > cell / own.length ? MASKED : 0,
      );
      await network.forward({
        tokens: own,
        positions: rows,
        parents: rows.map((row) => row - 1),
        past: new Float32Array(),
        mask,
        pickedRows: rows,
        pickedTokens: own,
      });
    }
  });
  return (1000 * tokens.length) / milliseconds;
}
