import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { crashingOn } from "../support/crash.ts";
import { startEditor, until } from "../support/editor.ts";
import { localHub, serveFile } from "../support/hub.ts";
import { isRunning, nlmspell, scratchFolder } from "../support/process.ts";

const LETTER = "I received a long letter form my sister last week.";

test.each(["SIGKILL", "SIGSTOP"])(
  "a model process that gets %s is replaced, and the n-gram model answers meanwhile",
  async (signal) => {
    const editor = await startEditor();
    await editor.open("Hello there.");
    await editor.idle();
    const [child] = editor.children();
    process.kill(child, signal);
    await editor.replace("Hello there.", `${LETTER} We recieve it.`);
    await until(() => editor.flagged().includes("recieve"));
    await editor.idle();
    expect([editor.flagged(), editor.warnings, isRunning(child)]).toEqual([["form", "recieve"], [], false]);
  },
);

test("a model that keeps crashing is named once, and comes back by itself", async () => {
  const folder = scratchFolder({
    broken: "",
    "crash.cjs":
      'if (process.send && require("fs").existsSync(__dirname + "/broken")) process.kill(process.pid, "SIGSEGV");',
  });
  const editor = await startEditor({ env: { NODE_OPTIONS: `--require ${join(folder, "crash.cjs")}` } });
  await editor.open(`${LETTER} We recieve it.`);
  expect((await editor.idle("ngram")).problem).toContain("SIGSEGV");
  expect(editor.flagged()).toContain("recieve");
  rmSync(join(folder, "broken"));
  expect((await editor.idle()).problem).toBeUndefined();
  expect([editor.flagged(), editor.warnings]).toEqual([
    ["form", "recieve"],
    [expect.stringContaining("ngram model runs")],
  ]);
});

test("after the hub has refused twice, the server fetches the model by itself, having said so once", async () => {
  let refusals = 2;
  const { env } = await localHub((request, response) =>
    refusals-- > 0 ? response.writeHead(403).end() : serveFile(request, response),
  );
  const editor = await startEditor({ env });
  await editor.open(LETTER);
  await editor.idle();
  expect([editor.flagged(), editor.warnings, editor.notices]).toEqual([
    ["form"],
    [expect.stringContaining("HTTP 403")],
    [expect.stringContaining("(271 MB)")],
  ]);
});

test("a cancelled download stays refused, whatever a project asks, until the user takes it back", async () => {
  const { env, requests } = await localHub((request, response) => serveFile(request, response, 5_000_000));
  const cwd = scratchFolder({ "nlmspell.toml": 'model = "smollm2-135m"', "a.md": LETTER });
  const options = { env, uri: pathToFileURL(join(cwd, "a.md")).href };
  const first = await startEditor(options);
  await first.open(LETTER);
  const bar = await until(() => requests.length === 3 && first.progress.find(({ title }) => title?.includes("271 MB")));
  expect(bar).toMatchObject({ cancellable: true });
  const [downloading] = first.children();
  await first.connection.sendNotification("window/workDoneProgress/cancel", { token: bar.token });
  expect((await first.idle("builtin")).problem).toContain("you cancelled");
  await until(() => !isRunning(downloading));

  const second = await startEditor(options);
  await second.open(LETTER);
  await second.idle("builtin");
  expect((await nlmspell(["check"], { cwd, env })).stderr).toContain("you cancelled");
  expect([requests.length, first.warnings, second.warnings, second.notices]).toEqual([3, [], [], []]);
  await second.execute({ command: "nlmspell.downloadModel", arguments: [] });
  expect((await until(() => requests[3])).name).toBe("model.safetensors");
  const resumed = await until(() => second.statuses.findLast(({ installing }) => installing));
  expect(resumed.problem).not.toContain("you cancelled");
});

test("a download that the user asks for again, and that fails again, says so again", async () => {
  const { env } = await localHub((_, response) => response.writeHead(403).end());
  const editor = await startEditor({ env });
  await editor.open(LETTER);
  await editor.idle("builtin");
  await until(async () => {
    // While the server is trying by itself, the command has nothing to start.
    await editor.execute({ command: "nlmspell.downloadModel", arguments: [] });
    return editor.warnings.length > 1;
  });
  expect(editor.warnings.at(-1)).toContain("HTTP 403");
});

