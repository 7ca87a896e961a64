import * as tf from "@tensorflow/tfjs";
import { expect, test } from "vitest";
import { seededRandom } from "../../core/evaluation/random.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import { llama } from "../../models/network/llama.ts";
import type { Network } from "../../models/network/network.ts";
import { INNER_ROTATION, rotateLlamaWeights } from "../../models/network/rotation.ts";
import { TokenTree } from "../../models/network/token-tree.ts";
import { exportOnnx } from "../../models/runtime/onnx-export.ts";
import { openOnnxNetwork } from "../../models/runtime/onnx-network.ts";
import { createTfjsNetwork } from "../../models/runtime/tfjs-network.ts";
import { scratchFolder } from "../support/process.ts";

const config = {
  hidden_size: 256,
  num_hidden_layers: 2,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  rms_norm_eps: 1e-5,
  rope_theta: 10_000,
  vocab_size: 50,
  tie_word_embeddings: false,
};
const SHAPES: [RegExp, number, number][] = [
  [/norm/, 1, 256],
  [/embed|head/, 50, 256],
  [/[kv]_proj/, 128, 256],
  [/(gate|up)_proj/, 320, 256],
  [/down_proj/, 256, 320],
  [/[qo]_proj/, 256, 256],
];

function weights(name: string) {
  const [, rows, columns] = SHAPES.find(([pattern]) => pattern.test(name)) as (typeof SHAPES)[number];
  const random = seededRandom(hashText(name));
  return {
    rows,
    columns,
    data: Float32Array.from({ length: rows * columns }, () => (rows === 1 ? 0.5 + random() : (random() - 0.5) / 4)),
  };
}

const TRUNK = [5, 9, 2, 31, 7, 44];
const BRANCHES = [
  { after: 2, tokens: [8, 31, 7] },
  { after: 4, tokens: [3, 44] },
];

/** The branches resume from the trunk's cached states, together under a tree mask. */
async function branched(network: Network) {
  const tree = new TokenTree(network, 1);
  const trunk = tree.extend(tree.root, TRUNK);
  await tree.evaluate();
  const branches = BRANCHES.map(({ after, tokens }) => tree.extend(trunk[after - 1], tokens));
  await tree.evaluate();
  return [trunk, ...branches].flat().map((node) => node.logProbability);
}

async function onnx(definition, own) {
  const folder = scratchFolder();
  exportOnnx(definition, own, "float32", folder);
  return openOnnxNetwork(folder, definition);
}

const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

test("one definition gives the same output on onnxruntime and on tfjs", async () => {
  const expected = await branched(await onnx(llama(config), weights));
  expect(new Set(expected).size).toBe(11);
  const network = createTfjsNetwork(tf, llama(config), weights);
  expect(await branched(network)).toEqual(closeTo(expected));

  const { numTensors } = tf.memory();
  await branched(network);
  expect(tf.memory().numTensors).toBe(numTensors);
});

test("rotating the weights leaves the function as it was, on both runtimes", async () => {
  const expected = closeTo(await branched(await onnx(llama(config), weights)));
  const rotated = [llama(config, INNER_ROTATION), rotateLlamaWeights(weights)] as const;
  expect(await branched(await onnx(...rotated))).toEqual(expected);
  expect(await branched(createTfjsNetwork(tf, ...rotated))).toEqual(expected);
});

test("a branch scores as the same tokens do in a line of their own", async () => {
  const network = await onnx(llama(config), weights);
  const alone: number[] = [];
  for (const { after, tokens } of BRANCHES) {
    const tree = new TokenTree(network, 1);
    const nodes = tree.extend(tree.root, [...TRUNK.slice(0, after), ...tokens]);
    await tree.evaluate();
    alone.push(...nodes.slice(after).map((node) => node.logProbability));
  }
  expect((await branched(network)).slice(TRUNK.length)).toEqual(closeTo(alone));
});
