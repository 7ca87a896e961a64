import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver-protocol/node";
import { regularProse } from "../support/corpus.ts";
import { startEditor, until } from "../support/editor.ts";
import { unzipped } from "../support/office.ts";
import { nlmspell, ROOT, run, scratchFolder } from "../support/process.ts";

const NGRAM = { model: "ngram" };
const uriOf = (...parts: string[]) => pathToFileURL(join(...parts)).href;
const eventually = <T>(value: () => T) => expect.poll(value, { timeout: 30_000 });

/** An editor with a folder open, whose own document is a.md. */
async function startIn(files: Record<string, string>, options = {}) {
  const folder = scratchFolder(files);
  const editor = await startEditor({ uri: uriOf(folder, "a.md"), folders: [folder], settings: NGRAM, ...options });
  const run = (name: string, ...given: unknown[]) => editor.execute({ command: `nlmspell.${name}`, arguments: given });
  /** The messages of each file that has any. */
  const shown = () =>
    Object.fromEntries(
      [...editor.elsewhere, [editor.uri, editor.published.at(-1)?.diagnostics ?? []]]
        .filter(([, diagnostics]) => diagnostics.length > 0)
        .map(([uri, all]) => [
          relative(folder, fileURLToPath(uri)),
          all.map(({ message }) => /'([^']*)'[^']*$/.exec(message)?.[1]).join(),
        ]),
    );
  return { folder, editor, run, shown };
}

test("the workspace check reads the files that the command line reads, and an open one from its buffer", async () => {
  const {
    folder,
    editor,
    run: command,
    shown,
  } = await startIn({
    "a.md": "We recieve it.",
    "docs/b.md": "A seperate box.",
    "docs/clean.md": "All is well.",
    "src/c.py": "# We beleive it.",
    "build/d.md": "We recieve it.",
    "old/e.md": "We recieve it.",
    "f.xml": '"We recieve it."',
    ".gitignore": "build",
    "nlmspell.toml": 'ignorePaths = ["old"]',
  });
  await run("git", ["init", "--quiet"], { cwd: folder });
  expect(await command("checkWorkspace", uriOf(folder, "docs"))).toEqual({ files: 2, findings: 1 });
  expect(shown()).toEqual({ "docs/b.md": "separate" });

  await editor.open("It was wonderfull.");
  const { files } = JSON.parse(
    (await nlmspell(["check", "--model", "ngram", "--format", "json"], { cwd: folder })).stdout,
  );
  expect(await command("checkWorkspace")).toEqual({ files: files.length, findings: 3 });
  expect(shown()).toEqual({ "a.md": "wonderful", "docs/b.md": "separate", "src/c.py": "believe" });
  await editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri: editor.uri } });
  await eventually(() => shown()["a.md"]).toBe("receive");
});

test("the findings follow files that are changed, made, renamed, deleted or ignored, and words that are added", async () => {
  const { folder, run, shown } = await startIn({ "b.md": "We recieve it.", "docs/c.md": "A seperate box." });
  mkdirSync(join(folder, "empty/deep"), { recursive: true });
  await run("checkWorkspace");
  writeFileSync(join(folder, "b.md"), "We beleive it.");
  writeFileSync(join(folder, "empty/deep/d.md"), "We beleive it.");
  renameSync(join(folder, "docs"), join(folder, "notes"));
  await eventually(shown).toEqual({ "b.md": "believe", "empty/deep/d.md": "believe", "notes/c.md": "separate" });
  expect(await run("recurringWords")).toEqual([{ word: "beleive", uses: 2, uri: uriOf(folder, "b.md") }]);
  rmSync(join(folder, "b.md"));
  writeFileSync(join(folder, "nlmspell.toml"), 'ignorePaths = ["notes"]');
  await eventually(shown).toEqual({ "empty/deep/d.md": "believe" });
  await run("addWord", "beleive", "project", uriOf(folder, "b.md"));
  await eventually(shown).toEqual({});
});

test("the workspace check gives way to typing, shows progress, and stays stopped when it is cancelled", async () => {
  const files = Array.from({ length: 300 }, (_, index) => [
    `${index}.md`,
    `We recieve it.\n\n${regularProse(20, index)}`,
  ]);
  const { editor } = await startIn(Object.fromEntries(files));
  await editor.open("");
  const cancellation = new CancellationTokenSource();
  const checking = editor.connection.sendRequest(
    "workspace/executeCommand",
    { command: "nlmspell.checkWorkspace", arguments: [] },
    cancellation.token,
  );
  await until(() => editor.progress.some(({ message }) => /^[1-9]\d* of 300 files/.test(message)));
  await editor.type("A seperate box.");
  await until(() => editor.flagged().length > 0);
  const done = editor.elsewhere.size;
  await editor.type(" We beleive it.");
  await until(() => editor.flagged().length > 1);
  expect(editor.elsewhere.size).toBe(done);

  cancellation.cancel();
  await expect(checking).rejects.toMatchObject({ code: -32800 });
  await editor.save();
  await editor.idle("ngram");
  await editor.execute({ command: "nlmspell.checkDocument", arguments: [editor.uri] });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(editor.elsewhere.size).toBe(done);
});

