import type { Command } from "commander";
import { mineTypos, THESIS_RATIOS } from "../../core/evaluation/mine-typos.ts";
import { linesOf } from "../../core/evaluation/pairs.ts";
import { PLAIN_TEXT } from "../../core/prose/formats.ts";
import { readerOf } from "../../workspace/checker.ts";
import { commandLineProjects } from "../checking.ts";
import { findInputs } from "../inputs.ts";
import { addReadingOptions, numberBetween, type ReadingOptions } from "../options.ts";
import { readInput } from "../read-input.ts";
import { counted, fail, tell } from "../terminal.ts";

type MineOptions = ReadingOptions & Record<"wordRatio" | "trigramRatio" | "wordRatio2" | "trigramRatio2", number>;

export function addMineTyposCommand(program: Command): void {
  const ratio = numberBetween(1, 1e12);
  const [oneEdit, twoEdits] = THESIS_RATIOS;
  addReadingOptions(program.command("mine-typos"))
    .description("find misspellings in a large noisy corpus, and print each with a tab and the right spelling")
    .argument("<corpus...>", 'files, folders, or "-" for stdin')
    .option("--word-ratio <n>", "how many times more frequent the right word must be, at one edit", ratio, oneEdit.word)
    .option("--trigram-ratio <n>", "the same between the same two words", ratio, oneEdit.trigram)
    .option("--word-ratio-2 <n>", "--word-ratio at two edits", ratio, twoEdits.word)
    .option("--trigram-ratio-2 <n>", "--trigram-ratio at two edits", ratio, twoEdits.trigram)
    .action(async (paths: string[], options: MineOptions) => {
      const lines = await readCorpus(paths, options);
      if (process.exitCode) return;
      const pairs = mineTypos(lines, [
        { word: options.wordRatio, trigram: options.trigramRatio },
        { word: options.wordRatio2, trigram: options.trigramRatio2 },
      ]);
      process.stdout.write(pairs.map(({ wrong, right }) => `${wrong}\t${right}\n`).join(""));
      tell(`${counted(pairs.length, "pair")} found`);
    });
}

/** The lines of plain text, and the paragraphs of any other format. */
async function readCorpus(paths: readonly string[], { language, encoding }: ReadingOptions): Promise<string[]> {
  const onSkipped = (path: string, reason: string, isNamed: boolean): void => {
    if (isNamed) tell(`skipped ${path}: ${reason}`);
  };
  const files: string[][] = [];
  for (const { path, format } of findInputs(paths, language, commandLineProjects({}), { onSkipped, onError: fail })) {
    const { text } = await readInput(path, encoding);
    files.push(
      format === PLAIN_TEXT ? linesOf(text) : (await readerOf(format))(text).paragraphs.map((one) => one.text),
    );
  }
  return files.flat();
}
