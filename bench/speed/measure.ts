import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resultsFolder } from "../../api/engine/result-cache.ts";
import { builtPath } from "../../models/storage/paths.ts";

export const CLI = builtPath("lib/cli.cjs");
const scratch = mkdtempSync(join(tmpdir(), "nlmspell-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these texts as Markdown files. */
export function folderOf(texts: readonly string[]): string {
  const folder = mkdtempSync(join(scratch, "texts-"));
  mkdirSync(join(folder, ".git"));
  for (const [index, text] of texts.entries()) writeFileSync(join(folder, `${index}.md`), text);
  return folder;
}

export function forgetResults(): void {
  rmSync(resultsFolder(), { recursive: true, force: true });
}

/** Of a whole process. Exit code 1 means findings. */
export function secondsOf(args: readonly string[], cwd: string, { program = process.execPath, env = {} } = {}): number {
  const began = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0 && status !== 1) throw new Error(String(stderr));
  return (performance.now() - began) / 1000;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function quantile(values: readonly number[], share = 0.5): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export function report(what: string, figures: Record<string, number>): void {
  console.log(
    `${what}: ${Object.entries(figures)
      .map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`)
      .join(", ")}`,
  );
}