test("the review of a workspace is one edit, in which sure fixes come ticked", async () => {
  const { folder, editor, run } = await startIn({ "a.md": "", "b.md": "We recieve it." });
  await editor.open("It is a seperate box.");
  await run("reviewWorkspace");
  const [{ documentChanges, changeAnnotations }] = editor.edits;
  const ticks = ({ edits }) =>
    edits.map((edit) => [edit.newText, !changeAnnotations[edit.annotationId].needsConfirmation]);
  expect(documentChanges.map((change) => [change.textDocument, ticks(change)])).toEqual([
    [
      { uri: editor.uri, version: 0 },
      [
        ["", false],
        ["separate", true],
      ],
    ],
    [{ uri: uriOf(folder, "b.md"), version: null }, [["receive", true]]],
  ]);
});

test("the review of a workspace leaves unticked what a walk holds back", async () => {
  const thick = "I did not recieve your letter. It went to the wrong adress, and I beleive that it is lost.";
  const { editor, run } = await startIn({
    "a.md": "",
    "b.md": "It is a seperate box.",
    "b.snap": "a seperate box",
    "c.md": "We recieve the mail at a new adress. They beleive it.",
  });
  await editor.open(thick);
  await run("reviewWorkspace");
  const ticks = editor.edits[0].documentChanges.map(({ edits }) =>
    edits.map(({ annotationId }) => annotationId).join(),
  );
  expect(ticks).toEqual(["other,other,other", "other", "other,other,other"]);
  expect(await run("correctDocument", editor.uri)).toEqual({ fixed: 3, left: 0 });
});

test("each document's status says whether it was checked, and why not", async () => {
  const settings = ({ languageId }) => ({ ...NGRAM, dialect: "uk", enable: languageId !== "latex" });
  const { folder, editor } = await startIn({ "nlmspell.toml": 'ignorePaths = ["old"]\ndialect = "us"' }, { settings });
  const german =
    "Das ist ein Satz, der nicht in englischer Sprache geschrieben wurde, und wir lesen ihn trotzdem gern.";
  const documents = [
    ["a.md", "markdown", "All is well.", "checked", "ngram"],
    ["old/b.md", "markdown", "We recieve it.", "ignored", "ignorePaths"],
    ["c.tex", "latex", "We recieve it.", "off", '"enable"'],
    ["d.ini", "ini", "a = b", "unknown-format", '"formats"'],
    ["e.md", "markdown", german, "other-language", "language"],
  ];
  for (const [name, languageId, text, state, reason] of documents) {
    const uri = uriOf(folder, name);
    await editor.connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId, version: 0, text },
    });
    await eventually(() => editor.documentStatuses.at(-1)).toMatchObject({
      uri,
      state,
      reason: expect.stringContaining(reason),
    });
  }
  expect(editor.documentStatuses[0]).toMatchObject({
    overridden: [{ key: "dialect", path: join(folder, "nlmspell.toml") }],
  });
  expect(await editor.execute({ command: "nlmspell.correctDocument", arguments: [uriOf(folder, "old/b.md")] })).toEqual(
    { fixed: 0, left: 0 },
  );
  expect(editor.notices).toEqual([expect.stringContaining("ignorePaths")]);

  await editor.open("We ");
  await editor.type("recieve");
  await eventually(() => editor.documentStatuses.at(-1)?.state).toBe("pending");
});

test("a broken settings file and a bad directive each get a diagnostic on their line", async () => {
  const { folder, editor } = await startIn({ "nlmspell.toml": 'dialect = "us"\nsensitivity = "loud"\n' });
  const faults = () => editor.elsewhere.get(uriOf(folder, "nlmspell.toml"));
  await editor.open("Fine.\n\n<!-- nlmspell: disabel -->\n");
  await eventually(faults).toMatchObject([{ range: { start: { line: 1 } }, severity: 1 }]);
  await eventually(() => editor.published.at(-1)?.diagnostics).toMatchObject([
    { range: { start: { line: 2 } }, code: "directive" },
  ]);
  expect(editor.documentStatuses.at(-1)?.problems).toMatchObject([{ line: 2 }]);
  writeFileSync(join(folder, "nlmspell.toml"), "");
  await eventually(faults).toEqual([]);
});

