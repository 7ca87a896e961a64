import type { Command } from "commander";
import { counted } from "../../core/helpers/counts.ts";
import { mineTypos, THESIS_RATIOS } from "../../research/evaluation/mine-typos.ts";
import { findCorpus, proseOf } from "../corpus.ts";
import { addReadingOptions, type CommonOptions, numberBetween } from "../options.ts";
import { tell } from "../terminal.ts";

type MineOptions = CommonOptions & Record<"wordRatio" | "trigramRatio" | "wordRatio2" | "trigramRatio2", number>;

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
      const lines: string[] = [];
      for await (const window of proseOf(findCorpus(paths, options).inputs, options)) lines.push(window);
      const pairs = mineTypos(lines, [
        { word: options.wordRatio, trigram: options.trigramRatio },
        { word: options.wordRatio2, trigram: options.trigramRatio2 },
      ]);
      process.stdout.write(pairs.map(({ wrong, right }) => `${wrong}\t${right}\n`).join(""));
      tell(`${counted(pairs.length, "pair")} found`);
    });
}
