import { type Command, Option } from "commander";
import { addIgnored, pruneIgnored } from "../../api/project/ignore-file.ts";
import { counted } from "../../core/helpers/counts.ts";
import { anchorFinder } from "../../core/report/report.ts";
import { type CheckedFile, checkInputs } from "../checking.ts";
import { addCheckOptions, type CheckOptions, formatOption } from "../options.ts";
import { githubOutput } from "../output/github.ts";
import { jsonOutput } from "../output/json.ts";
import { sarifOutput } from "../output/sarif.ts";
import { textOutput } from "../output/text.ts";
import { wordsOutput } from "../output/words.ts";
import { EXIT, tell } from "../terminal.ts";

const OUTPUTS = { text: textOutput, json: jsonOutput, sarif: sarifOutput, github: githubOutput, words: wordsOutput };

interface Options extends CheckOptions {
  readonly format: keyof typeof OUTPUTS;
  readonly failOn: "any" | "sure" | "none";
  readonly updateBaseline?: boolean;
}

export function addCheckCommand(program: Command): void {
  addCheckOptions(program.command("check"))
    .description(
      "report spelling errors; exit 0 if there are none, 1 if there are, 2 if something could not be checked",
    )
    .addOption(formatOption(Object.keys(OUTPUTS)))
    .addOption(
      new Option("--fail-on <findings>", "which findings make the exit code 1")
        .choices(["any", "sure", "none"])
        .default("any"),
    )
    .addOption(
      new Option("--update-baseline", "record all findings in the ignore file, so that only new ones fail").conflicts([
        "format",
        "failOn",
      ]),
    )
    .action(check);
}

async function check(paths: string[], options: Options): Promise<void> {
  const { failOn, updateBaseline } = options;
  const output = OUTPUTS[options.format]();
  let count = 0;
  const run = await checkInputs(paths, options, (file): undefined => {
    if (updateBaseline) record(file);
    else process.stdout.write(output.add(file));
    count += file.findings.length;
    const fails = file.findings.some(({ sure }) => failOn === "any" || (failOn === "sure" && sure));
    if (fails && !updateBaseline) process.exitCode ??= EXIT.findings;
  });
  if (!run) return;
  process.stdout.write(output.finish(run.model));
  if (options.format !== "json")
    tell(`${counted(count, "finding")} ${updateBaseline ? "recorded from" : "in"} ${run.summary}`);
}

/** An entry goes only when its words have gone, since another model may still find what this one does not. */
function record({ absolutePath, project, document, findings }: CheckedFile): void {
  if (!absolutePath) throw new Error("has no path, so it cannot be in a baseline");
  if (document.rules.ignored.size > 0) pruneIgnored(project.ignoreFile, absolutePath, anchorFinder(document));
  addIgnored(
    project.ignoreFile,
    absolutePath,
    findings.map(({ anchor }) => anchor),
  );
}
