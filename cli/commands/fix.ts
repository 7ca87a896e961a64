import { type Command, Option } from "commander";
import { encodeLike, replaceText } from "../../api/files/text-file.ts";
import { fixesOf } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { applyReplacements } from "../../core/span.ts";
import { checkInputs } from "../check-inputs.ts";
import { fixLines } from "../fix-lines.ts";
import { stdinFilenameOption } from "../inputs.ts";
import { addCheckOptions, type CheckOptions } from "../options.ts";
import { printDiff } from "../output/diff.ts";
import { inputBytes, STDIN } from "../read-input.ts";
import { Review } from "../review.ts";
import { printText, tell } from "../terminal.ts";

interface Options extends CheckOptions {
  readonly write?: boolean;
  readonly lines?: boolean;
  readonly all?: boolean;
  readonly interactive?: boolean;
}

export function addFixCommand(program: Command): void {
  addCheckOptions(program.command("fix"))
    .addOption(stdinFilenameOption())
    .description("print the sure fixes as a diff, or make them; for stdin, print the corrected text")
    .option("--write", "change the files")
    .option("--all", "apply every first suggestion, not only the sure ones")
    .addOption(
      new Option("--interactive", "ask about each finding, and change the files")
        .conflicts("all")
        .implies({ write: true }),
    )
    .addOption(
      new Option("--lines", "stream stdin of any size, with each line as a document").conflicts([
        "write",
        "interactive",
        "since",
        "shard",
        "stdinFilename",
      ]),
    )
    .action(fix);
}

async function fix(paths: string[], options: Options): Promise<void> {
  if (options.lines && paths.some((path) => path !== STDIN)) throw new Error("--lines reads stdin, and takes no paths");
  if (options.lines) return fixLines(options, options.all ?? false);
  if (options.interactive && paths.includes(STDIN))
    throw new Error("--interactive reads its answers from stdin, so it needs files");
  const review = options.interactive ? new Review() : undefined;
  let [fixed, left] = [0, 0];
  const run = await checkInputs(paths, options, async (file) => {
    const fixes = review ? await review.fixesFor(file) : fixesOf(file.findings, options.all ?? false);
    const corrected = applyReplacements(file.text, fixes);
    if (file.path === STDIN) printText(corrected, encodeLike(file, corrected));
    else if (fixes.length > 0 && options.write) replaceText(file, corrected);
    else if (fixes.length > 0) printDiff(file, corrected);
    fixed += fixes.length;
    left += file.findings.length - fixes.length;
    return !review?.isOver;
  }).finally(() => review?.close());
  if (!run) return;
  // An editor puts our output in place of its buffer, so text that was left out must come back as it is.
  if (paths.includes(STDIN) && !process.stdin.readableDidRead && !process.stdin.readableEnded) {
    const bytes = await inputBytes(STDIN);
    printText(bytes.toString(), bytes);
  }
  const state = options.write || paths.includes(STDIN) ? "made" : "to make with --write";
  tell(
    `${counted(fixed, "fix", "fixes")} ${state}, ${counted(left - (review?.dismissed ?? 0), "finding")} left in ${run.summary}`,
  );
}
