import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { fetchModel } from "../../models/hub/install.ts";
import { nlmspell, scratchFolder } from "../support/process.ts";

/** A hub on the loopback address, and an empty cache. */
async function localHub(listener: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url as string);
    listener(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const cache = scratchFolder();
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    NLMSPELL_CACHE_DIR: cache,
    HF_HUB_OFFLINE: undefined,
  };
  return { requests, env, folder: join(cache, "models/smollm2-135m") };
}

test("first use downloads the pinned files and converts them; later use asks the hub nothing", async () => {
  const source = await fetchModel(SMOLLM2_135M, () => {});
  const { requests, env, folder } = await localHub((request, response) =>
    createReadStream(join(source, basename(request.url as string))).pipe(response),
  );
  expect((await nlmspell(["model", "list"], { env })).stdout).toContain("not downloaded (271 MB)");

  const input = "I received a long letter form my sister last week.";
  const first = await nlmspell(["check", "-"], { env, input });
  expect(first.stdout).toContain("'form' should be 'from'");
  expect(first.stderr).toMatch(/Downloading smollm2-135m \(271 MB\)\n.*Converting.*\n.*checked with smollm2-135m/);
  expect(requests).toEqual(
    SMOLLM2_135M.files.map(({ name }) => `/HuggingFaceTB/SmolLM2-135M/resolve/${SMOLLM2_135M.revision}/${name}`),
  );
  expect(statSync(folder).mode & 0o077).toBe(0);

  expect((await nlmspell(["check", "-"], { env, input })).stdout).toBe(first.stdout);
  expect((await nlmspell(["model", "download"], { env })).code).toBe(0);
  expect(requests).toHaveLength(3);

  expect((await nlmspell(["model", "remove", "smollm2-135m"], { env })).code).toBe(0);
  expect(existsSync(folder)).toBe(false);
});

test.each<[string, RequestListener]>([
  ["checksum is wrong", (_, response) => response.end("{}")],
  ["HTTP 403", (_, response) => response.writeHead(403).end()],
  [
    "other side closed",
    (_, response) => response.writeHead(200, { "content-length": 704 }).write("{", () => response.destroy()),
  ],
])("a download that fails says why (%s) and leaves nothing behind", async (cause, listener) => {
  const { env, folder } = await localHub(listener);
  expect(await nlmspell(["model", "download"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(folder)).toEqual([]);
});