test("settings are asked for by folder and by language", async () => {
  const [first, second] = [scratchFolder(), scratchFolder()];
  const settings = ({ scopeUri, languageId }) => ({
    ...NGRAM,
    bannedWords: [scopeUri.startsWith(uriOf(second)) ? "two" : "one", ...(languageId === "plaintext" ? ["three"] : [])],
  });
  const editor = await startEditor({ uri: uriOf(second, "a.txt"), folders: [first, second], settings });
  writeFileSync(join(first, "b.md"), "It is one, two or three.");
  await editor.open("It is one, two or three.", "plaintext");
  await editor.execute({ command: "nlmspell.checkWorkspace", arguments: [] });
  await editor.idle("ngram");
  expect([editor.flagged(), editor.flagged(editor.elsewhere.get(uriOf(first, "b.md")))]).toEqual([
    ["two", "three"],
    ["one"],
  ]);
});

test("a notebook's cell has the project of its notebook, and an unnamed buffer that of the first folder", async () => {
  const folder = scratchFolder({ "sub/.nlmspell-words.txt": "recieve", ".nlmspell-words.txt": "seperate" });
  for (const [uri, flagged] of [
    [`vscode-notebook-cell:${folder}/sub/a.ipynb#W0sZmlsZQ%3D%3D`, "seperate"],
    ["file://", "recieve"],
  ]) {
    const editor = await startEditor({ uri, folders: [folder], settings: NGRAM });
    await editor.open("We recieve a seperate box.");
    await editor.idle("ngram");
    expect(editor.flagged()).toEqual([flagged]);
  }
});

test("a name is renamed at every use in its file, in a preview, unless another file has it", async () => {
  const { folder, editor } = await startIn({ "nlmspell.toml": "", "a.md": "" });
  await editor.open("def count(recieved_items):\n    return len(recieved_items)\n", "python");
  await editor.idle("ngram");
  const [action] = await editor.actionsAt("recieved");
  expect([action.title, action.edit]).toEqual(["Rename 'recieved_items' to 'received_items'", undefined]);
  await editor.execute(action.command);
  expect(editor.edits[0].documentChanges[0].edits.map(({ newText }) => newText)).toEqual([
    "",
    "received_items",
    "received_items",
  ]);
  writeFileSync(join(folder, "b.py"), "count(recieved_items=[])");
  await expect(editor.execute(action.command)).rejects.toThrow("b.py has it too");
});

test("a typo in a file's name, and one in an archive, are shown at the top of the file", async () => {
  const archive = readFileSync(join(ROOT, "test/fixtures/manuscripts/text-box.docx"));
  const { editor, run } = await startIn({ "instalation.md": "Fine.", "b.docx": archive });
  await run("checkWorkspace");
  expect([...editor.elsewhere.values()].flat()).toMatchObject([
    { range: { end: { line: 0, character: 0 } }, message: expect.stringContaining("an obvious mistkae in it") },
    { range: { end: { line: 0, character: 0 } }, message: expect.stringContaining("in the file's name") },
  ]);
});

test("a manuscript gets a copy with tracked changes, once", async () => {
  const archive = readFileSync(join(ROOT, "test/fixtures/manuscripts/text-box.docx"));
  const { folder, run } = await startIn({ "a.docx": archive });
  await run("trackChanges", uriOf(folder, "a.docx"));
  expect(unzipped(readFileSync(join(folder, "a.checked.docx")))["word/document.xml"]).toContain(">mistkae</w:delText>");
  await expect(run("trackChanges", uriOf(folder, "a.docx"))).rejects.toThrow(/exists already; remove that$/);
});

test("a warning names a file without its folders and gives no flag, and a folder's fault is told once", async () => {
  const { folder, editor, run } = await startIn({
    "docs/b.md": Buffer.from([0x61, 0xff]),
    "images/a.png": "",
    "c/c.md": "Fine.",
  });
  for (const name of ["docs", "images", "c"]) await run("checkWorkspace", uriOf(folder, name));
  expect(editor.warnings.map((warning) => warning.split("\n")[1])).toEqual([
    "b.md: is not valid UTF-8; save it as UTF-8",
    expect.stringMatching(/^images: holds no file of a known format/),
  ]);
});

