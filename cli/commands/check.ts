import { type Command, Option } from "commander";
import { changeIgnored, type IgnoreChange } from "../../api/project/ignore-file.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { staleEntries, WITHOUT_BASELINE } from "../baseline.ts";
import { type CheckedFile, checkInputs, type Omission, trackingHint } from "../check-inputs.ts";
import { stdinFilenameOption } from "../inputs.ts";
import { addCheckOptions, type CheckOptions, formatOption } from "../options.ts";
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

interface Options extends CheckOptions {
  readonly format: keyof typeof OUTPUTS;
  readonly failOn: "any" | "sure" | "none";
  readonly updateBaseline?: boolean;
}

export function addCheckCommand(program: Command): void {
  addCheckOptions(program.command("check"))
    .addOption(stdinFilenameOption())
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
  const baseline = new Map<string, IgnoreChange[]>();
  const omissions: Omission[] = [];
  const onOmitted = (omission: Omission): void => {
    // A person who gets the page may not know what a walk passes over.
    if (!omission.isExpected || options.format === "html") omissions.push(omission);
  };
  let [count, hint] = [0, undefined as string | undefined];
  const run = await checkInputs(
    paths,
    { ...options, onOmitted, adjust: updateBaseline ? WITHOUT_BASELINE : {} },
    async (file) => {
      if (updateBaseline) await record(file, baseline);
      else process.stdout.write(output.add(file));
      count += file.findings.length;
      hint ??= trackingHint(file);
      const fails = file.findings.some(({ sure }) => failOn === "any" || (failOn === "sure" && sure));
      if (fails && !updateBaseline) process.exitCode ??= EXIT.findings;
    },
  );
  for (const [ignoreFile, changes] of baseline) changeIgnored(ignoreFile, changes);
  if (run || (options.format === "html" && omissions[0]))
    process.stdout.write(output.finish(run?.model ?? "", omissions));
  if (!run || options.format === "json") return;
  if (hint && !updateBaseline) tell(hint);
  tell(`${counted(count, "finding")} ${updateBaseline ? "recorded from" : "in"} ${run.summary}`);
}

/** Notes a file's changes under its ignore file, which is written once at the end. */
async function record(file: CheckedFile, baseline: Map<string, IgnoreChange[]>): Promise<void> {
  if (!file.absolutePath) throw new Error("has no path, so it cannot be in a baseline");
  const added = file.findings.map(({ anchor }) => anchor);
  const change = { document: file.absolutePath, added, dropped: await staleEntries(file, added) };
  cached(baseline, file.project.ignoreFile, () => []).push(change);
}
