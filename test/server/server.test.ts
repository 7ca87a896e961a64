import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver-protocol/node";
import { startEditor, until } from "../support/editor.ts";
import { localHub, serveFile } from "../support/hub.ts";
import { offline } from "../support/process.ts";

const LETTER = "I received a long letter form my sister last week.";
const NGRAM = { initializationOptions: { model: "ngram" } };
const paragraphs = (count: number) =>
  Array.from({ length: count }, (_, index) => `The train leaves from platform ${index} every morning.`).join("\n\n");

test("flags a wrong real word, and its first quick fix mends it", async () => {
  const editor = await startEditor();
  await editor.open(LETTER);
  await editor.idle();
  expect(editor.flagged()).toEqual(["form"]);
  expect(editor.published.at(-1)?.diagnostics[0]).toMatchObject({
    source: "nlmspell",
    code: "real-word",
    severity: 3,
    message: "'form': did you mean 'from'?",
  });

  expect(await editor.actionsAt("form", ["source.fixAll"])).toEqual([]);
  expect(await editor.actionsAt("sister")).toEqual([]);
  const [first] = await editor.actionsAt("form");
  expect(first).toMatchObject({ kind: "quickfix", isPreferred: true });
  expect(await editor.apply(first.edit)).toBe(true);
  expect(editor.text()).toBe("I received a long letter from my sister last week.");
  await editor.idle();
  expect(editor.flagged()).toEqual([]);
});

test("after an edit to one of 200 paragraphs, the model has scored only that one", async () => {
  const editor = await startEditor();
  await editor.open(paragraphs(200));
  expect((await editor.idle()).scored).toBe(200);
  await editor.replace("platform 120 every", "platform 120 evrey");
  expect((await editor.idle()).scored).toBe(201);
  expect(editor.flagged()).toEqual(["evrey"]);
  await editor.replace("evrey", "every");
  expect((await editor.idle()).scored).toBe(201);

  const kinds = editor.progress.map(({ kind }) => kind).filter((kind) => kind !== "report");
  expect(kinds).toEqual(["begin", "end"]);
});

test("the edited paragraph goes before the rest, and versions that were typed over are not scored", async () => {
  const editor = await startEditor();
  await editor.open(`${paragraphs(150)}\n\nI received`);
  for (const letter of LETTER.slice("I received".length))
    void editor.splice(editor.text().length, editor.text().length, letter);
  await until(() => editor.flagged().includes("form"));
  expect(editor.statuses.at(-1)?.pending).toBeGreaterThan(50);
  expect((await editor.idle()).scored).toBe(151);
});

test("while the model downloads, the built-in one finds real words too", async () => {
  const { env } = await localHub((request, response) => serveFile(request, response, 5_000_000));
  const editor = await startEditor({ env });
  await editor.open(LETTER);
  expect((await editor.idle("builtin")).problem).toBeUndefined();
  expect(editor.flagged()).toEqual(["form"]);
});

test("findings on untouched words outlast an edit", async () => {
  const editor = await startEditor();
  await editor.open(`${LETTER} It was wonderfull to hear the news.`);
  await editor.idle();
  const before = editor.published.length;
  await editor.splice(0, 0, "😀 Good news! ");
  await editor.idle();
  for (const { diagnostics } of editor.published.slice(before))
    expect(editor.flagged(diagnostics)).toEqual(["form", "wonderfull"]);
});

test("offers no fix for a word that was edited, and fixes for the others at their new place", async () => {
  const editor = await startEditor({ ...NGRAM, capabilities: {} });
  await editor.open("We recieve teh mail.");
  await editor.idle("ngram");
  void editor.replace("recieve", "recieved");
  const [touched, moved] = await Promise.all([editor.actionsAt("recieved"), editor.actionsAt("teh")]);
  expect(touched).toEqual([]);
  expect(Object.keys(moved[0].edit)).toEqual(["changes"]);
  await editor.apply(moved[0].edit);
  expect(editor.text()).toBe("We recieved the mail.");
});

test("correctDocument waits for the neural model, and applies the sure fixes in one edit", async () => {
  const editor = await startEditor();
  await editor.open(`${LETTER}\n\nIt was wonderfull to hear the news.\n`);
  expect(await editor.correctDocument()).toEqual({ fixed: 2, left: 0 });
  expect(editor.text()).toBe(
    "I received a long letter from my sister last week.\n\nIt was wonderful to hear the news.\n",
  );
  expect(editor.progress).toContainEqual(expect.objectContaining({ kind: "begin", cancellable: true }));
});

test("correctDocument leaves unsure findings unless it is asked for all", async () => {
  const editor = await startEditor({ settings: { model: "unigram" } });
  await editor.open("It was wonderfull.");
  expect(await editor.correctDocument()).toEqual({ fixed: 0, left: 1 });
  expect(await editor.correctDocument([{ all: true }])).toEqual({ fixed: 1, left: 0 });
  expect(editor.text()).toBe("It was wonderful.");
});

test("correctDocument can be cancelled, by the request or by its progress bar, and needs an open document", async () => {
  const editor = await startEditor();
  await expect(editor.correctDocument()).rejects.toThrow("open document");
  const text = `Teh end.\n\n${paragraphs(400)}`;
  await editor.open(text);
  const bars = () => editor.progress.filter(({ title }) => title === "Correcting the document");

  const cancellation = new CancellationTokenSource();
  const first = editor.correctDocument([], cancellation.token);
  await until(() => bars().length === 1);
  cancellation.cancel();
  await expect(first).rejects.toMatchObject({ code: -32800 });

  const second = editor.correctDocument();
  await until(() => bars().length === 2);
  await editor.connection.sendNotification("window/workDoneProgress/cancel", { token: bars()[1].token });
  await expect(second).rejects.toMatchObject({ code: -32800 });
  expect(editor.text()).toBe(text);
});

test("offline, the built-in model runs, and the user is told once", async () => {
  const editor = await startEditor({ env: offline() });
  await editor.open("We recieve mail.");
  expect((await editor.idle("builtin")).problem).toContain("HF_HUB_OFFLINE");
  await editor.replace("mail", "teh mail");
  await editor.idle("builtin");
  expect(editor.flagged()).toEqual(["recieve", "teh"]);
  expect(editor.warnings).toEqual([expect.stringContaining("builtin model runs")]);
});

test("follows settings as they change, names a wrong one, and clears a closed document", async () => {
  const editor = await startEditor({ settings: { model: "ngram", severity: "loud" } });
  await editor.open("We recieve mail.", "text");
  await editor.idle("ngram");
  expect(editor.warnings).toEqual([expect.stringContaining('"severity" needs one of')]);
  await editor.configure({ model: "unigram", severity: "error" });
  await editor.idle("unigram");
  expect(editor.published.at(-1)?.diagnostics).toMatchObject([{ severity: 1, code: "non-word" }]);

  await editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri: editor.uri } });
  await expect.poll(() => editor.published.at(-1)?.diagnostics).toEqual([]);
});
