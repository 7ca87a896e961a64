import { createReadStream, statSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo, Server } from "node:net";
import { basename, join } from "node:path";
import { onTestFinished } from "vitest";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { sourceOf } from "../../models/hub/install.ts";
import { scratchFolder } from "./process.ts";

export const HUB_FILES = sourceOf(SMOLLM2_135M).folder;
export const NO_PROXIES = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /(_|no)proxy$/i.test(name))
    .map((name) => [name, undefined]),
);

/** Serves the real files, whole or from an offset. With `until`, it stops there and calls `then`. */
export function serveFile(request, response, until = Number.POSITIVE_INFINITY, then = () => {}) {
  const path = join(HUB_FILES, basename(request.url));
  const { size } = statSync(path);
  const start = Number(/bytes=(\d+)-/.exec(request.headers.range ?? "")?.[1] ?? 0);
  response.writeHead(start > 0 ? 206 : 200, { "content-length": size - start });
  // A client may resume at the very place where an earlier answer stalled, and still gets a byte.
  createReadStream(path, { start, end: Math.max(start, Math.min(size, until) - 1) })
    .on("end", () => until < size && setTimeout(then, 300))
    .pipe(response, { end: until >= size });
}

export async function listen(server: Server & { closeAllConnections(): void }) {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A hub on the loopback address, with an empty cache and no settings. */
export async function localHub(listener: RequestListener = serveFile) {
  const requests: { name: string; url: string; range?: string }[] = [];
  const host = await listen(
    createServer((request, response) => {
      requests.push({
        name: basename(request.url as string),
        url: request.url as string,
        range: request.headers.range,
      });
      listener(request, response);
    }),
  );
  const cache = scratchFolder();
  const env = {
    ...NO_PROXIES,
    HF_ENDPOINT: `http://${host}`,
    NLMSPELL_CACHE_DIR: cache,
    NLMSPELL_CONFIG_DIR: scratchFolder(),
    HF_HUB_OFFLINE: undefined,
    HF_TOKEN: undefined,
  };
  return { requests, env, folder: join(cache, "models/smollm2-135m") };
}
