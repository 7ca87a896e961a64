import { expect } from "vitest";
import { hashText } from "../../core/lexicon/word-table.ts";
import type { HubModel } from "../../models/hub/catalog.ts";
import type { Network } from "../../models/network/network.ts";
import { TokenTree } from "../../models/network/token-tree.ts";
import { exportOnnx } from "../../models/runtime/onnx-export.ts";
import { openOnnxNetwork } from "../../models/runtime/onnx-network.ts";
import { seededRandom } from "../../research/evaluation/random.ts";
import references from "../fixtures/reference-log-probs.json" with { type: "json" };
import { scratchFolder } from "./process.ts";

export function referenceFor(model: HubModel) {
  return references[model.repository];
}

/** For each reference text, how far each token's log-probability is off. Its second half resumes from cached states. */
export async function deviations(network: Network, model: HubModel) {
  const { revision, texts } = referenceFor(model);
  expect(model.revision).toBe(revision);
  const all: number[][] = [];
  for (const { ids, logProbs } of texts) {
    const tree = new TokenTree(network, ids[0]);
    await tree.evaluate(tree.extend(tree.root, ids.slice(1, ids.length >> 1)));
    const nodes = tree.extend(tree.root, ids.slice(1));
    await tree.evaluate(nodes);
    all.push(nodes.map((node, index) => Math.abs(node.logProbability - logProbs[index])));
  }
  return all;
}

export function inFloat32({ definition, weights }) {
  const folder = scratchFolder();
  exportOnnx(definition, weights, "float32", folder);
  return openOnnxNetwork(folder, definition);
}

export function randomWeights(shapes) {
  return (name: string) => {
    const [rows, columns] = shapes[name];
    const random = seededRandom(hashText(name));
    return {
      rows,
      columns,
      data: Float32Array.from({ length: rows * columns }, () => (rows === 1 ? 0.5 + random() : (random() - 0.5) / 4)),
    };
  };
}
