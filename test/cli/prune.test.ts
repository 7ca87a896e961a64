import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, nlmspell, run, scratchFolder } from "../support/process.ts";

const entry = (path: string, word: string) => JSON.stringify({ path, before: "in a", word, after: "box vantreska" });
const FILES = {
  "nlmspell.toml": 'model = "ngram"',
  "docs/a.md": "We recieve mail. It is in a seperate box. Vantreska agreed. We definately know.",
  "b.py": "lastMesage = 1\n",
  ".nlmspell-words.txt": "# Ours\r\nrecieve\r\nVantreska # a name\r\nlastMesage\r\nwibbet\r\n",
  "cspell.json": '{ "words": ["definately", "frobnix"] }',
  ".nlmspell-ignore.jsonl": `${entry("docs/a.md", "seperate")}\n${entry("gone.md", "wierd")}\n`,
};

test("prune lists what no file of the project needs, and --write removes it from our files alone", async () => {
  const cwd = await commitAll(scratchFolder(FILES));
  const textOf = (name: string) => readFileSync(join(cwd, name), "utf8");
  const { code, stdout, stderr } = await nlmspell(["prune"], { cwd: join(cwd, "docs") });
  expect([code, stdout.trim().split("\n").sort()]).toEqual([
    0,
    ["Vantreska", "frobnix", "wibbet", entry("gone.md", "wierd")],
  ]);
  expect(stderr).toContain("cspell.json has 1 entry unused by nlmspell alone");
  expect(textOf(".nlmspell-words.txt")).toBe(FILES[".nlmspell-words.txt"]);
  await nlmspell(["prune", "--write"], { cwd });
  expect([".nlmspell-words.txt", "cspell.json", ".nlmspell-ignore.jsonl"].map(textOf)).toEqual([
    "# Ours\r\nrecieve\r\nlastMesage\r\n",
    FILES["cspell.json"],
    `${entry("docs/a.md", "seperate")}\n`,
  ]);
  expect((await nlmspell(["check"], { cwd })).code).toBe(0);
});

test("a review dismisses a finding everywhere, and the entry stays for as long as its word does", async () => {
  const cwd = scratchFolder({
    "nlmspell.toml": 'model = "ngram"\nbannedWords = ["utilise -> use"]',
    "a.md": "We utilise the box.\n\nUtilise the other one too.",
    "b.md": "They utilise it. We recieve mail.",
  });
  const entries = () => readFileSync(join(cwd, ".nlmspell-ignore.jsonl"), "utf8");
  const dismissal = '{"word":"utilise","suggestion":"use"}\n';
  const { stdout } = await nlmspell(["fix", "--interactive"], { cwd, input: "d\nu\nd\ny\n" });
  expect([stdout.match(/\d of 4/g), entries()]).toEqual([["1 of 4", "4 of 4", "1 of 4", "4 of 4"], dismissal]);
  expect((await nlmspell(["check"], { cwd })).code).toBe(0);
  for (const command of ["check --update-baseline", "prune --write"]) await nlmspell(command.split(" "), { cwd });
  expect(entries()).toBe(dismissal);
  for (const name of ["a.md", "b.md"]) writeFileSync(join(cwd, name), "We use it.");
  await nlmspell(["prune", "--write"], { cwd });
  expect(entries()).toBe("");
});

test("nothing is removed while a file cannot be checked", async () => {
  const cwd = await commitAll(scratchFolder({ ...FILES, "c.md": Buffer.from([0x61, 0xff, 0x61]) }));
  expect(await nlmspell(["prune", "--write"], { cwd })).toMatchObject({ code: 2, stdout: "" });
  expect(readFileSync(join(cwd, ".nlmspell-words.txt"), "utf8")).toBe(FILES[".nlmspell-words.txt"]);
});

