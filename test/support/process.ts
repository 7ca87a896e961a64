import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = join(import.meta.dirname, "../..");
export const CLI = join(ROOT, manifest.bin.nlmspell);

/** A folder with these files, which is removed after the test. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}, atEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "nlmspell-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** An environment in which the neural model cannot be had. */
export function offline() {
  return { NLMSPELL_CACHE_DIR: scratchFolder(), HF_HUB_OFFLINE: "1" };
}

interface RunOptions {
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
}

export async function run(program: string, args: string[], { cwd = ROOT, input, env }: RunOptions = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  // A program may stop reading before the end.
  child.stdin.on("error", () => {}).end(input);
  const exit = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const [bytes, stderr, code] = await Promise.all([buffer(child.stdout), text(child.stderr), exit]);
  return { code, bytes, stdout: bytes.toString(), stderr };
}

/** Linux may lack `ps`, and other systems lack /proc. */
function processes() {
  const stat = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\)/s, "");
    } catch {
      return "";
    }
  };
  const lines =
    process.platform === "linux"
      ? readdirSync("/proc").map(stat)
      : spawnSync("ps", ["-Ao", "pid=,stat=,ppid="], { encoding: "utf8" }).stdout.split("\n");
  // One that has ended may wait a while for its parent to notice.
  return lines.map((line) => line.trim().split(/ +/)).filter(([, state]) => state && !state.startsWith("Z"));
}

export function childrenOf(pid: number | undefined) {
  return processes().flatMap(([child, , parent]) => (Number(parent) === pid ? Number(child) : []));
}

export function isRunning(pid: number) {
  return processes().some(([other]) => Number(other) === pid);
}

/** Makes a folder a repository, with one commit of all that it holds. */
export async function commitAll(cwd: string) {
  const author = ["-c", "user.name=a", "-c", "user.email=a@example.org"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "files"]]) await run("git", args, { cwd });
  return cwd;
}

export function nlmspell(args: string[], options?: RunOptions) {
  return run(process.execPath, [CLI, ...args], options);
}
