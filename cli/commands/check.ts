import { type Command, Option } from "commander";
import { changeIgnored, type IgnoreChange } from "../../api/project/ignore-file.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { staleEntries, WITHOUT_BASELINE } from "../baseline.ts";
import { type CheckedFile, checkInputs, trackingHint } from "../check-inputs.ts";
import { addCheckOptions, type CommonOptions, formatOption } from "../options.ts";
import { githubOutput } from "../output/github.ts";
import { htmlOutput } from "../output/html.ts";
import { jsonOutput } from "../output/json.ts";
import { junitOutput } from "../output/junit.ts";
import { sarifOutput } from "../output/sarif.ts";
import { textOutput } from "../output/text.ts";
import { wordsOutput } from "../output/words.ts";
import { EXIT, tell } from "../terminal.ts";

const OUTPUTS = {
  text: textOutput,
  json: jsonOutput,
  sarif: sarifOutput,
  github: githubOutput,
  junit: junitOutput,
  html: htmlOutput,
  words: wordsOutput,
};

interface Options extends CommonOptions {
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
  const { format, failOn, updateBaseline } = options;
  const output = OUTPUTS[format]();
  const baseline = new Map<string, IgnoreChange[]>();
  let [count, hint] = [0, undefined as string | undefined];
  const adjust = updateBaseline ? WITHOUT_BASELINE : {};
  const { model, summary, omissions } = await checkInputs(paths, { ...options, adjust }, async (file) => {
    if (updateBaseline) await record(file, baseline);
    else output.add(file);
    count += file.findings.length;
    hint ??= trackingHint(file);
    const fails = file.findings.some(({ sure }) => failOn === "any" || (failOn === "sure" && sure));
    if (fails && !updateBaseline) process.exitCode ??= EXIT.findings;
  });
  for (const [ignoreFile, changes] of baseline) changeIgnored(ignoreFile, changes);
  // A person who gets the page may not know what a walk passes over.
  const shown = omissions.filter(({ isExpected }) => !isExpected || format === "html");
  if (summary || (format === "html" && shown[0]))
    process.stdout.write(output.finish?.({ model, omissions: shown }) ?? "");
  if (!summary || format === "json") return;
  if (hint && !updateBaseline) tell(hint);
  tell(`${counted(count, "finding")} ${updateBaseline ? "recorded from" : "in"} ${summary}`);
}

/** Notes a file's changes under its ignore file, which is written once at the end. */
async function record(file: CheckedFile, baseline: Map<string, IgnoreChange[]>): Promise<void> {
  if (!file.absolutePath) throw new Error("has no path, so it cannot be in a baseline");
  const added = file.findings.map(({ anchor }) => anchor);
  const change = { document: file.absolutePath, added, dropped: await staleEntries(file, added) };
  cached(baseline, file.project.ignoreFile, () => []).push(change);
}
