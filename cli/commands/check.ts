import type { Command } from "commander";
import { type CheckedFile, checkInputs } from "../checking.ts";
import { addCheckOptions, type CheckOptions, formatOption } from "../options.ts";
import { asJson } from "../output/json.ts";
import { asText } from "../output/text.ts";
import { counted, EXIT, tell } from "../terminal.ts";

export function addCheckCommand(program: Command): void {
  addCheckOptions(program.command("check"))
    .description(
      "report spelling errors; exit 0 if there are none, 1 if there are, 2 if something could not be checked",
    )
    .argument("[paths...]", 'files, folders, or "-" for stdin (default: this folder)')
    .addOption(formatOption())
    .action(check);
}

async function check(paths: string[], options: CheckOptions & { format: "text" | "json" }): Promise<void> {
  const files: CheckedFile[] = [];
  const model = await checkInputs(paths, options, (file) => {
    files.push(file);
    if (file.findings.length > 0) process.exitCode ??= EXIT.findings;
    if (options.format === "text") process.stdout.write(asText(file));
  });
  if (model === undefined) return;
  const findings = files.reduce((sum, file) => sum + file.findings.length, 0);
  if (options.format === "json") process.stdout.write(asJson(model, files));
  else tell(`${counted(findings, "finding")} in ${counted(files.length, "file")}, checked with ${model}`);
}
