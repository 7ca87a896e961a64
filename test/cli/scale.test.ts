import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { resultsFolder } from "../../api/engine/result-cache.ts";
import { regularProse } from "../support/corpus.ts";
import { crashingOn } from "../support/crash.ts";
import { CLI, nlmspell, scratchFolder } from "../support/process.ts";

const LETTER = "I received a long letter form my sister last week.";
const results = () =>
  readdirSync(resultsFolder(), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** An environment in which no model's process can start. */
function withoutModel() {
  const folder = scratchFolder({ "guard.cjs": 'if (process.argv[1].includes("model-process")) process.exit(9);' });
  return { NODE_OPTIONS: `--require ${join(folder, "guard.cjs")}` };
}

test("results are kept by window, for their owner alone, and a second run loads no model", async () => {
  const check = (text: string, flags: string[] = [], env = {}) =>
    nlmspell(["check", "--model", "smollm2-135m", ...flags], { cwd: scratchFolder({ "a.md": text }), env });
  await check(`Good news.\n\n${LETTER}`);
  expect(results().map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  expect(await check(`> ${LETTER}`, [], withoutModel())).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("1:28: 'form'"),
  });
  expect((await check(LETTER, ["--no-cache"], withoutModel())).code).toBe(2);
  expect((await check(LETTER, ["--channel", "flat"], withoutModel())).code).toBe(2);

  for (const path of results()) writeFileSync(path, '0123456789abcdef{"doubts":[]}');
  expect((await check(LETTER)).code).toBe(1);
});

test("the cache drops its oldest results when it is full", async () => {
  const old = Array.from({ length: 256 }, (_, index) => join(resultsFolder(), index.toString(16).padStart(2, "0")));
  for (const folder of old) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "old"), Buffer.alloc(800_000));
  }
  await nlmspell(["check", "--model", "unigram", "-"], { input: regularProse(500) });
  expect(results().filter((path) => path.endsWith("old")).length).toBeLessThan(250);
});

test("shards share out the files, each exactly once, and several processes find what one does", async () => {
  const cwd = scratchFolder(
    Object.fromEntries(
      Array.from({ length: 12 }, (_, index) => [`${index}.md`, `${regularProse(250, index)}\n\nWe recieve it.`]),
    ),
  );
  const files = async (...flags: string[]) =>
    JSON.parse(
      (await nlmspell(["check", "--model", "ngram", "--no-cache", "--format", "json", ...flags], { cwd })).stdout,
    ).files;
  const whole = await files();
  const shards = [await files("--shard", "1/3"), await files("--shard", "2/3"), await files("--shard", "3/3")];
  expect(whole).toHaveLength(12);
  expect(shards.flat().sort((a, b) => (a.path < b.path ? -1 : 1))).toEqual(whole);
  expect(Math.max(...shards.map(({ length }) => length))).toBeLessThan(12);
  expect((await nlmspell(["check", "--shard", "4/3"], { cwd })).code).toBe(2);
});

test("fix --lines answers each line before the next has come", async () => {
  const child = spawn(process.execPath, [CLI, "fix", "--lines", "--all"]);
  child.stdin.write(`${LETTER}\n`);
  expect(String(await once(child.stdout, "data"))).toBe(`${LETTER.replace("form", "from")}\n`);
  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
});

test("fix --lines keeps the order, the line endings and the encoding", async () => {
  const text = `\ufeff${"We recieve 😀 mail.\r\n\nTeh end.\r".repeat(3)}no ending`;
  const { bytes } = await nlmspell(["fix", "--lines", "--all", "--model", "ngram"], {
    input: Buffer.from(text, "utf16le"),
  });
  expect(bytes.toString("utf16le")).toBe(text.replaceAll("recieve", "receive").replaceAll("Teh", "The"));
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s stops fix --write between two files, with exit code %i", async (signal, code) => {
  const textOf = (index: number) => `We recieve it.\n\n${regularProse(1, index)}`;
  const cwd = scratchFolder(Object.fromEntries(Array.from({ length: 800 }, (_, i) => [`${1000 + i}.md`, textOf(i)])));
  const read = (index: number) => readFileSync(join(cwd, `${1000 + index}.md`), "utf8");
  const child = spawn(process.execPath, [CLI, "fix", "--write", "--all", "--model", "ngram", "--no-cache"], { cwd });
  await vi.waitUntil(() => read(0) !== textOf(0), { timeout: 90_000, interval: 5 });
  child.kill(signal);
  expect(await once(child, "close")).toEqual([code, null]);
  expect(read(799)).toBe(textOf(799));
  expect(read(0)).toContain("We receive it.");
});

test("a paragraph that crashes the model goes to the fallback, and the others do not", async () => {
  const cwd = scratchFolder({ "a.md": "We recieve poison.", "b.md": LETTER });
  const { stdout, stderr } = await nlmspell(["check", "--format", "json"], { cwd, env: crashingOn("poison") });
  expect(JSON.parse(stdout).files.map(({ findings }) => findings.map(({ text }) => text))).toEqual([
    ["recieve"],
    ["form"],
  ]);
  expect(stderr).toMatch(/^nlmspell: smollm2-135m failed on a paragraph: .*SIGSEGV.*\n$/);
});
