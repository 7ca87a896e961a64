import { expect, onTestFinished, test } from "vitest";
import { createChecker } from "../../api/index.ts";
import { pick, seededRandom } from "../../research/evaluation/random.ts";
import { regularProse } from "../support/corpus.ts";
import { startEditor, until } from "../support/editor.ts";

const LETTER = "I received a long letter form my sister last week.";
const NGRAM = { settings: { model: "ngram" } };
const NOTES = `# Notes\r\n\r\n${LETTER}\r\n\r\n> We recieve 😀 teh mail\r\n> on Mondays.\r\n\r\n- A seperate box is *availible*.\r\n`;
const titled = (actions, title: string) => actions.find((action) => action.title.startsWith(title));

test.each([
  ["a short document", "smollm2-135m", NOTES, 5],
  ["a long one, which is read in parts", "ngram", `${NOTES}\n${regularProse(400)}\n\n${NOTES}`, 12],
])("after random edits to %s, the findings are those of a fresh check", async (_, model, text, rounds) => {
  const editor = await startEditor({ settings: { model } });
  await editor.open(text);
  const checker = await createChecker({ model, cache: false });
  onTestFinished(() => checker.close());
  const random = seededRandom(7);
  for (let round = 0; round < rounds; round++) {
    for (let edit = 0; edit < 4; edit++) {
      const { index } = pick([...editor.text().matchAll(/[a-z ]/g)], random);
      await editor.splice(
        index,
        index + pick([0, 1], random),
        pick(["e", " ", "", "\r\n\r\n", "`", " adn ", "\n```\nx\n```\n", "\n```\n"], random),
      );
      await new Promise((resolve) => setTimeout(resolve, pick([0, 70], random)));
    }
    await editor.idle(model);
    const fresh = await checker.check(editor.text(), { language: "markdown" });
    expect(await editor.findings()).toEqual(fresh.map(({ start, end, suggestions }) => ({ start, end, suggestions })));
  }
});

test("in a long document, an edit's findings come before the whole is read again, and never from inside a fence", async () => {
  const editor = await startEditor({ settings: { model: "unigram" } });
  await editor.open(
    `${regularProse(400)}\n\nAll is well.\n\n\`\`\`\none\n\ntwo\n\nthree\n\nfour\n\nfive\n\`\`\`\n\nA seperate box.`,
  );
  await editor.idle("unigram");
  await editor.replace("is well.", "is wonderfull.");
  await until(() => editor.flagged().includes("wonderfull"));
  expect([editor.flagged(), editor.statuses.at(-1)?.pending]).toEqual([["wonderfull", "seperate"], 1]);
  await editor.idle("unigram");

  const before = editor.published.length;
  await editor.replace("three", "we recieve three");
  await editor.idle("unigram");
  expect(editor.published.slice(before).map(({ diagnostics }) => editor.flagged(diagnostics))).toEqual([
    ["wonderfull", "seperate"],
  ]);
});

test("in a long file of code, a name keeps its underline while a comment beside it is edited", async () => {
  const editor = await startEditor({ settings: { model: "unigram" } });
  await editor.open(`${"value = 1\n\n".repeat(2000)}# All is well.\nrecieved_items = 1\n`, "python");
  await editor.idle("unigram");
  const before = editor.published.length;
  await editor.replace("is well.", "is wonderfull.");
  await editor.idle("unigram");
  const shown = editor.published.slice(before).map(({ diagnostics }) => editor.flagged(diagnostics));
  expect(shown.filter((words) => !words.includes("recieved"))).toEqual([]);
  expect(shown.at(-1)).toEqual(["wonderfull", "recieved"]);
});

test("while the user writes, distant paragraphs wait, and they are read after a pause", async () => {
  const editor = await startEditor();
  await editor.open(`${regularProse(20)}\n\n${LETTER}`);
  const writing = setInterval(() => void editor.type(" "), 200);
  await until(() => editor.statuses.at(-1)?.model === "smollm2-135m" && editor.flagged().includes("form"));
  const { version = 0 } = editor.published.at(-1);
  await until(() => editor.published.at(-1)?.version >= version + 5);
  clearInterval(writing);
  expect(editor.statuses.at(-1)?.scored).toBeLessThan(16);
  expect((await editor.idle()).scored).toBeGreaterThan(20);
});

