import { accessSync, constants, readFileSync } from "node:fs";
import type { Command } from "commander";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import writeFileAtomic from "write-file-atomic";
import { fixesOf } from "../../core/finding.ts";
import { applyReplacements } from "../../core/span.ts";
import { checkInputs } from "../checking.ts";
import { addCheckOptions, type CheckOptions } from "../options.ts";
import { counted, tell } from "../terminal.ts";
import { encodeLike, STDIN, type TextFile } from "../text-file.ts";

export function addFixCommand(program: Command): void {
  addCheckOptions(program.command("fix"))
    .description("print the sure fixes as a diff, or make them; for stdin, print the corrected text")
    .argument("[paths...]", 'files, folders, or "-" for stdin (default: this folder)')
    .option("--write", "change the files", false)
    .option("--all", "apply every first suggestion, not only the sure ones", false)
    .action(fix);
}

async function fix(paths: string[], options: CheckOptions & { write: boolean; all: boolean }): Promise<void> {
  let [fixed, left] = [0, 0];
  const model = await checkInputs(paths, options, (file) => {
    const fixes = fixesOf(file.findings, options.all);
    const corrected = applyReplacements(file.text, fixes);
    if (file.path === STDIN) process.stdout.write(encodeLike(file, corrected));
    else if (fixes.length > 0 && options.write) replaceFile(file, corrected);
    else if (fixes.length > 0) process.stdout.write(diffOf(file, corrected));
    fixed += fixes.length;
    left += file.findings.length - fixes.length;
  });
  if (model === undefined) return;
  const state = options.write || paths.includes(STDIN) ? "made" : "to make with --write";
  tell(`${counted(fixed, "fix", "fixes")} ${state}, ${counted(left, "finding")} left, checked with ${model}`);
}

function replaceFile(file: TextFile, text: string): void {
  // The atomic write renames over the file, which would get past a read-only mode.
  accessSync(file.path, constants.W_OK);
  if (!readFileSync(file.path).equals(file.bytes))
    throw new Error("changed while it was being checked, so it was left alone");
  writeFileAtomic.sync(file.path, encodeLike(file, text));
}

function diffOf({ path, text }: TextFile, corrected: string): string {
  return createTwoFilesPatch(path, path, text, corrected, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
