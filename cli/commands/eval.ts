import type { Command } from "commander";
import { lineDocument, predictedLines } from "../../core/evaluation/line-document.ts";
import { linesOf } from "../../core/evaluation/pairs.ts";
import { formatOfFile, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { openDocument } from "../../workspace/checker.ts";
import { evaluateLines } from "../../workspace/evaluation.ts";
import { checkWithProgress, openChecker } from "../checking.ts";
import { addCheckOptions, type CheckOptions, formatOption } from "../options.ts";
import { evaluationAsText } from "../output/evaluation.ts";
import { counted } from "../terminal.ts";
import { readTextFile } from "../text-file.ts";

interface EvalOptions extends CheckOptions {
  readonly predicted?: string;
  readonly ignoreCase: boolean;
  readonly format: "text" | "json";
}

export function addEvalCommand(program: Command): void {
  addCheckOptions(program.command("eval"))
    .description("score the first suggestions for a text against its correct form")
    .argument("<corrupt>", "text with errors, a paragraph a line")
    .argument("<correct>", "the same lines without them")
    .option("--predicted <file>", "score these lines, and run no model")
    .option("--ignore-case", "compare in lower case", false)
    .addOption(formatOption())
    .action(run);
}

async function run(corruptPath: string, correctPath: string, options: EvalOptions): Promise<void> {
  const corrupt = linesOf((await readTextFile(corruptPath)).text.trimEnd());
  if (corrupt.length === 0) throw new Error(`${corruptPath} is empty`);
  const readParallel = async (path: string): Promise<string[]> => {
    const lines = linesOf((await readTextFile(path)).text.trimEnd());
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
  const checker = await openChecker(options);
  const document = lineDocument(lines, options.language ?? formatOfFile(path) ?? PLAIN_TEXT);
  const findings = await checkWithProgress(checker, openDocument(document.source, document.format), path);
  return { model: checker.model, predicted: predictedLines(document, findings) };
}
