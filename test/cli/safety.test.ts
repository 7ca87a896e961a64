import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addWord } from "../../api/project/word-list.ts";
import { seededRandom } from "../../research/evaluation/random.ts";
import { until } from "../support/editor.ts";
import { CLI, childrenOf, nlmspell, scratchFolder } from "../support/process.ts";

const TYPO = "We recieve it.\n";
const FIX = ["fix", "--write", "--all", "--model", "ngram", "--no-cache"];
const textIn = (...path: string[]) => readFileSync(join(...path), "utf8");
test("a kill just before the file is replaced leaves it whole, and a fix keeps its mode", async () => {
  const cwd = scratchFolder({ "a.md": TYPO });
  const preload = join(
    scratchFolder({ "kill.cjs": 'require("fs").renameSync = () => process.kill(process.pid, "SIGKILL");' }),
    "kill.cjs",
  );
  chmodSync(join(cwd, "a.md"), 0o766);
  expect((await nlmspell(FIX, { cwd, env: { NODE_OPTIONS: `--require ${preload}` } })).code).toBeNull();
  expect(textIn(cwd, "a.md")).toBe(TYPO);
  await nlmspell(FIX, { cwd });
  expect([textIn(cwd, "a.md"), statSync(join(cwd, "a.md")).mode & 0o777]).toEqual(["We receive it.\n", 0o766]);
});

test("a file that changes while it is checked is left alone", async () => {
  const cwd = scratchFolder({ "a.md": TYPO });
  const child = spawn(process.execPath, [CLI, "fix", "--write", "--all"], { cwd });
  await until(() => childrenOf(child.pid).length > 0);
  writeFileSync(join(cwd, "a.md"), "Newer text.");
  expect([await once(child, "close"), textIn(cwd, "a.md")]).toEqual([[2, null], "Newer text."]);
});

test.each(["a.md", ".nlmspell-ignore.jsonl", ".nlmspell-words.txt"])(
  "nothing is written through a link %s that leaves the repository",
  async (name) => {
    const content = name === "a.md" ? TYPO : "# mine\n";
    const outside = scratchFolder({ target: content });
    const cwd = scratchFolder({ "b.md": TYPO });
    mkdirSync(join(cwd, ".git"));
    symlinkSync(join(outside, "target"), join(cwd, name));
    if (name === ".nlmspell-words.txt")
      expect(() => addWord(join(cwd, name), "word")).toThrow("leads out of the project");
    else
      expect(
        (await nlmspell(name === "a.md" ? FIX : ["check", "--update-baseline", "--model", "ngram"], { cwd })).stderr,
      ).toContain("leads out of the project");
    expect(textIn(outside, "target")).toBe(content);
  },
);

test("a project's link to a device is refused, not read", async () => {
  const cwd = scratchFolder({ "a.md": TYPO });
  symlinkSync("/dev/zero", join(cwd, ".nlmspell-words.txt"));
  expect(await nlmspell(["check", "--model", "ngram"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("leads out of the project"),
  });
});

const random = seededRandom(1);
const NOISE = Buffer.from(Array.from({ length: 1_000_000 }, () => 256 * random()));

test.each([
  ["a line of 5 MB", `${"Trains leave. ".repeat(360_000)}${TYPO}`, "'recieve' should be"],
  ["a word of 100,000 letters", `The ${"a".repeat(100_000)} end.`, "1:5: This word has more than 40 letters"],
  ["10,000 nested quotes", "> ".repeat(10_000) + TYPO, "'recieve': did you mean"],
  ["10,000 nested emphases", `${"*a **a ".repeat(5000)}b${" a** a*".repeat(5000)}`, "nested too deeply"],
  ["base64", `${NOISE.toString("base64")}\n\n${TYPO}`, "1 finding in"],
  ["random bytes", NOISE, "it is binary"],
])("in 600 MB of heap, %s is checked or visibly refused", async (_, content, message) => {
  const { stdout, stderr } = await nlmspell(["check", "--model", "ngram", "a.md"], {
    cwd: scratchFolder({ "a.md": content }),
    env: { NODE_OPTIONS: "--max-old-space-size=600" },
  });
  expect(stdout + stderr).toContain(message);
});

test("a file over the limit is refused unread", async () => {
  const cwd = scratchFolder({ "a.md": "" });
  truncateSync(join(cwd, "a.md"), 3e9);
  expect(await nlmspell(["check"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("over the limit of 30 MB"),
  });
});
