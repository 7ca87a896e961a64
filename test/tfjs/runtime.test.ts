import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openNetwork } from "../../models/folder/open-network.ts";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { sourceOf } from "../../models/hub/install.ts";
import { loadTfjs } from "../../models/runtime/choose-runtime.ts";
import { deviations } from "../support/networks.ts";
import { nlmspell, ROOT, scratchFolder } from "../support/process.ts";

test("on the native binding, log-probabilities are within 0.01 of the reference, and no tensor leaks", async () => {
  const tf = await loadTfjs();
  expect(tf.getBackend(), "the native binding is missing; see docs/architecture.md").toBe("tensorflow");
  const network = await openNetwork(sourceOf(SMOLLM2_135M), { runtime: "tfjs", onProgress() {} });
  expect(Math.max(...(await deviations(network, SMOLLM2_135M)).flat())).toBeLessThan(0.01);
  const { numTensors } = tf.memory();
  await deviations(network, SMOLLM2_135M);
  expect(tf.memory().numTensors).toBe(numTensors);
});

test("tfjs makes the same corrections as the 8-bit graph, also where Node lacks what the package calls", async () => {
  const preload = join(
    scratchFolder({ "newer.cjs": 'const util = require("util"); delete util.isNullOrUndefined; delete util.isArray;' }),
    "newer.cjs",
  );
  const options = {
    input: readFileSync(join(ROOT, "examples/letter.md")),
    env: { NODE_OPTIONS: `--require ${preload}` },
  };
  const onTfjs = await nlmspell(["fix", "--all", "--language", "markdown", "--runtime", "tfjs", "-"], options);
  expect(onTfjs.stderr).toMatch(/runs on @tensorflow\/tfjs-node-gpu.*5 fixes made/s);
  expect(onTfjs.stdout).toBe(
    (await nlmspell(["fix", "--all", "--language", "markdown", "--runtime", "onnx", "-"], options)).stdout,
  );
});

test("the model list says which runtime is taken, and why", async () => {
  expect((await nlmspell(["model", "list"])).stdout).toMatch(
    /Runtime: (onnxruntime, since .* finds no GPU|.* on the GPU)/,
  );
});
