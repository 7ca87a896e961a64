import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readArchitecture } from "../../models/folder/architecture.ts";
import { openNetwork } from "../../models/folder/open-network.ts";
import { GPT2, SMOLLM2_360M } from "../../models/hub/catalog.ts";
import { fetchModel, sourceOf } from "../../models/hub/install.ts";
import { deviations, inFloat32 } from "../support/networks.ts";
import { nlmspell, ROOT } from "../support/process.ts";

describe.each([GPT2, SMOLLM2_360M])("$name", { timeout: 600_000 }, (model) => {
  test("is within 0.01 of the reference in float32, on both runtimes", async () => {
    const onOnnx = await inFloat32(readArchitecture(await fetchModel(model, () => {})));
    const onTfjs = await openNetwork(sourceOf(model), { runtime: "tfjs", onProgress() {} });
    for (const network of [onOnnx, onTfjs])
      expect(Math.max(...(await deviations(network, model)).flat())).toBeLessThan(0.01);
  });

  test("corrects by name with sure fixes, and as a bare folder with none", async () => {
    const input = readFileSync(join(ROOT, "examples/letter.md"));
    const found = async (name: string) =>
      JSON.parse(
        (await nlmspell(["check", "-", "--language", "md", "--format", "json", "--model", name], { input })).stdout,
      ).files[0].findings;
    const [named, bare] = [await found(model.name), await found(sourceOf(model).folder)];
    for (const findings of [named, bare])
      expect(findings.map(({ suggestions }) => suggestions[0])).toEqual(
        expect.arrayContaining(["from", "there", "receive"]),
      );
    expect([named, bare].map((findings) => findings.some(({ sure }) => sure))).toEqual([true, false]);
  });
});
