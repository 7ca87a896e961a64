import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { resultsFolder } from "../../api/engine/result-cache.ts";
import { childrenOf, isRunning, nlmspell, scratchFolder } from "../support/process.ts";
import { fixesIn, startServe } from "../support/serve.ts";

const FORM = "language=en-US&text=I+did+not+recieve+it.";
const LETTER = "I received a long letter form my sister last week.";

test("only add-ons, apps, its own page and named sites are served", async () => {
  const { url, send } = await startServe(["--model", "ngram", "--allow-origin", "https://Notes.example:443/app"]);
  const { port } = new URL(url);
  const statusOf = async (headers) => [headers, (await send("/v2/check", FORM, headers)).status];
  const apps = ["app://obsidian.md", "moz-extension://1-2", "chrome-extension://ab", "safari-web-extension://1"];
  for (const Origin of [url, "https://notes.example", ...apps]) {
    expect(await send("/v2/check", FORM, { Origin })).toMatchObject({
      status: 200,
      headers: { "access-control-allow-origin": Origin },
    });
    expect((await send("/v2/check", undefined, { Origin }, "OPTIONS")).status).toBe(204);
  }
  for (const headers of [{}, { Host: `localhost:${port}` }, { "Sec-Fetch-Site": "none" }])
    expect(await statusOf(headers)).toEqual([headers, 200]);

  const sites = [
    "https://a.example",
    "http://notes.example",
    "https://notes.example.a.example",
    "null",
    "file://",
    "http://127.0.0.1:1",
  ];
  const hosts = [`a.example:${port}`, "localhost.a.example", "127.0.0.1.a.example"];
  for (const headers of [
    ...sites.map((Origin) => ({ Origin })),
    ...hosts.map((Host) => ({ Host, Origin: `http://${Host}` })),
    { "Sec-Fetch-Site": "cross-site" },
    { "Sec-Fetch-Site": "same-site" },
  ])
    expect(await statusOf(headers)).toEqual([headers, 403]);
  const refused = await send("/v2/check", undefined, { Origin: sites[0] }, "OPTIONS");
  expect([refused.status, refused.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
  expect((await send("/", undefined, { Host: hosts[0] })).status).toBe(403);
  expect((await send("/", undefined, { "Sec-Fetch-Site": "cross-site" })).status).toBe(200);
});

test("only its own page can add a word", async () => {
  const { url, config, send } = await startServe(["--model", "ngram", "--allow-origin", "https://notes.example"]);
  const add = async (text: string, headers, path = "/page/word") => {
    const body = new FormData();
    body.set("request", JSON.stringify({ text }));
    body.set("file", new Blob([]));
    return (await fetch(url + path, { method: "POST", body, headers })).status;
  };
  for (const headers of [{}, { Origin: "https://notes.example" }, { Origin: "moz-extension://1" }])
    expect([await add("recieve", headers), await add("recieve", headers, "/%70age/word")]).toEqual([403, 403]);
  expect((await send("/v2/words/add", "word=recieve")).status).toBe(403);
  expect(await add("two\nlines", { Origin: url })).toBe(400);
  expect(readdirSync(config)).toEqual([]);
  expect(await add("recieve", { Origin: url })).toBe(204);
  expect(JSON.parse((await send("/v2/check", FORM)).body).matches).toEqual([]);
});

test("it reads no file by name", async () => {
  const { url, send } = await startServe();
  for (const path of ["/package.json", "/..%2flib%2fcli.cjs", "/main.js/../../NOTICES.txt"])
    expect((await send(path)).status).toBe(404);
  const body = new FormData();
  body.set("request", JSON.stringify({ name: join(scratchFolder({ "a.md": "Private." }), "a.md") }));
  body.set("file", new Blob([]));
  expect(await (await fetch(`${url}/page/read`, { method: "POST", body, headers: { Origin: url } })).json()).toEqual({
    text: "",
  });
});

test("too much gets a 413, without waiting for the body", async () => {
  const { url, post } = await startServe();
  const announced = request(`${url}/v2/check`, { method: "POST", headers: { "Content-Length": 20_000_001 } });
  const streamed = request(`${url}/v2/check`, { method: "POST" });
  announced.write(FORM);
  streamed.write(FORM.padEnd(20_000_001, "a"));
  const statuses = [announced, streamed].map(async (one) => {
    const [{ statusCode }] = await once(one, "response");
    one.on("error", () => {}).destroy();
    return statusCode;
  });
  expect(await Promise.all(statuses)).toEqual([413, 413]);
  expect(await post({ text: "a".repeat(2_000_001) })).toMatchObject({
    status: 413,
    body: expect.stringContaining("2 million"),
  });
  expect((await post({ text: "Fine." })).status).toBe(200);
});

test("a taken port, a bad flag and bad settings get a message", async () => {
  const { port } = new URL((await startServe()).url);
  const failure = (message: string) => ({ code: 2, stderr: expect.stringContaining(message) });
  expect(await nlmspell(["serve", "--port", port])).toMatchObject(failure(`port ${port} is already in use`));
  for (const origin of ["*", "notes.example", "https://*.example"])
    expect(await nlmspell(["serve", "--port", port, "--allow-origin", origin])).toMatchObject(
      failure("https://example.org"),
    );
  await expect(startServe([], { files: { "nlmspell.toml": "dialect = 3" } })).rejects.toThrow('the setting "dialect"');
});

test("with the default model, it keeps and logs nothing, and leaves no process", async () => {
  const server = await startServe(["--cache"]);
  const reply = await server.check({ text: LETTER });
  expect(fixesIn(LETTER, reply)).toEqual([["form", "from"]]);
  expect(await server.check({ text: LETTER })).toEqual(reply);
  await server.post({ data: LETTER });
  expect([existsSync(resultsFolder()), readdirSync(server.config)]).toEqual([false, []]);
  expect(server.log()).not.toContain("sister");
  const children = childrenOf(server.pid);
  expect(children).not.toEqual([]);
  await server.stop();
  await vi.waitFor(() => expect(children.filter(isRunning)).toEqual([]), 20_000);
});

test("twenty clients are answered while one sends a book", async () => {
  const { url, check } = await startServe([]);
  const chapter = (number: number) => `In the year ${number} she wrote a leter, and it was sent form the old house.`;
  const text = Array.from({ length: 4000 }, (_, number) => chapter(number)).join("\n\n");
  const leaving = new AbortController();
  const body = new URLSearchParams({ language: "en-US", text });
  const book = fetch(`${url}/v2/check`, { method: "POST", body, signal: leaving.signal }).catch(({ name }) => name);
  for (const round of [1, 2]) {
    const texts = Array.from({ length: 20 }, (_, client) => `On day ${round}${client}, I did not recieve the letter.`);
    for (const found of await Promise.all(texts.map(async (text) => fixesIn(text, await check({ text })))))
      expect(found).toEqual([["recieve", "receive"]]);
  }
  leaving.abort();
  expect(await book).toBe("AbortError");
});
