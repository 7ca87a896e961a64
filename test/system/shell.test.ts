// What takes a Unix shell or a terminal to set up.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLI, ROOT, run, scratchFolder } from "../support/process.ts";

const TYPO = "We recieve it.\n";
const FIX = ["fix", "--write", "--all", "--model", "ngram", "--no-cache"];
const textIn = (...path: string[]) => readFileSync(join(...path), "utf8");
/** Past 1,024 bytes, a write is cut short as on a full disk. */
const withFullDisk = (args: string[], cwd: string) =>
  run("bash", ["-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "-", process.execPath, ...args], { cwd });

test("on a full disk, a file stays whole", async () => {
  const text = `${TYPO}\n${"All is well.\n".repeat(200)}`;
  const cwd = scratchFolder({ "a.md": text });
  expect(await withFullDisk([CLI, ...FIX], cwd)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a.md: file too large"),
  });
  expect([readdirSync(cwd), textIn(cwd, "a.md")]).toEqual([["a.md"], text]);
});

test("on a full disk, a list gets no half entry", async () => {
  const list = `${"#".repeat(1015)}\n`;
  const cwd = scratchFolder({ "a.md": TYPO, ".nlmspell-ignore.jsonl": list });
  const { stderr } = await withFullDisk([CLI, "check", "--update-baseline", "--model", "ngram", "--no-cache"], cwd);
  expect([stderr, textIn(cwd, ".nlmspell-ignore.jsonl")]).toEqual([expect.stringContaining("no room"), list]);
});

test.each([
  "check",
  "check --format json",
  "check --format sarif",
  "check --format github",
  "fix --all",
  `normalize --model ${ROOT}/test/fixtures/models-1/norma a.md`,
])("%s shows no control character raw on a terminal", async (command) => {
  const cwd = scratchFolder({
    "a.md": "We recieve \x1b]0;x\x07 it \x9b2J.\n",
    "b\x1b]0;\x9b.md": TYPO,
    "nlmspell.toml": 'model = "ngram"',
  });
  const { stdout } = await run("script", ["-qec", `${process.execPath} ${CLI} ${command}`, "/dev/null"], { cwd });
  expect(stdout).toContain("recieve");
  expect(["\x1b]", "\x07", "\x9b"].filter((code) => stdout.includes(code))).toEqual([]);
});

test("endless stdin is refused at the limit", async () => {
  expect(await run("sh", ["-c", 'yes | "$@"', "-", process.execPath, CLI, "check", "-"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("over the limit"),
  });
});

test("the GitHub Action's command takes its inputs as they are", async () => {
  const cwd = scratchFolder({ "my docs/a.md": TYPO, "b.md": TYPO, "c.md": TYPO });
  const script = parse(readFileSync(join(ROOT, "action.yml"), "utf8")).runs.steps.find(({ env }) => env?.PATHS).run;
  const env = { GITHUB_ACTION_PATH: ROOT, PATHS: "my docs/*.md\nb.md\n", SINCE: "", MODEL: "ngram", FAIL_ON: "any" };
  const { code, stdout } = await run("bash", ["-eo", "pipefail", "-c", script], { cwd, env });
  expect([code, stdout.match(/file=[^,]*/g)]).toEqual([1, ["file=my docs/a.md", "file=b.md"]]);
});