test.each([
  ["<!-- nlmspell: off -->\n\nWe recieve it.", {}, "ignored", "A directive"],
  [
    "All is well.\n\n<!-- nlmspell: off -->\n\nWe recieve it.\n",
    {},
    "partial",
    "A directive on line 3 leaves out 1 line",
  ],
  [
    "Fine. <!-- cspell:disable -->\nWe recieve it.\n<!-- cspell:enable -->\n\nFine.",
    {},
    "partial",
    "A directive on line 1",
  ],
  ["All is well.\n\nBEGIN\nWe recieve it.\nEND", { ignorePatterns: ["(?s)BEGIN.*END"] }, "partial", "A pattern"],
  [
    `${"All is well, and the roof is sound.\n\n".repeat(9)}Die Datei wird im aktuellen Verzeichnis gespeichert.`,
    {},
    "other-language",
    "Line 19: The text of 1 paragraph seems to be in another language, German",
  ],
  [
    "Det här är en mening på svenska, och vi läser den gärna i dag.",
    { locales: ["sv", "en"] },
    "other-language",
    "apt install hunspell-sv",
  ],
])("the status of %j says what to change", async (text, settings, state, reason) => {
  const { editor } = await startIn({}, { settings: { ...NGRAM, ...settings } });
  await editor.open(text);
  await eventually(() => editor.documentStatuses.at(-1)).toMatchObject({
    state,
    reason: expect.stringContaining(reason),
  });
  await editor.correctDocument();
  expect(editor.notices).toEqual([expect.stringContaining(reason)]);
});

test("a line that is ignored on purpose leaves a document checked, and a typo in its name is not called clean", async () => {
  const folder = scratchFolder();
  const editor = await startEditor({ uri: uriOf(folder, "instalation.md"), folders: [folder], settings: NGRAM });
  await editor.open("All is well.\n\n<!-- nlmspell: ignore-next-line -->\nWe recieve it.\n");
  expect(await editor.correctDocument()).toEqual({ fixed: 0, left: 1 });
  await eventually(() => editor.documentStatuses.at(-1)).toMatchObject({
    state: "checked",
    nameFinding: expect.stringContaining("'installation'"),
  });
});

test("the workspace check finds the names that the command finds, and a notebook's findings go with its file", async () => {
  const cells = [{ cell_type: "markdown", metadata: {}, source: ["We recieve it."] }];
  const { folder, editor, run } = await startIn({
    "instalation.ipynb": JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }),
    "tutorail/a.md": "Fine.",
    "tutorail/b.md": "Fine.",
    "mesage.png": "",
    "fine.png": "",
  });
  const cell = `vscode-notebook-cell:${folder}/instalation.ipynb#W0sZmlsZQ%3D%3D`;
  for (const [uri, text] of [
    [cell, "We recieve it."],
    [uriOf(folder, "tutorail/a.md"), "Fine."],
  ])
    await editor.connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "markdown", version: 0, text },
    });
  const shown = () =>
    [...editor.elsewhere.values()].flatMap((all) => all.map(({ message }) => message.split("'")[1])).sort();
  expect(await run("checkWorkspace")).toMatchObject({ files: 4, findings: 4 });
  await eventually(shown).toEqual(["instalation", "mesage", "recieve", "tutorail"]);
  for (const name of ["instalation.ipynb", "mesage.png"]) rmSync(join(folder, name));
  await eventually(shown).toEqual(["tutorail"]);
});

test("a word that is offered for a list is taken, though the dictionary has it", async () => {
  const { editor } = await startIn({});
  await editor.open("We all speak english here.");
  await editor.idle("ngram");
  const actions = await editor.actionsAt("english");
  await editor.execute(actions.find(({ title }) => title.includes("project dictionary")).command);
  await eventually(editor.flagged).toEqual([]);
});

test("an open notebook is read from its cells, and an identifier is never part of a review", async () => {
  const cells = [{ cell_type: "markdown", metadata: {}, source: ["We recieve it."] }];
  const notebook = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 });
  const { folder, editor, run } = await startIn({ "a.ipynb": notebook, "b.py": "def recieve_mail():\n    pass\n" });
  const [file, uri] = [uriOf(folder, "a.ipynb"), `vscode-notebook-cell:${folder}/a.ipynb#W0sZmlsZQ%3D%3D`];
  expect(await run("checkWorkspace")).toEqual({ files: 2, findings: 2, notebooks: [file] });
  const textDocument = { uri, languageId: "markdown", version: 0, text: "A seperate box." };
  await editor.connection.sendNotification("textDocument/didOpen", { textDocument });
  await run("reviewWorkspace");
  expect(editor.edits[0].documentChanges.map((change) => change.textDocument.uri)).toEqual([uri]);
  expect(editor.elsewhere.get(file)).toEqual([]);
  await editor.connection.sendNotification("textDocument/didClose", { textDocument });
  await eventually(() => [file, uri].map((one) => editor.elsewhere.get(one).length)).toEqual([1, 0]);
});
