import { statSync } from "node:fs";
import { type Command, Option } from "commander";
import { encodeLike, fileError, replaceText } from "../../api/files/text-file.ts";
import { changeIgnored } from "../../api/project/ignore-file.ts";
import { addWord } from "../../api/project/word-list.ts";
import { fixesOf } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import { type CheckedFile, checkInputs, trackingHint } from "../check-inputs.ts";
import { fixLines } from "../fix-lines.ts";
import { shownPath } from "../inputs.ts";
import { addCheckOptions, type CommonOptions } from "../options.ts";
import { printDiff } from "../output/diff.ts";
import { inputBytes, STDIN } from "../read-input.ts";
import { editsOf, review } from "../review.ts";
import { fail, printText, tell } from "../terminal.ts";

interface Options extends CommonOptions {
  readonly write?: boolean;
  readonly lines?: boolean;
  readonly all?: boolean;
  readonly interactive?: boolean;
  readonly track?: boolean;
  readonly out?: string;
}

export function addFixCommand(program: Command): void {
  addCheckOptions(program.command("fix"))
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
    .addOption(
      new Option(
        "--track",
        "write NAME.checked.docx or .odt, a copy with each first suggestion as a tracked change",
      ).conflicts(["write", "interactive", "lines"]),
    )
    .option("--out <path>", "with --track, where the copy goes")
    .action(fix);
}

async function fix(paths: string[], options: Options): Promise<void> {
  if (options.track) return track(paths, options);
  if (options.out !== undefined) throw new Error("--out names the copy that --track writes, so it needs --track");
  if (options.lines && paths.some((path) => path !== STDIN)) throw new Error("--lines reads stdin, and takes no paths");
  if (options.lines) return fixLines(options, options.all ?? false);
  if (options.interactive && paths.includes(STDIN))
    throw new Error("--interactive reads its answers from stdin, so it needs files");
  const counts = { fixed: 0, left: 0 };
  function apply(file: CheckedFile, fixes: readonly Replacement[], fixed: number, left: number): void {
    const corrected = applyReplacements(file.text, fixes);
    if (file.format.isArchive && file.findings.length > 0)
      tell(
        `${shownPath(file)} is an archive, which is never changed; ${trackingHint(file) ?? '"check" lists its findings'}`,
      );
    if (file.path === STDIN) printText(corrected, file.format.isArchive ? file.bytes : encodeLike(file, corrected));
    else if (fixes.length > 0 && options.write) replaceText(file, corrected);
    else if (fixes.length > 0) printDiff(file, corrected);
    counts.fixed += fixed;
    counts.left += left;
  }
  const toReview: CheckedFile[] = [];
  const { summary } = await checkInputs(paths, options, (file) => {
    const fixes = fixesOf(file.findings, options.all ?? false);
    if (!options.interactive) apply(file, fixes, fixes.length, file.findings.length - fixes.length);
    else if (file.findings.length > 0) toReview.push(file);
  });
  const questions = toReview[0] ? await review(toReview) : [];
  for (const file of toReview) {
    const own = questions.filter((question) => question.file === file);
    try {
      for (const { answer } of own) if (answer?.word) addWord(file.project.wordList, answer.word);
      const added = own.flatMap(({ answer }) => answer?.ignored ?? []);
      if (added[0]) changeIgnored(file.project.ignoreFile, [{ document: file.absolutePath as string, added }]);
      const fixed = own.filter(({ answer }) => answer?.edits?.[0]).length;
      const noted = own.filter(({ answer }) => answer?.word ?? answer?.ignored).length;
      apply(file, editsOf(own, file), fixed, own.length - fixed - noted);
    } catch (error) {
      fail(fileError(file.path, error));
    }
  }
  if (!summary) return;
  // An editor puts our output in place of its buffer, so text that was left out must come back as it is.
  if (paths.includes(STDIN) && !process.stdin.readableDidRead && !process.stdin.readableEnded) {
    const bytes = await inputBytes(STDIN);
    printText(bytes.toString(), bytes);
  }
  const state = options.write || paths.includes(STDIN) ? "made" : "to make with --write";
  tell(`${counted(counts.fixed, "fix", "fixes")} ${state}, ${counted(counts.left, "finding")} left in ${summary}`);
}

async function track(paths: readonly string[], options: Options): Promise<void> {
  const { out } = options;
  if (out === undefined && paths.includes(STDIN)) throw new Error("a copy of stdin needs a name, which --out gives");
  if (out !== undefined && (paths.length !== 1 || statSync(paths[0], { throwIfNoEntry: false })?.isDirectory()))
    throw new Error("--out names one copy, so it takes one file");
  const { writeCheckedCopy } = await import("../../api/tracked-changes/checked-copy.ts");
  let copies = 0;
  const { summary } = await checkInputs(paths, options, async (file) => {
    if (!file.isNamed && (!trackingHint(file) || /\.checked\.\w+$/.test(file.path))) return;
    tell(`wrote ${await writeCheckedCopy(file, file.format.languageIds[0], file.findingsInText, out)}`);
    copies++;
  });
  if (summary) tell(`${counted(copies, "copy", "copies")} written from ${summary}`);
}
