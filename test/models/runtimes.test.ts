import * as v from "valibot";
import { expect, test } from "vitest";
import { GPT2_CONFIG, gpt2, gpt2Weights } from "../../models/network/gpt2.ts";
import { LLAMA_CONFIG, llama } from "../../models/network/llama.ts";
import { lstm } from "../../models/network/lstm.ts";
import type { Network } from "../../models/network/network.ts";
import { INNER_ROTATION, rotateLlamaWeights } from "../../models/network/rotation.ts";
import { TokenTree } from "../../models/network/token-tree.ts";
import { loadTfjs } from "../../models/runtime/choose-runtime.ts";
import { createTfjsNetwork } from "../../models/runtime/tfjs-network.ts";
import { llamaShapes, lstmShapes } from "../../research/training/shapes.ts";
import { inFloat32, randomWeights } from "../support/networks.ts";

const tf = await loadTfjs();
const config = v.parse(LLAMA_CONFIG, {
  model_type: "llama",
  hidden_size: 256,
  intermediate_size: 320,
  num_hidden_layers: 2,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  vocab_size: 50,
});
const LLAMA = { definition: llama(config), weights: randomWeights(llamaShapes(config)) };

const GPT2_LAYER = {
  "attn.c_attn": [32, 96],
  "attn.c_proj": [32, 32],
  "mlp.c_fc": [32, 128],
  "mlp.c_proj": [128, 32],
  ln_1: [1, 32],
  ln_2: [1, 32],
};
const GPT2 = {
  // The texts are longer than it has positions.
  definition: gpt2(
    v.parse(GPT2_CONFIG, { model_type: "gpt2", n_embd: 32, n_head: 2, n_layer: 1, n_positions: 5, vocab_size: 50 }),
  ),
  weights: gpt2Weights(
    randomWeights({
      ...{ "wte.weight": [50, 32], "wpe.weight": [5, 32], "ln_f.weight": [1, 32], "ln_f.bias": [1, 32] },
      ...Object.fromEntries(
        Object.entries(GPT2_LAYER).flatMap(([name, shape]) => [
          [`h.0.${name}.weight`, shape],
          [`h.0.${name}.bias`, [1, shape[1]]],
        ]),
      ),
    }),
  ),
};
const lstmConfig = {
  model_type: "lstm",
  hidden_size: 16,
  vocab_size: 50,
  attention: true,
  tie_word_embeddings: false,
} as const;

const TRUNK = [5, 9, 2, 31, 7, 44];
const BRANCHES = [
  { after: 3, tokens: [3, 44] },
  { after: 2, tokens: [8, 31, 7] },
];

/** The branches resume from the trunk's cached states, together under a tree mask. */
async function branched(network: Network) {
  const tree = new TokenTree(network, 1);
  const trunk = tree.extend(tree.root, TRUNK);
  await tree.evaluate(trunk);
  const branches = BRANCHES.map(({ after, tokens }) => tree.extend(trunk[after - 1], tokens));
  await tree.evaluate(branches.flat());
  return [trunk, ...branches].flat().map((node) => node.logProbability);
}

const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

test.each([
  ["Llama", LLAMA],
  ["GPT-2", GPT2],
])("%s gives the same output on onnxruntime and on tfjs, and leaks no tensor", async (_, parts) => {
  const expected = await branched(await inFloat32(parts));
  expect(new Set(expected).size).toBe(11);
  const network = createTfjsNetwork(tf, parts.definition, parts.weights);
  expect(await branched(network)).toEqual(closeTo(expected));

  const { numTensors } = tf.memory();
  await branched(network);
  expect(tf.memory().numTensors).toBe(numTensors);
});

test("rotating the weights leaves the function as it was, on both runtimes", async () => {
  const expected = closeTo(await branched(await inFloat32(LLAMA)));
  const rotated = { definition: llama(config, INNER_ROTATION), weights: rotateLlamaWeights(LLAMA.weights) };
  expect(await branched(await inFloat32(rotated))).toEqual(expected);
  expect(await branched(createTfjsNetwork(tf, rotated.definition, rotated.weights))).toEqual(expected);
});

test.each([
  ["Llama", () => inFloat32(LLAMA)],
  ["an LSTM", () => createTfjsNetwork(tf, lstm(lstmConfig), randomWeights(lstmShapes(lstmConfig)))],
])("under %s, a branch scores as the same tokens do in a line of their own", async (_, open) => {
  const network = await open();
  const alone: number[] = [];
  for (const { after, tokens } of BRANCHES) {
    const tree = new TokenTree(network, 1);
    const nodes = tree.extend(tree.root, [...TRUNK.slice(0, after), ...tokens]);
    await tree.evaluate(nodes);
    alone.push(...nodes.slice(after).map((node) => node.logProbability));
  }
  expect((await branched(network)).slice(TRUNK.length)).toEqual(closeTo(alone));
});