test.each(["shutdown", "a closed pipe", "SIGKILL", "SIGTERM"])("after %s, no process is left", async (ending) => {
  const editor = await startEditor();
  await editor.open("Hello there.");
  await editor.idle();
  const [child] = editor.children();
  if (ending === "shutdown")
    await editor.connection.sendRequest("shutdown").then(() => editor.connection.sendNotification("exit"));
  else if (ending === "a closed pipe") editor.server.stdin.end();
  else editor.server.kill(ending);
  expect((await editor.exited) === 0).toBe(ending === "shutdown");
  await until(() => !isRunning(child));
});

test("messages that are early, late or malformed get the specified errors, and no text reaches the log", async () => {
  const editor = await startEditor({ initializes: false });
  const { connection, uri, server } = editor;
  const initialize = () =>
    connection.sendRequest("initialize", {
      processId: null,
      rootUri: null,
      capabilities: {},
      initializationOptions: { model: "ngram" },
    });
  await editor.open("Secret words.");
  await expect(editor.actionsAt("Secret")).rejects.toMatchObject({ code: -32002 });
  await initialize();
  await expect(initialize()).rejects.toMatchObject({ code: -32600 });
  await editor.splice(0, 0, "Secret ");
  await editor.open("We recieve mail.");
  await connection.sendNotification("initialized", {});

  for (const body of ['{"jsonrpc": "2.0", "Secret', "[]", "null", "7"])
    server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  await connection.sendNotification("textDocument/didChange", {
    textDocument: { uri, version: 9 },
    contentChanges: [{ range: "Secret", text: "x" }],
  });
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, text: ["Secret"] } });
  await expect(connection.sendRequest("textDocument/codeAction", {})).rejects.toMatchObject({ code: -32602 });
  await expect(connection.sendRequest("textDocument/unknown", {})).rejects.toMatchObject({ code: -32601 });
  await editor.idle("ngram");
  expect(editor.flagged()).toEqual(["recieve"]);
  expect(editor.logs.join()).toMatch(/^(?!.*Secret).*dropped/s);

  await connection.sendRequest("shutdown");
  await expect(editor.actionsAt("recieve")).rejects.toMatchObject({ code: -32600 });
});

test("a broken settings file is named once, and takes effect when it is mended", async () => {
  const cwd = scratchFolder({ "nlmspell.toml": "bannedWords = [" });
  const editor = await startEditor({ settings: { model: "ngram" }, uri: pathToFileURL(join(cwd, "a.md")).href });
  await editor.open("We simply recieve mail.");
  await editor.save();
  await editor.idle("ngram");
  expect([editor.flagged(), editor.warnings]).toEqual([
    ["recieve"],
    [expect.stringContaining("nlmspell.toml: line 1")],
  ]);
  writeFileSync(join(cwd, "nlmspell.toml"), 'bannedWords = ["simply"]');
  await expect.poll(() => editor.flagged(), { timeout: 20_000 }).toEqual(["simply", "recieve"]);
});

test("two servers that add words at once lose none", async () => {
  const env = { NLMSPELL_CONFIG_DIR: scratchFolder({ "words.txt": "first" }) };
  const editors = [await startEditor({ env }), await startEditor({ env })];
  const words = Array.from({ length: 200 }, (_, index) => `word${index}`);
  await Promise.all(
    words.map((word, index) =>
      editors[index % 2].execute({ command: "nlmspell.addWord", arguments: [word, "user", null] }),
    ),
  );
  expect(readFileSync(join(env.NLMSPELL_CONFIG_DIR, "words.txt"), "utf8").match(/.+/g)?.sort()).toEqual(
    ["first", ...words].sort(),
  );
});

test("a paragraph that crashes the model gets the fallback's findings, and does not hold up the others", async () => {
  const editor = await startEditor({ env: crashingOn("poison") });
  await editor.open(`We recieve poison.\n\n${LETTER}`);
  expect((await editor.idle()).problem).toBeUndefined();
  expect([editor.flagged(), editor.warnings]).toEqual([
    ["recieve", "form"],
    [expect.stringContaining("failed on a paragraph")],
  ]);
});
