import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { startEditor, until } from "../support/editor.ts";
import { nlmspell, scratchFolder } from "../support/process.ts";

const TEXT = "We recieve mail.\n\nThey seperate it.\n";
const NGRAM = { model: "ngram" };
const uriOf = (...parts: string[]) => pathToFileURL(join(...parts)).href;

async function runAction(editor, word: string, title: RegExp) {
  const { command } = (await editor.actionsAt(word)).find((action) => title.test(action.title));
  await editor.connection.sendRequest("workspace/executeCommand", command);
}

test("adding a word keeps the list as it was, and takes effect in every open file", async () => {
  const folder = scratchFolder({ ".nlmspell-words.txt": "# ours\r\nzebu\r\nabc", "docs/a.md": TEXT });
  const editor = await startEditor({ uri: uriOf(folder, "docs/a.md") });
  const other = uriOf(folder, "b.txt");
  await editor.connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri: other, languageId: "text", version: 0, text: TEXT },
  });
  await editor.open(TEXT);
  await editor.idle();
  const before = editor.published.length;
  await runAction(editor, "recieve", /project dictionary/);
  await until(() => editor.published.length > before && editor.elsewhere.get(other)?.length === 1);
  expect(editor.flagged(editor.published[before].diagnostics)).toEqual(["seperate"]);
  expect(readFileSync(join(folder, ".nlmspell-words.txt"), "utf8")).toBe("# ours\r\nzebu\r\nabc\r\nrecieve\r\n");
});

test("without a workspace, words go beside the file or to the user, and nothing but a word gets in", async () => {
  const [folder, config] = [scratchFolder(), join(scratchFolder(), "new")];
  const editor = await startEditor({
    uri: uriOf(folder, "a.md"),
    settings: NGRAM,
    env: { NLMSPELL_CONFIG_DIR: config },
  });
  await editor.open(TEXT);
  await editor.idle("ngram");
  await runAction(editor, "recieve", /project dictionary/);
  await runAction(editor, "seperate", /user dictionary/);
  await until(() => editor.flagged().length === 0);
  const bad = { command: "nlmspell.addWord", arguments: ["two\nlines", "user", editor.uri] };
  await expect(editor.connection.sendRequest("workspace/executeCommand", bad)).rejects.toThrow("is not a word");
  expect(
    [join(folder, ".nlmspell-words.txt"), join(config, "words.txt")].map((path) => readFileSync(path, "utf8")),
  ).toEqual(["recieve\n", "seperate\n"]);
});

test("a real word can be ignored but not added, and the command line honours that", async () => {
  const text = "I received a long letter form my sister last week.\n";
  const folder = scratchFolder({ "a.md": text });
  const editor = await startEditor({ uri: uriOf(folder, "a.md") });
  await editor.open(text);
  await editor.idle();
  expect((await editor.actionsAt("form")).filter(({ command }) => command).map(({ title }) => title)).toEqual([
    "Ignore 'form' here",
    "Dismiss 'form' to 'from' in the whole project",
    "Correct whole document",
  ]);
  await runAction(editor, "form", /Ignore/);
  await until(() => editor.flagged().length === 0);
  expect(editor.text()).toBe(text);
  expect((await nlmspell(["check"], { cwd: folder })).code).toBe(0);
});

test("a dismissal holds for the word and its suggestion in every file of the project", async () => {
  const text = "I received a long letter form my sister last week.\n\nThe train form London was late again.\n";
  const folder = scratchFolder({ "a.md": text, "b/c.md": "She came home form the office at six.\n" });
  const editor = await startEditor({ uri: uriOf(folder, "a.md"), folders: [folder] });
  await editor.open(text);
  await editor.idle();
  expect([editor.flagged(), (await nlmspell(["check", "b"], { cwd: folder })).code]).toEqual([["form", "form"], 1]);
  await runAction(editor, "form", /Dismiss/);
  await until(() => editor.flagged().length === 0);
  expect(readFileSync(join(folder, ".nlmspell-ignore.jsonl"), "utf8")).toBe('{"word":"form","suggestion":"from"}\n');
  expect((await nlmspell(["check"], { cwd: folder })).code).toBe(0);
});

