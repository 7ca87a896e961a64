// What takes a Unix shell or a terminal to set up.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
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

test.each(["C-c", "C-d"])(
  "in a terminal, fix --interactive takes keys, a typed word and undo, and saves on %s",
  async (end) => {
    const cwd = scratchFolder({
      "a.md": "We recieve the mail. It is in a seperate box.\n",
      "b.md": "They recieve it too. Then you recieve one. It is wierd.\n",
    });
    const tmux = (...args: string[]) => run("tmux", ["-S", join(scratch, "tmux"), ...args], { cwd });
    const scratch = scratchFolder();
    const screen = async () => (await tmux("capture-pane", "-p")).stdout.trimEnd();
    await tmux(
      "new-session",
      "-d",
      "-x",
      "120",
      "-y",
      "60",
      `env -u FORCE_COLOR NO_COLOR=1 ${process.execPath} ${CLI} fix --interactive --model ngram; sleep 60`,
    );
    onTestFinished(async () => void (await tmux("kill-server")));
    for (const [asked, ...keys] of [
      [/1 of 5.*\n {2}We \[recieve\] the mail\.\n.*\n.*quit$/, "n"],
      [/2 of 5.*\n.*\n.*\n.*quit$/, "u"],
      [/→ u\n\n1 of 5.*\n.*\n.*\n.*the same for all 3.*quit$/, "r"],
      [/→ r\n\n2 of 5.*\n.*\n.*\n.*quit$/, "e"],
      [/Replace with: separate/, "C-u", "different", "Enter"],
      [/5 of 5.*\n.*\n.*\n.*quit$/, end],
      [/4 fixes made, 1 finding left/],
    ]) {
      await expect.poll(screen, { timeout: 30_000 }).toMatch(asked as RegExp);
      await tmux("send-keys", ...(keys as string[]));
    }
    expect([textIn(cwd, "a.md"), textIn(cwd, "b.md")]).toEqual([
      "We receive the mail. It is in a different box.\n",
      "They receive it too. Then you receive one. It is wierd.\n",
    ]);
  },
);
