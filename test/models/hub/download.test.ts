import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import { connect, createServer as createTcpServer, type Socket } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { downloadFile } from "../../../models/hub/download.ts";
import { proxyFor } from "../../../models/hub/proxy.ts";
import { listen, NO_PROXIES } from "../../support/hub.ts";
import { scratchFolder } from "../../support/process.ts";

const CONTENT = "weights";
const FILE = { name: "file", bytes: CONTENT.length, sha256: createHash("sha256").update(CONTENT).digest("hex") };
const MODEL = { name: "model", repository: "owner/model", revision: "1", files: [FILE] };
const serve: RequestListener = (_, response) => response.end(CONTENT);

beforeEach(() => {
  for (const name of [...Object.keys(NO_PROXIES), "HF_TOKEN"]) vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

/** A server that answers with each listener in turn, and then stays with the last. */
async function server(...turns: RequestListener[]) {
  const requests: IncomingMessage[] = [];
  const host = await listen(
    createServer((request, response) => turns[Math.min(requests.push(request), turns.length) - 1](request, response)),
  );
  return { host, requests, tokens: () => requests.map(({ headers }) => headers.authorization) };
}

async function download(host: string, env: Record<string, string> = {}) {
  for (const [name, value] of Object.entries({ ...env, HF_ENDPOINT: `http://${host}` })) vi.stubEnv(name, value);
  const path = join(scratchFolder(), "file");
  await downloadFile(MODEL, FILE, path, () => {});
  expect(readFileSync(path, "utf8")).toBe(CONTENT);
}

const redirect =
  (location: string): RequestListener =>
  (_, response) =>
    response.writeHead(302, { location }).end();
const limited =
  (seconds: number): RequestListener =>
  (_, response) =>
    response.writeHead(429, { ratelimit: `"resolvers";r=0;t=${seconds}` }).end();

test("HF_TOKEN goes to the hub, and not to the host that it redirects to", async () => {
  const storage = await server(serve);
  const hub = await server(redirect("/moved"), redirect(`http://${storage.host}/file`));
  await download(hub.host, { HF_TOKEN: "made-up\n" });
  expect([hub.tokens(), storage.tokens()]).toEqual([["Bearer made-up", "Bearer made-up"], [undefined]]);
});

test("a token that the hub refuses does not stop the download", async () => {
  const hub = await server((_, response) => response.writeHead(401).end(), serve);
  await download(hub.host, { HF_TOKEN: "expired" });
  expect(hub.tokens()).toEqual(["Bearer expired", undefined]);
});

test("a short rate limit is waited out, and a long one is reported at once", async () => {
  const start = Date.now();
  await download((await server(limited(2), serve)).host);
  expect(Date.now() - start).toBeGreaterThan(1900);
  const hub = await server(limited(200));
  await expect(download(hub.host)).rejects.toThrow(/HTTP 429.*200 s.*HF_TOKEN/);
  expect(hub.requests).toHaveLength(1);
});

test("a hub that does not answer is asked only once", async () => {
  const hub = await server(() => {});
  await expect(download(hub.host)).rejects.toThrow("no data for 7 s");
  expect(hub.requests).toHaveLength(1);
});

test("a proxy without a scheme is an HTTP proxy", async () => {
  const [hub, proxy] = [await server(serve), await server(serve)];
  await download(hub.host, { HTTP_PROXY: proxy.host });
  expect([hub.requests, proxy.requests.map(({ url }) => url)]).toEqual([
    [],
    [`http://${hub.host}/owner/model/resolve/1/file`],
  ]);
  expect(proxyFor("https://hub.example", { HTTPS_PROXY: "proxy:3128" })).toBe("http://proxy:3128");
});

test("a download goes through a SOCKS5 proxy", async () => {
  const hub = await server(serve);
  const sockets: Socket[] = [];
  const socks = createTcpServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    socket.once("data", () => {
      socket.write(Buffer.of(5, 0));
      socket.once("data", (request) => {
        socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
        socket.pipe(connect(request.readUInt16BE(request.length - 2), "127.0.0.1").on("error", () => {})).pipe(socket);
      });
    });
  });
  const proxy = await listen(Object.assign(socks, { closeAllConnections: () => sockets.map((one) => one.destroy()) }));
  await download(hub.host, { ALL_PROXY: `socks5://${proxy}` });
  expect(sockets).toHaveLength(1);
});

test.each([
  ["hub.example", true],
  ["other.example, .hub.example", true],
  ["*.HUB.example", true],
  ["files.hub.example:443", true],
  ["*", true],
  ["files.hub.example:8443", false],
  ["ub.example", false],
  ["", false],
])("NO_PROXY=%s exempts files.hub.example: %s", (NO_PROXY, isDirect) => {
  expect(proxyFor("https://files.hub.example/a", { https_proxy: "http://proxy", NO_PROXY })).toBe(
    isDirect ? "" : "http://proxy",
  );
});