test("a word is not flagged while it is typed, but once it ends or the typist pauses", async () => {
  const editor = await startEditor(NGRAM);
  await editor.open("We ");
  await editor.type("recieve");
  await until(() => editor.published.at(-1)?.version === 7 && (editor.statuses.at(-1)?.scored ?? 0) > 0);
  expect([editor.flagged(), editor.statuses.at(-1)?.pending]).toEqual([[], 1]);
  await editor.type(" it seperately");
  await until(() => editor.flagged().length > 0);
  expect(editor.flagged()).toEqual(["recieve"]);
  await editor.idle("ngram");
  expect(editor.flagged()).toEqual(["recieve", "seperately"]);
});

test("a repeated typo is fixed everywhere, in its own case, and only at the version that it was offered for", async () => {
  const editor = await startEditor(NGRAM);
  await editor.open("We recieve mail.\n\nRecieve it gladly, and teh rest too.");
  await editor.idle("ngram");
  expect(titled(await editor.actionsAt("teh"), "Fix all")).toBeUndefined();
  const stale = await editor.actionsAt("recieve");
  await editor.splice(0, 0, "Yes. ");
  for (const title of ["Fix all 2 in this file", "Correct whole document"])
    await expect(editor.execute(titled(stale, title).command)).rejects.toThrow("has changed");
  await editor.idle("ngram");
  await editor.execute(titled(await editor.actionsAt("recieve"), "Fix all 2").command);
  expect(editor.text()).toBe("Yes. We receive mail.\n\nReceive it gladly, and teh rest too.");
  await editor.idle("ngram");
  await editor.execute(titled(await editor.actionsAt("teh"), "Correct whole document").command);
  expect([editor.text().includes("teh"), editor.notices]).toEqual([
    false,
    ["nlmspell: 1 fix made, 0 findings left to review."],
  ]);
});

test("a real word gets no action while an edit beside it is unread", async () => {
  const editor = await startEditor();
  await editor.open(LETTER);
  await editor.idle();
  void editor.replace("my sister", "to fill in");
  expect(await editor.actionsAt("form")).toEqual([]);
});

test.each(["save", "request"])("with runModel %s, typing leaves the neural model alone", async (runModel) => {
  const editor = await startEditor({ settings: { runModel } });
  await editor.open("Good news.");
  const { scored } = await editor.idle(runModel === "save" ? "smollm2-135m" : "ngram");
  expect([scored, editor.children().length]).toEqual(runModel === "save" ? [1, 1] : [0, 0]);
  await editor.splice(0, 0, `${LETTER} We recieve it.\n\n`);
  expect((await editor.idle("ngram")).scored).toBe(scored);
  expect(editor.flagged()).toContain("recieve");
  await (runModel === "save"
    ? editor.save()
    : editor.execute({ command: "nlmspell.checkDocument", arguments: [editor.uri] }));
  expect((await editor.idle()).scored).toBe(2);
  expect(editor.flagged()).toEqual(["form", "recieve"]);

  await editor.replace("recieve it.", "recieve it in a seperate box.");
  expect([(await editor.idle("ngram")).scored, editor.flagged()]).toEqual([2, ["form", "recieve", "seperate"]]);
  await editor.replace(" in a seperate box", "");
  expect([(await editor.idle()).scored, editor.flagged()]).toEqual([2, ["form", "recieve"]]);
});

test("an idle server unloads the model, and another reopens the document without it", async () => {
  const first = await startEditor({ env: { NLMSPELL_IDLE_SECONDS: "1" } });
  await first.open(LETTER);
  await first.idle();
  await until(() => first.children().length === 0);
  await first.replace("sister", "brother");
  expect([(await first.idle()).scored, first.flagged()]).toEqual([2, ["form"]]);

  const second = await startEditor();
  await second.open(LETTER);
  expect([(await second.idle()).scored, second.flagged(), second.children()]).toEqual([0, ["form"], []]);
});

test("500 open documents and 100 edits a second all get their findings, in 300 MB of heap", async () => {
  const editor = await startEditor({ ...NGRAM, env: { NODE_OPTIONS: "--max-old-space-size=300" } });
  for (let index = 0; index < 500; index++) {
    const textDocument = {
      uri: `file:///notes/${index}/a.md`,
      languageId: "markdown",
      version: 1,
      text: `${regularProse(5, index)}\n\nWe recieve it.`,
    };
    void editor.connection.sendNotification("textDocument/didOpen", { textDocument });
  }
  await editor.open("");
  for (const character of "It was wonderfull to hear the news. ".repeat(2) + regularProse(4))
    await editor.type(character).then(() => new Promise((resolve) => setTimeout(resolve, 10)));
  await editor.idle("ngram");
  expect(editor.flagged()).toEqual(["wonderfull", "wonderfull"]);
  expect([...editor.elsewhere.values()].filter(({ length }) => length > 0)).toHaveLength(500);
});
