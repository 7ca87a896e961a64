import {
  closeSync,
  cpSync,
  existsSync,
  openSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { generate } from "selfsigned";
import { expect, test } from "vitest";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { modelFolder } from "../../models/hub/install.ts";
import { HUB_FILES, listen, localHub, serveFile } from "../support/hub.ts";
import { nlmspell, offline, ROOT, run, scratchFolder } from "../support/process.ts";

const input = "I received a long letter form my sister last week.";
const FOUND = { code: 1, stdout: expect.stringMatching(/'form'.*'from'/) };

/** With the graph in place, a test of the download does not wait for the conversion. */
function copyGraph(folder: string) {
  const graph = readdirSync(modelFolder(SMOLLM2_135M)).find((name) => name.includes("onnx")) as string;
  cpSync(join(modelFolder(SMOLLM2_135M), graph), join(folder, graph), { recursive: true });
  return join(folder, graph);
}

test("two processes share one download of the pinned files, and later use asks the hub nothing", async () => {
  const { requests, env, folder } = await localHub();
  expect((await nlmspell(["model", "list"], { env })).stdout).toContain("not downloaded (271 MB)");
  const runs = await Promise.all([0, 1].map(() => nlmspell(["check", "-"], { env, input })));
  expect(runs).toMatchObject([FOUND, FOUND]);
  expect(runs.map(({ stderr }) => stderr).join("")).toMatch(
    /Downloading smollm2-135m \(271 MB\)\n.*Converting.*checked with smollm2-135m/s,
  );
  expect(requests.map(({ url }) => url)).toEqual(
    SMOLLM2_135M.files.map(({ name }) => `/HuggingFaceTB/SmolLM2-135M/resolve/${SMOLLM2_135M.revision}/${name}`),
  );
  expect(statSync(folder).mode & 0o077).toBe(0);

  expect(await nlmspell(["check", "--no-cache", "-"], { env, input })).toMatchObject(FOUND);
  expect((await nlmspell(["model", "download"], { env })).code).toBe(0);
  expect(requests).toHaveLength(3);

  expect((await nlmspell(["model", "remove", "smollm2-135m"], { env })).code).toBe(0);
  expect(existsSync(folder)).toBe(false);
});

test("a download goes on from where it was cut off or stalled, and waits when it is told to", async () => {
  const turns: RequestListener[] = [
    (request, response) => serveFile(request, response, 1_000_000, () => response.destroy()),
    (_, response) => response.writeHead(429, { "retry-after": "1" }).end(),
    (request, response) => serveFile(request, response, 3_000_000),
  ];
  const { requests, env, folder } = await localHub((request, response) =>
    ((request.url?.endsWith("safetensors") && turns.shift()) || serveFile)(request, response),
  );
  copyGraph(folder);
  expect((await nlmspell(["model", "download"], { env })).code).toBe(0);
  expect(requests.slice(2).map(({ range }) => range)).toEqual([
    undefined,
    "bytes=1000000-",
    "bytes=1000000-",
    "bytes=3000000-",
  ]);
});

test.each<[string, RequestListener]>([
  ["checksum is wrong", (_, response) => response.end("{}")],
  ["HTTP 403", (_, response) => response.writeHead(403).end()],
  ["HTTP 429", (_, response) => response.writeHead(429).end()],
  ["cut off", (_, response) => response.writeHead(200, { "content-length": 704 }).write("{", () => response.destroy())],
])("a download that fails says why (%s), and the built-in model checks", async (cause, listener) => {
  const { env } = await localHub(listener);
  env.HF_ENDPOINT = env.HF_ENDPOINT.replace("//", "//user:secret@");
  expect(await nlmspell(["model", "download"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
  const { code, stderr } = await nlmspell(["check", "-"], { env, input: "We recieve it." });
  expect([code, stderr.includes("checked with builtin"), stderr.includes("secret")]).toEqual([1, true, false]);
});

test("a download follows redirects through a proxy, and trusts a private authority only if it is named", async () => {
  const cwd = scratchFolder();
  const extensions = [{ name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] }];
  const { private: key, cert } = await generate([{ name: "commonName", value: "hub" }], {
    extensions,
    algorithm: "sha256",
  });
  writeFileSync(join(cwd, "cert.pem"), cert);
  const hub = await listen(
    createSecureServer({ key, cert }, (request, response) =>
      request.url?.startsWith("/files")
        ? serveFile(request, response)
        : response.writeHead(302, { location: `/files${request.url}` }).end(),
    ),
  );
  const port = Number(hub.split(":")[1]);
  const tunnels: string[] = [];
  const proxy = await listen(
    createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url as string);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket
        .on("error", () => {})
        .pipe(connect(port, "127.0.0.1").on("error", () => {}))
        .pipe(socket);
    }),
  );
  const { env: base, folder } = await localHub();
  const env = { ...base, HF_ENDPOINT: `https://localhost:${port}`, HTTPS_PROXY: `http://${proxy}` };
  copyGraph(folder);
  expect((await nlmspell(["model", "download"], { env: { ...env, NO_PROXY: "localhost" } })).stderr).toContain(
    "NODE_EXTRA_CA_CERTS",
  );
  expect(tunnels).toEqual([]);
  expect(
    await nlmspell(["model", "download"], { env: { ...env, SSL_CERT_FILE: join(cwd, "cert.pem") } }),
  ).toMatchObject({ code: 0 });
  expect(tunnels).toEqual(Array(6).fill(`localhost:${port}`));
});

