import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { commitAll, run, scratchFolder } from "../support/process.ts";

test("a set is fetched whole with its commit, and one that lacks a file is named and left out", async () => {
  const host = scratchFolder({
    "coastalcph/histnorm/datasets/historical/german/german-anselm.train.txt": "yn\tihn\n",
    "coastalcph/histnorm/datasets/historical/german/german-anselm.dev.txt": "deſe\tdiese\n",
    "coastalcph/histnorm/datasets/historical/german/german-ridges.train.txt": "vnd\tund\n",
  });
  await commitAll(join(host, "coastalcph/histnorm"));
  // Git reads the local folder in place of GitHub.
  const env = {
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(host)}/.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://github.com/",
  };
  const data = scratchFolder();
  const args = ["run", "fetch:data", "--", data, "histnorm-german-ridges", "histnorm-german-anselm"];
  expect(await run("npm", args, { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/german-ridges was not fetched: 0 files .* german-ridges.dev.txt/),
  });
  expect(existsSync(join(data, "histnorm-german-ridges"))).toBe(false);
  expect(readFileSync(join(data, "histnorm-german-anselm/dev.tsv"), "utf8")).toBe("deſe\tdiese\n");
  expect(readFileSync(join(data, "histnorm-german-anselm.source"), "utf8")).toMatch(/histnorm [\da-f]{40}\n$/);
});
