// The built program in Node for Windows, under Wine. Run it as `.ci/with-wine npm run test:windows`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, ROOT, run, scratchFolder } from "../support/process.ts";

const { WINDOWS_NODE, WINEPREFIX, NLMSPELL_CACHE_DIR } = process.env;
if (!WINDOWS_NODE || !WINEPREFIX) throw new Error("run these tests through .ci/with-wine");
const DRIVE_C = join(WINEPREFIX, "drive_c");

const LETTER = "my docs/a letter.md";
const TYPED =
  "# Café\r\n\r\nI received a long letter form my sister last week.\r\nYou will recieve a wearhouse key.\r\n";
const IGNORED = "They seperate the old papers.\r\n";

function windowsPath(path: string) {
  return (path.startsWith(DRIVE_C) ? `C:${path.slice(DRIVE_C.length)}` : `Z:${path}`).replaceAll("/", "\\");
}

/** A project on drive C, while the program is on drive Z. Its word list accepts "wearhouse". */
function project(files = {}) {
  const folder = mkdtempSync(join(DRIVE_C, "My Notes "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const settings = { "nlmspell.toml": 'ignorePaths = ["my docs/old/"]\r\n', ".nlmspell-words.txt": "wearhouse\r\n" };
  cpSync(scratchFolder({ ...settings, [LETTER]: TYPED, "my docs/old/b.md": IGNORED, ...files }), folder, {
    recursive: true,
  });
  return folder;
}

/** Its standard streams are files, since Windows Node cannot use a Unix pipe. */
async function windowsNode(script: string, args: string[], cwd: string) {
  const streams = scratchFolder({ in: "", out: "", error: "" });
  const stdio = ["in", "out", "error"].map((name) => openSync(join(streams, name), "r+"));
  const env = {
    ...process.env,
    LANG: "C.UTF-8",
    HF_HUB_OFFLINE: "1",
    NLMSPELL_CACHE_DIR: windowsPath(NLMSPELL_CACHE_DIR as string),
    NLMSPELL_CONFIG_DIR: undefined,
  };
  const child = spawn("wine", [WINDOWS_NODE as string, windowsPath(script), ...args], { cwd, env, stdio });
  onTestFinished(() => void child.kill());
  const [code] = await once(child, "exit");
  for (const file of stdio) closeSync(file);
  const [stdout, stderr] = ["out", "error"].map((name) => readFileSync(join(streams, name), "utf8"));
  return { code, stdout, stderr };
}

test("check runs the neural model on a folder that is named with its drive, and obeys the project's files", async () => {
  const cwd = project();
  const { code, stdout, stderr } = await windowsNode(CLI, ["check", "--no-cache", windowsPath(cwd)], cwd);
  expect(stderr).toContain("checked with smollm2-135m");
  const path = windowsPath(join(cwd, LETTER));
  expect(stdout.match(/^\S.*?:\d+:\d+/gm)).toEqual([`${path}:3:26`, `${path}:4:10`]);
  expect(code).toBe(1);
});

test("another language is checked with a dictionary in node_modules", async () => {
  const dictionary = [".aff", ".dic"].map((ending) => [
    `node_modules/dictionary-de/index${ending}`,
    readFileSync(join(ROOT, `node_modules/dictionary-de/index${ending}`)),
  ]);
  const cwd = project({ ...Object.fromEntries(dictionary), "a.md": "Die Datei liegt im aktuellen Verzeichins.\r\n" });
  const { code, stdout } = await windowsNode(CLI, ["check", "--locale", "de", "a.md"], cwd);
  expect([code, stdout]).toEqual([1, expect.stringContaining("Verzeichnis")]);
});

test("fix --write changes only the typo, and keeps CRLF", async () => {
  const cwd = project();
  const args = ["fix", "--write", "--model", "ngram", windowsPath(join(cwd, LETTER))];
  expect(await windowsNode(CLI, args, cwd)).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, LETTER), "utf8").replace("letter from", "letter form")).toBe(
    TYPED.replace("recieve", "receive"),
  );
});

test("the diff of files that a glob names applies with git from the repository's root", async () => {
  const cwd = project({ "my docs/marked.md": "\ufeffWe recieve mail.\r\n" });
  expect(await run("git", ["init"], { cwd })).toMatchObject({ code: 0 });
  const { stdout, stderr } = await windowsNode(CLI, ["fix", "--model", "ngram", "**/*.md"], join(cwd, "my docs"));
  expect(stdout, stderr).toContain(`+++ b/${LETTER}`);
  expect(await run("git", ["apply"], { cwd, input: stdout })).toMatchObject({ code: 0 });
  const read = (path: string) => readFileSync(join(cwd, path), "utf8");
  expect(read(LETTER)).toContain("\r\nYou will receive a wearhouse key.\r\n");
  expect([read("my docs/marked.md"), read("my docs/old/b.md")]).toEqual(["\ufeffWe receive mail.\r\n", IGNORED]);
});

test("the server checks a document over stdio, offers its fix, and ends when it is told to", async () => {
  const editor = join(import.meta.dirname, "editor.cjs");
  const { stdout, stderr } = await windowsNode(editor, [windowsPath(CLI), LETTER], project());
  expect(stdout, stderr).not.toBe("");
  const { uri, status, diagnostics, action, code } = JSON.parse(stdout);
  expect(uri).toMatch(/^file:\/\/\/c%3A\/My%20Notes%20/);
  expect([status.model, status.problem, code]).toEqual(["smollm2-135m", undefined, 0]);
  expect(diagnostics.map(({ range }) => range.start)).toEqual([
    { line: 2, character: 25 },
    { line: 3, character: 9 },
  ]);
  expect(action.edit.changes[uri]).toEqual([{ range: diagnostics[0].range, newText: "from" }]);
});