test("--from installs files that were fetched by hand, and names one that is wrong", async () => {
  const env = offline();
  copyGraph(join(env.NLMSPELL_CACHE_DIR, "models/smollm2-135m"));
  expect(
    (await nlmspell(["model", "download", "--from", scratchFolder({ "config.json": "{}" })], { env })).stderr,
  ).toContain("config.json has the wrong checksum");
  expect((await nlmspell(["model", "download", "--from", HUB_FILES], { env })).code).toBe(0);
  expect(await nlmspell(["check", "--model", "smollm2-135m", "-"], { env, input })).toMatchObject(FOUND);
});

test("a damaged cache mends itself, and fetches only what is damaged", async () => {
  const { requests, env, folder } = await localHub();
  cpSync(HUB_FILES, join(folder, SMOLLM2_135M.revision), { recursive: true });
  writeFileSync(join(folder, SMOLLM2_135M.revision, "tokenizer.json"), "{");
  const weights = openSync(join(copyGraph(folder), "weights.bin"), "r+");
  writeSync(weights, Buffer.alloc(30_000_000, 1));
  closeSync(weights);
  expect(await nlmspell(["check", "--model", "smollm2-135m", "-"], { env, input })).toMatchObject(FOUND);
  expect(requests.map(({ name }) => name)).toEqual(["tokenizer.json"]);
});

test("where the cache cannot be written, the n-gram model checks, and the cause is named", async () => {
  const { env } = await localHub();
  env.NLMSPELL_CACHE_DIR = join(scratchFolder({ file: "" }), "file");
  expect(await nlmspell(["check", "-"], { env, input: "We recieve it." })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/not a directory.*checked with ngram/s),
  });
});

test("where onnxruntime does not load, nothing is downloaded, and the message says what it needs", async () => {
  const { requests, env } = await localHub();
  // A copy of the package without the native libraries.
  const copy = scratchFolder();
  cpSync(join(ROOT, "dist/lib"), join(copy, "dist/lib"), { recursive: true });
  const others = readdirSync(join(ROOT, "dist")).filter((name) => name !== "lib" && name !== "bin");
  for (const path of ["models", ...others.map((name) => `dist/${name}`)])
    symlinkSync(join(ROOT, path), join(copy, path));
  const cli = (...args: string[]) =>
    run(process.execPath, [join(copy, "dist/lib/cli.cjs"), ...args], { env, input: "We recieve it." });
  const stderr = expect.stringMatching(/onnxruntime does not load.*glibc 2.27/);
  expect(await cli("model", "download")).toMatchObject({ code: 2, stderr });
  expect(await cli("check", "-")).toMatchObject({ code: 1, stderr });
  expect(requests).toEqual([]);
});
