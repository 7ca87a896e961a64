import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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
  child.stdin.end(input);
  const exit = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const [bytes, stderr, code] = await Promise.all([buffer(child.stdout), text(child.stderr), exit]);
  return { code, bytes, stdout: bytes.toString(), stderr };
}

export function childrenOf(pid: number | undefined) {
  return (spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? []).map(Number);
}

/** One that has ended may wait a while for its parent to notice. */
export function isRunning(pid: number) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
}

export function nlmspell(args: string[], options?: RunOptions) {
  return run(process.execPath, [CLI, ...args], options);
}