const SENTENCE = "We recieve it in a seperate box. Vantreska agreed.";
const listsFor = (path: string) => ({
  "nlmspell.toml": 'model = "ngram"',
  "clean.md": "All is well.",
  ".nlmspell-words.txt": "recieve\nwibbet\n",
  ".nlmspell-ignore.jsonl": `${entry(path, "seperate")}\n${entry("clean.md", "wierd")}\n`,
});
const listsIn = (cwd: string) =>
  [".nlmspell-words.txt", ".nlmspell-ignore.jsonl"].map((name) => readFileSync(join(cwd, name), "utf8"));

test.each([
  ["a.kt", `val a = """open\n// ${SENTENCE}`, {}, []],
  ["fixtures/a.md", SENTENCE, {}, []],
  ["inner/a.md", SENTENCE, { "inner/.git/HEAD": "" }, []],
  ["site/a.md", SENTENCE, { ".gitignore": "site" }, []],
  ["a.xyz", SENTENCE, {}, []],
  ["a.md", `Fine.\n\n<!-- nlmspell: off -->\n\n${SENTENCE}`, {}, []],
  ["a.md", SENTENCE, {}, ["--check", "comment"]],
  ["a.md", SENTENCE, {}, ["--ignore-paths", "a.md"]],
])("prune keeps what %s needs though it is not read: %j %j %j", async (path, text, others, flags) => {
  const cwd = await commitAll(scratchFolder({ ...listsFor(path), [path]: text, ...others }));
  await nlmspell(["prune", "--write", ...flags], { cwd });
  expect(listsIn(cwd)).toEqual(["recieve\n", `${entry(path, "seperate")}\n`]);
});

test("prune keeps what a better model needs, also in a renamed file, and a list that cspell shares", async () => {
  const form = JSON.stringify({ path: "old.md", before: "a letter", word: "form", after: "my sister" });
  const files = {
    "a.md": "I got a *letter* form my sister. It is better then that.",
    "nlmspell.toml": 'wordLists = ["shared.txt"]',
    "cspell.json": '{ "dictionaries": ["a"], "dictionaryDefinitions": [{ "name": "a", "path": "shared.txt" }] }',
    "shared.txt": "wibbet\n",
    ".nlmspell-words.txt": "then\n",
    ".nlmspell-ignore.jsonl": `${form}\n`,
  };
  const cwd = await commitAll(scratchFolder(files));
  expect((await nlmspell(["prune", "--write", "--model", "unigram"], { cwd })).code).toBe(0);
  expect((await run("git", ["status", "--short"], { cwd })).stdout).toBe("");
});

test("prune removes nothing in a sparse checkout", async () => {
  const cwd = await commitAll(scratchFolder({ ...listsFor("docs/a.md"), "docs/a.md": SENTENCE }));
  await run("git", ["sparse-checkout", "set", "src"], { cwd });
  const before = listsIn(cwd);
  expect((await nlmspell(["prune", "--write"], { cwd })).stderr).toContain("not checked out");
  expect(listsIn(cwd)).toEqual(before);
});

test("--update-baseline keeps the entries of what it does not read, and drops those that were mended", async () => {
  const files = {
    "instalation.md": `We [recieve](${"long/".repeat(40)}) the mail.\n\nIt is wierd here.\n`,
    "a.py": 'lastMesage = "It is in a seperate box."\n# We beleive it.\n',
    "b.kt": "val a = 1\n// We definately know.\n",
  };
  const cwd = scratchFolder({ "nlmspell.toml": 'model = "ngram"', ".nlmspell-words.txt": "", ...files });
  await nlmspell(["check", "--update-baseline"], { cwd });
  const before = listsIn(cwd)[1];
  expect(before.trim().split("\n")).toHaveLength(7);
  writeFileSync(join(cwd, "instalation.md"), files["instalation.md"].replace("wierd", "weird"));
  writeFileSync(join(cwd, "b.kt"), files["b.kt"].replace("1", '"""'));
  for (const kinds of ["comment", "prose"]) await nlmspell(["check", "--update-baseline", "--check", kinds], { cwd });
  expect(listsIn(cwd)[1]).toBe(before.replace(/.*wierd.*\n/, ""));
});
