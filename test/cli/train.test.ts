import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { regularProse } from "../support/corpus.ts";
import { nlmspell, ROOT, scratchFolder } from "../support/process.ts";

const TYPED = "My sister recieved a long letter form the city last week.";
const MEANT = "My sister received a long letter from the city last week.";
const STORED = join(ROOT, "test/fixtures/models-1");

test("an n-gram model trains without tfjs, and marks no fix as sure without its decision step", async () => {
  const cwd = scratchFolder({ "corpus/a.md": regularProse(8000) });
  expect((await nlmspell(["train", "ngram", "corpus", "--out", "model"], { cwd })).stderr).not.toContain("tfjs");
  expect((await nlmspell(["fix", "--all", "--model", "model", "-"], { cwd, input: TYPED })).stdout).toBe(MEANT);
  expect((await nlmspell(["model", "perplexity", "corpus", "--model", "model"], { cwd })).stdout).toMatch(
    /per word: [12]\.\d /,
  );
  rmSync(join(cwd, "model/decision.json"));
  expect((await nlmspell(["fix", "--model", "model", "-"], { cwd, input: TYPED })).stdout).toBe(TYPED);
});

test("without the native binding, a network trains and runs on WebAssembly, and says so", async () => {
  const options = { cwd: scratchFolder({ "a.txt": regularProse(300) }), env: { NODE_PATH: undefined } };
  const { stderr } = await nlmspell(
    ["train", "lstm-attention", "a.txt", "--size", "tiny", "--steps", "20", "--out", "model"],
    options,
  );
  expect(stderr).toContain("tfjs on WebAssembly, since @tensorflow/tfjs-node-gpu is not installed");
  const losses = Array.from(stderr.matchAll(/loss ([\d.]+)/g), ([, loss]) => Number(loss));
  expect(losses.at(-1)).toBeLessThan(losses[0] - 0.5);
  const fixed = await nlmspell(["fix", "--all", "--model", "model", "--runtime", "tfjs", "-"], {
    ...options,
    input: TYPED,
  });
  expect(fixed).toMatchObject({
    stdout: expect.stringContaining("received"),
    stderr: expect.stringContaining("WebAssembly"),
  });
  expect((await nlmspell(["check", "--model", "model", "--runtime", "onnx", "a.txt"], options)).stderr).toContain(
    "only on tfjs",
  );
});

test("a native binding that crashes as it loads breaks nothing", async () => {
  const env = {
    NODE_PATH: scratchFolder({ "@tensorflow/tfjs-node-gpu/index.js": 'process.kill(process.pid, "SIGSEGV");' }),
  };
  expect((await nlmspell(["model", "list"], { env })).stdout).toMatch(
    /Runtime: onnxruntime, since .* failed its self-test: .*SIGSEGV/,
  );
  expect((await nlmspell(["fix", "--all", "-"], { env, input: TYPED })).stdout).toBe(MEANT);
});

test("the result of the self-test is remembered, until the models are listed", async () => {
  const script = 'require("fs").appendFileSync(__dirname + "/runs", "x"); process.exit(1);';
  const env = { NODE_PATH: scratchFolder({ "@tensorflow/tfjs-node-gpu/index.js": script }) };
  const runs = () => readFileSync(join(env.NODE_PATH, "@tensorflow/tfjs-node-gpu/runs"), "utf8");
  for (const _ of [1, 2]) await nlmspell(["check", "--no-cache", "-"], { env, input: TYPED });
  expect(runs()).toBe("x");
  await nlmspell(["model", "list"], { env });
  expect(runs()).toBe("xx");
});

test("training overwrites none of the user's files, and leaves nothing after bad input", async () => {
  const cwd = scratchFolder({ "a.txt": "Too short.", "mine/config.json": "{}" });
  expect(await nlmspell(["train", "ngram", "a.txt", "--out", "mine"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("would overwrite"),
  });
  expect(await nlmspell(["train", "ngram", "a.txt", "--out", "new"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("too little prose"),
  });
  expect([readdirSync(join(cwd, "mine")), readdirSync(join(cwd, "new"))]).toEqual([["config.json"], []]);
});

test.each(["ngram", "lstm-attention", "transformer", "translation"])("a stored %s of format 1 opens", async (kind) => {
  const { stdout } = await nlmspell(["fix", "--all", "--model", join(STORED, kind), "-"], {
    input: "My sister recieved a long letter.",
  });
  expect(stdout).toBe("My sister received a long letter.");
});

test.each(["norma", "seq2seq"])("a stored %s of format 1 opens", async (kind) => {
  expect((await nlmspell(["normalize", "--model", join(STORED, kind)], { input: "My ſyſtre" })).stdout).toBe(
    "My sister",
  );
});

test.each([
  ["nlmspell-model.json", '{"format": 3}', "needs a newer nlmspell"],
  ["config.json", '{"model_type": "bert"}', '"model_type" must be'],
  ["decision.json", "{", "decision.json is damaged"],
  ["model.safetensors", "version https://git-lfs", "not a safetensors file"],
])("a folder with a wrong %s is refused, with the cause", async (name, content, cause) => {
  const model = scratchFolder();
  cpSync(join(STORED, "transformer"), model, { recursive: true });
  writeFileSync(join(model, name), content);
  expect(await nlmspell(["check", "--model", model, "-"], { input: TYPED })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("a project cannot name a folder as its model", async () => {
  const cwd = scratchFolder({ "nlmspell.toml": `model = ${JSON.stringify(join(STORED, "ngram"))}`, "a.md": TYPED });
  expect(await nlmspell(["check"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs a name here"),
  });
});
