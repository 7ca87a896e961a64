import { beforeAll, expect, test, vi } from "vitest";
import { openLanguageModel } from "../../api/engine/model-choice.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { applyReplacements } from "../../core/span.ts";
import { embeddedNgramModel } from "../../models/embedded/embedded.ts";
import { readArchitecture } from "../../models/folder/architecture.ts";
import { readTokenizer } from "../../models/folder/model-folder.ts";
import { openNetwork } from "../../models/folder/open-network.ts";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { sourceOf } from "../../models/hub/install.ts";
import { createNeuralModel } from "../../models/network/neural-model.ts";
import { createSubwordEncoder, firstMerges, tokenBytes } from "../../models/network/subwords.ts";
import { loadOnnxRuntime } from "../../models/runtime/onnx-runtime.ts";
import { TokenizedText } from "../../models/tokenized-text.ts";
import { deviations, inFloat32, referenceFor } from "../support/networks.ts";
import { scratchFolder } from "../support/process.ts";

const { texts } = referenceFor(SMOLLM2_135M);
const source = sourceOf(SMOLLM2_135M);
const models: Record<string, LanguageModel> = { ngram: embeddedNgramModel() };

beforeAll(async () => {
  models.neural = await openLanguageModel({ model: SMOLLM2_135M.name });
});

test("float32 is within 0.01 of the reference on every token", async () => {
  const network = await inFloat32(readArchitecture(source.folder));
  expect(Math.max(...(await deviations(network, SMOLLM2_135M)).flat())).toBeLessThan(0.01);
});

test("the rotated 8-bit graph is within 0.3 on average", async () => {
  for (const text of await deviations(await openNetwork(source, { runtime: "onnx", onProgress() {} }), SMOLLM2_135M)) {
    expect(text.reduce((sum, value) => sum + value) / text.length).toBeLessThan(0.3);
  }
});

test("no token is computed twice", async () => {
  const network = await openNetwork(source, { runtime: "onnx", onProgress() {} });
  const forward = vi.spyOn(network, "forward");
  const model = createNeuralModel(network, createSubwordEncoder(readTokenizer(source.folder)));
  const reading = await model.read("We recieve a letter from them.", []);
  const replacements = [{ start: 3, end: 10, text: "receive" }];
  await reading.score(replacements, 4);
  expect(forward).toHaveBeenCalledTimes(2);
  await reading.score(replacements, 2);
  expect(forward).toHaveBeenCalledTimes(2);
});

test("texts that share a run score as each does alone, to the last bit", async () => {
  const run = vi.spyOn((await loadOnnxRuntime()).InferenceSession.prototype, "run");
  const sentences = ["Teh.", "We recieve a letter.", "It is to late for that now, and they know it.", "Wrok on."];
  async function scoresOf(text: string, model = models.neural) {
    const reading = await model.read(text);
    const replacements = ["The", "A long"].map((word) => ({ start: 0, end: text.search(/[ .]/), text: word }));
    return [await reading.score(replacements, 2), await reading.score(replacements, 6)];
  }
  const alone = [];
  for (const text of sentences) alone.push(await scoresOf(text));
  const runsAlone = run.mock.calls.length;
  expect(await Promise.all(sentences.map((text) => scoresOf(text)))).toEqual(alone);
  expect(run.mock.calls.length - runsAlone).toBe(2);
  const brief = await openLanguageModel({ model: SMOLLM2_135M.name }, { isBrief: true, threads: 1 });
  expect(await Promise.all(sentences.toReversed().map((text) => scoresOf(text, brief)))).toEqual(alone.toReversed());
  run.mockRestore();
});

test("the bytes of the tokens spell the text, and fewer merges give shorter tokens", () => {
  const tokenizer = readTokenizer(source.folder);
  const text = " naïve\tunderstanding 😀";
  const [all, few] = [tokenizer, firstMerges(tokenizer, 100)].map(
    (one) => createSubwordEncoder(one).encode(text).tokens,
  );
  expect(Buffer.from(all.map((token) => tokenBytes(tokenizer)[token]).join(""), "latin1").toString()).toBe(text);
  expect(few.length).toBeGreaterThan(all.length);
});

test("a tokenizer in the manner of Llama 2 adds no space, and falls back on bytes", () => {
  const vocab = { "<unk>": 0, "<0x0A>": 1, "<0xC3>": 2, "<0xA9>": 3, "▁": 4, a: 5, "▁a": 6 };
  const encoder = createSubwordEncoder({
    normalizer: { type: "Prepend", prepend: "▁" },
    pre_tokenizer: null,
    post_processor: null,
    decoder: null,
    model: { type: "BPE", vocab, merges: ["▁ a"], byte_fallback: true, unk_token: "<unk>" },
  });
  expect([encoder.opening, encoder.encode("a"), encoder.encode(" aéa")]).toEqual([
    1,
    { tokens: [5], ends: [1] },
    { tokens: [6, 2, 3, 5], ends: [2, 3, 3, 4] },
  ]);
});

test("a text begins with the start token where the tokenizer or its settings ask for one", () => {
  const plain = firstMerges(readTokenizer(source.folder), 100);
  const added_tokens = [{ id: 999, content: "<s>" }];
  const template = {
    type: "TemplateProcessing",
    single: [{ SpecialToken: { id: "<s>", type_id: 0 } }, { Sequence: { id: "A", type_id: 0 } }],
  };
  const textWith = (fields: object, settings: object = {}) => {
    const folder = scratchFolder({
      "tokenizer.json": JSON.stringify({ ...plain, added_tokens, ...fields }),
      "tokenizer_config.json": JSON.stringify({ bos_token: { content: "<s>" }, ...settings }),
    });
    return new TokenizedText("a cat", createSubwordEncoder(readTokenizer(folder)));
  };
  const without = textWith({});
  expect(without.tokens).not.toContain(999);
  for (const text of [
    textWith({ post_processor: template }),
    textWith({ post_processor: { type: "Sequence", processors: [{ type: "ByteLevel" }, template] } }),
    textWith({}, { add_bos_token: true }),
  ]) {
    expect(text.tokens).toEqual([999, ...without.tokens]);
    expect(text.splice({ start: 0, end: 1, text: "I" })).toMatchObject({ from: 2, to: 3 });
  }
});

test("tokenizing chunk by chunk gives the reference's tokens, and a special token stays text", () => {
  const encoder = createSubwordEncoder(readTokenizer(source.folder));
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
  },
);
