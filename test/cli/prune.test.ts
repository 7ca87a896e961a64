import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, nlmspell, scratchFolder } from "../support/process.ts";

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
  const { code, stdout } = await nlmspell(["prune"], { cwd: join(cwd, "docs") });
  expect([code, stdout.trim().split("\n").sort()]).toEqual([
    0,
    ["Vantreska", "frobnix", "wibbet", entry("gone.md", "wierd")],
  ]);
  expect(textOf(".nlmspell-words.txt")).toBe(FILES[".nlmspell-words.txt"]);
  await nlmspell(["prune", "--write"], { cwd });
  expect([".nlmspell-words.txt", "cspell.json", ".nlmspell-ignore.jsonl"].map(textOf)).toEqual([
    "# Ours\r\nrecieve\r\nlastMesage\r\n",
    FILES["cspell.json"],
    `${entry("docs/a.md", "seperate")}\n`,
  ]);
  expect((await nlmspell(["check"], { cwd })).code).toBe(0);
});

test("nothing is removed while a file cannot be checked", async () => {
  const cwd = await commitAll(scratchFolder({ ...FILES, "c.md": Buffer.from([0x61, 0xff, 0x61]) }));
  expect(await nlmspell(["prune", "--write"], { cwd })).toMatchObject({ code: 2, stdout: "" });
  expect(readFileSync(join(cwd, ".nlmspell-words.txt"), "utf8")).toBe(FILES[".nlmspell-words.txt"]);
});
