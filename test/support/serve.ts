import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { CLI, scratchFolder } from "./process.ts";

/** `nlmspell serve` on a free port, with these files as the user's own. */
export async function startServe(args = ["--model", "ngram"], { files = {}, env = {}, atEnd = onTestFinished } = {}) {
  const config = scratchFolder(files, atEnd);
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", ...args], {
    env: { ...process.env, ...env, NLMSPELL_CONFIG_DIR: config },
  });
  const ended = once(child, "exit");
  const stop = async () => void (child.kill() && (await ended));
  atEnd(stop);
  let log = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (part) => {
        log += part;
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\/v2)/.exec(log);
        if (address) resolve(address[0]);
      });
    void ended.then(() => reject(new Error(log)));
  });

  /** Unlike `fetch`, it sends any header as given, and none of its own. */
  async function send(path: string, body?: string, headers = {}, method = body === undefined ? "GET" : "POST") {
    const [response] = await once(request(url + path, { method, headers, agent: false }).end(body), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const post = (form: Record<string, string>) =>
    send("/v2/check", `${new URLSearchParams({ language: "en-US", ...form })}`);
  async function check(form: Record<string, string>) {
    const { status, body } = await post(form);
    if (status !== 200) throw new Error(`${status} ${body}`);
    return JSON.parse(body);
  }
  return { url, config, pid: child.pid as number, log: () => log, stop, send, post, check };
}

/** Each match as its words and the first replacement. */
export function fixesIn(source: string, { matches }) {
  return matches.map(({ offset, length, replacements }) => [
    source.slice(offset, offset + length),
    replacements[0]?.value,
  ]);
}
