import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Settings } from "../api/project/settings.ts";
import { type Reporting, TextChecker } from "./checker.ts";
import { guards } from "./guards.ts";
import { languageToolRoutes } from "./languagetool/routes.ts";
import { pageRoutes } from "./page-routes.ts";

/** Returns the server's address. */
export async function listen(
  port: number,
  origins: string[],
  flags: Partial<Settings>,
  to: Reporting,
): Promise<string> {
  // It stays all day, and by default V8 lets the heap grow to several times what is in use.
  setFlagsFromString("--heap-growing-percent=10 --semi-space-growth-factor=1");
  const checker = new TextChecker(flags, to);
  const app = new Hono()
    .use(...guards(origins))
    .route("/v2", languageToolRoutes(checker))
    .route("/", pageRoutes(checker))
    // A message may quote the text, so it is not logged. TeXstudio shows only one that begins with "Error:".
    .onError((error, c) => c.text(`Error: ${error.message}`, error instanceof HTTPException ? error.status : 400));
  // A client may send its text in the address.
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port, serverOptions: { maxHeaderSize: 1_000_000 } });
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new Error(`port ${port} is already in use; choose another with --port`) : error;
  });
  // This starts the model, or its download, before a client has to wait for it.
  void app.request("/v2/check?language=en&text=This+is+a+test.", { headers: { Host: "localhost" } });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
