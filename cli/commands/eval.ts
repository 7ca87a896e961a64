import type { Command } from "commander";
import { readerOf } from "../../api/engine/check-document.ts";
import { PROOFREADING_KINDS } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { formatOfFile, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { lineDocument, predictedLines } from "../../research/evaluation/line-document.ts";
import { linesOf } from "../../research/evaluation/pairs.ts";
import { commandLineProjects } from "../check-inputs.ts";
import { startEngine } from "../engine.ts";
import { addReadingOptions, addSettingOptions, type CommonOptions, formatOption } from "../options.ts";
import { evaluationAsText } from "../output/evaluation.ts";
import { readInput } from "../read-input.ts";
import { clearProgress, showProgress } from "../terminal.ts";

interface EvalOptions extends CommonOptions {
  readonly predicted?: string;
  readonly ignoreCase: boolean;
  readonly format: "text" | "json";
}

export function addEvalCommand(program: Command): void {
  addReadingOptions(addSettingOptions(program.command("eval")))
    .description("score the first suggestions for a text against its correct form")
    .argument("<corrupt>", "text with errors, a paragraph a line")
    .argument("<correct>", "the same lines without them")
    .option("--predicted <file>", "score these lines, and run no model")
    .option("--ignore-case", "compare in lower case", false)
    .addOption(formatOption(["text", "json"]))
    .action(run);
}

async function run(corruptPath: string, correctPath: string, options: EvalOptions): Promise<void> {
  const corrupt = linesOf((await readInput(corruptPath, options.encoding)).text.trimEnd());
  if (corrupt.length === 0) throw new Error(`${corruptPath} is empty`);
  const readParallel = async (path: string): Promise<string[]> => {
    const lines = linesOf((await readInput(path, options.encoding)).text.trimEnd());
    if (lines.length === corrupt.length) return lines;
    throw new Error(`${path} has ${counted(lines.length, "line")}, but ${corruptPath} has ${corrupt.length}`);
  };
  const correct = await readParallel(correctPath);
  const { model, predicted } =
    options.predicted === undefined
      ? await predict(corrupt, corruptPath, options)
      : { model: undefined, predicted: await readParallel(options.predicted) };

  const evaluation = evaluateLines({ corrupt, correct, predicted }, options.ignoreCase);
  const heading = model ? `Model: ${model}\n` : "";
  process.stdout.write(
    options.format === "json"
      ? `${JSON.stringify({ model, ...evaluation }, null, 2)}\n`
      : heading + evaluationAsText(evaluation),
  );
}

async function predict(
  lines: readonly string[],
  path: string,
  options: EvalOptions,
): Promise<{ model: string; predicted: string[] }> {
  const parts = lineDocument(lines, await readerOf(options.language ?? formatOfFile(path) ?? PLAIN_TEXT));
  // A score must not depend on anyone's settings or words.
  const project = commandLineProjects({ ...options, strict: true }).at(undefined);
  if (project.problems.length > 0) throw new Error(project.problems[0]);
  const engine = startEngine(options, parts.source.length);
  // The correct lines mend spelling alone, so any other finding would count as a false alarm.
  const preferences = { ...project.preferencesFor(), skipKinds: PROOFREADING_KINDS };
  const document = await engine.parse(parts.source, parts.read, { preferences });
  const onProgress = (percent: number): void => showProgress(`${percent}% ${path}`);
  const { model, findings } = await engine.check(document, project.settings, { onProgress }).finally(clearProgress);
  return { model, predicted: predictedLines(parts, findings) };
}
