import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { LanguageModel } from "../../core/language-model.ts";
import { applyReplacements } from "../../core/span.ts";
import { embeddedNgramModel } from "../../models/embedded/embedded.ts";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { fetchModel, openHubModel } from "../../models/hub/install.ts";
import { llama, llamaWeights } from "../../models/network/llama.ts";
import { INNER_ROTATION, rotateLlamaWeights } from "../../models/network/rotation.ts";
import { openSafetensors } from "../../models/network/safetensors.ts";
import { createSubwordEncoder } from "../../models/network/subwords.ts";
import { TokenTree } from "../../models/network/token-tree.ts";
import { exportOnnx } from "../../models/runtime/onnx-export.ts";
import { openOnnxNetwork } from "../../models/runtime/onnx-network.ts";
import { TokenizedText } from "../../models/tokenized-text.ts";
import references from "../fixtures/reference-log-probs.json" with { type: "json" };
import { scratchFolder } from "../support/process.ts";

const { revision, texts } = references["HuggingFaceTB/SmolLM2-135M"];
const source = await fetchModel(SMOLLM2_135M, () => {});
const readJson = (name: string) => JSON.parse(readFileSync(join(source, name), "utf8"));
const config = readJson("config.json");
const weights = llamaWeights(config, openSafetensors(join(source, "model.safetensors")));
const models: Record<string, LanguageModel> = { ngram: embeddedNgramModel() };

beforeAll(async () => {
  models.neural = await openHubModel(SMOLLM2_135M, () => {});
});

/** For each reference text, how far each token's log-probability is off. */
async function deviations(definition, own, precision) {
  const folder = scratchFolder();
  exportOnnx(definition, own, precision, folder);
  const network = await openOnnxNetwork(folder, definition);
  const all: number[][] = [];
  for (const { ids, logProbs } of texts) {
    const tree = new TokenTree(network, ids[0]);
    const nodes = tree.extend(tree.root, ids.slice(1));
    await tree.evaluate();
    all.push(nodes.map((node, index) => Math.abs(node.logProbability - logProbs[index])));
  }
  return all;
}

test("float32 is within 0.01 of the reference on every token", async () => {
  expect(SMOLLM2_135M.revision).toBe(revision);
  expect(Math.max(...(await deviations(llama(config), weights, "float32")).flat())).toBeLessThan(0.01);
});

test("the rotated 8-bit graph is within 0.3 on average", async () => {
  for (const text of await deviations(llama(config, INNER_ROTATION), rotateLlamaWeights(weights), "int8")) {
    expect(text.reduce((sum, value) => sum + value) / text.length).toBeLessThan(0.3);
  }
});

test("tokenizing chunk by chunk gives the reference's tokens, and a special token stays text", () => {
  const encoder = createSubwordEncoder(readJson("tokenizer.json"));
  for (const { text, ids } of texts) expect(new TokenizedText(text.slice(1), encoder).tokens.slice(0, -1)).toEqual(ids);
  expect(encoder.encode("<|endoftext|>").tokens).not.toContain(0);
  expect(encoder.encode(" né😀").ends.at(-1)).toBe(5);
});

test.each(["neural", "ngram"])(
  "under the %s model, a branch scores as a fresh reading of the changed text does",
  async (name) => {
    const text = "I looked in the cup board, but their was nothing left toeat.";
    const at = (old: string, replacement: string) => ({
      start: text.indexOf(old),
      end: text.indexOf(old) + old.length,
      text: replacement,
    });
    const replacements = [
      at("their", "there"),
      at("cup board", "cupboard"),
      at("toeat", "to eat"),
      at("I", "We"),
      at("looked", "looked"),
    ];
    const total = async (whole: string) => (await models[name].read(whole, [])).logProbabilityAfter(0, 100);

    const reading = await models[name].read(text, replacements);
    const gains = await reading.score(replacements, 100);
    for (const [index, { replaced, following }] of gains.entries()) {
      const expected = (await total(applyReplacements(text, [replacements[index]]))) - (await total(text));
      // Sums in another order can tip an 8-bit rounding.
      expect(Math.abs(replaced + following - expected)).toBeLessThan(name === "neural" ? 1.5 : 1e-6);
      expect(reading.estimates[index]).toBeGreaterThanOrEqual(replaced - 1e-6);
    }
    expect(gains[0].replaced + gains[0].following).toBeGreaterThan(3);

    const { tokensRead } = reading;
    if (name === "neural") expect((await reading.score(replacements, 2)) && reading.tokensRead).toBe(tokensRead);
  },
);