test("a finding in an unsaved buffer can be ignored too", async () => {
  const editor = await startEditor({ uri: "untitled:Untitled-1", settings: NGRAM });
  await editor.open(TEXT);
  await editor.idle("ngram");
  await runAction(editor, "recieve", /Ignore/);
  await expect.poll(editor.flagged).toEqual(["seperate"]);
});

test("files that are made or changed outside the editor are picked up", async () => {
  const [folder, config] = [
    scratchFolder({ "nlmspell.toml": 'model = "ngram"', "docs/a.md": TEXT }),
    join(scratchFolder(), "a/b"),
  ];
  const editor = await startEditor({ uri: uriOf(folder, "docs/a.md"), env: { NLMSPELL_CONFIG_DIR: config } });
  const becomes = (words: string[]) => expect.poll(editor.flagged, { timeout: 20_000 }).toEqual(words);
  await editor.open(TEXT);
  await editor.idle("ngram");
  writeFileSync(join(folder, ".nlmspell-words.txt"), "recieve\n");
  await becomes(["seperate"]);
  mkdirSync(config, { recursive: true });
  writeFileSync(join(config, "words.txt"), "seperate\n");
  await becomes([]);
  writeFileSync(join(folder, "nlmspell.toml"), 'model = "unigram"\nbannedWords = ["mail"]\ncolour = 1');
  await becomes(["mail"]);
  await editor.idle("unigram");
  expect(editor.warnings).toEqual([expect.stringMatching(/nlmspell.toml: there is no setting "colour"/)]);
  writeFileSync(join(folder, "nlmspell.toml"), 'bannedWords = ["mail"]\nignorePaths = ["docs"]');
  await becomes([]);
});

test("code is checked in its comments and strings, and a file of no known kind not at all", async () => {
  for (const [name, languageId, expected] of [
    ["a.rs", "rust", ["recieve", "seperate"]],
    ["a.xml", "xml", []],
  ] as const) {
    const editor = await startEditor({ uri: uriOf(scratchFolder(), name), settings: NGRAM });
    await editor.open('// We recieve mail.\nconst A: &str = "They seperate it.";\n', languageId);
    await editor.idle("ngram");
    expect(editor.flagged()).toEqual(expected);
  }
});

test("a word list is still followed after its folder was removed and made again", async () => {
  const config = scratchFolder({ "words.txt": "recieve" });
  const editor = await startEditor({ settings: NGRAM, env: { NLMSPELL_CONFIG_DIR: config } });
  await editor.open(TEXT);
  for (const [word, flagged] of [
    ["recieve", "seperate"],
    ["seperate", "recieve"],
    ["recieve", "seperate"],
  ]) {
    rmSync(config, { recursive: true });
    mkdirSync(config);
    writeFileSync(join(config, "words.txt"), word);
    await expect.poll(editor.flagged, { timeout: 20_000 }).toEqual([flagged]);
  }
});

test("an ordinary word cannot be listed, and one that recurs in a selection is offered once", async () => {
  const editor = await startEditor({ settings: NGRAM, env: { NLMSPELL_CONFIG_DIR: scratchFolder() } });
  const add = (word: string) => editor.execute({ command: "nlmspell.addWord", arguments: [word, "user", null] });
  for (const word of ["their", "Their", "it’s"]) await expect(add(word)).rejects.toThrow("would hide every misuse");
  for (const word of ["colour", "well-frobbed", "frobnicate"]) await add(word);
  await editor.open("We recieve mail. Recieve it.");
  await editor.idle("ngram");
  const range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
  const actions = await editor.connection.sendRequest("textDocument/codeAction", {
    textDocument: { uri: editor.uri },
    range,
  });
  const count = (pattern: RegExp) => actions.filter(({ title }) => pattern.test(title)).length;
  expect([count(/project dictionary/), count(/^Ignore/)]).toEqual([1, 2]);
});
