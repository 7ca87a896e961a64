import { type Command, Option } from "commander";
import { addNoise, artificialNoise, type Corruptor, realisticNoise } from "../../research/evaluation/noise.ts";
import { parsePairs } from "../../research/evaluation/pairs.ts";
import { seededRandom } from "../../research/evaluation/random.ts";
import { addEncodingOption, numberBetween } from "../options.ts";
import { readInput } from "../read-input.ts";
import { printText } from "../terminal.ts";

interface NoiseOptions {
  readonly kind: "artificial" | "realistic";
  readonly typos?: string;
  readonly encoding?: string;
  readonly rate: number;
  readonly seed: number;
}

export function addNoiseCommand(program: Command): void {
  addEncodingOption(program.command("noise"))
    .description("print a text with spelling errors put into it, line for line")
    .argument("<clean>", 'a file, or "-" for stdin')
    .addOption(
      new Option("--kind <kind>", "random edits, or real misspellings")
        .choices(["artificial", "realistic"])
        .makeOptionMandatory(),
    )
    .option("--typos <pairs>", "for realistic noise: a misspelling, a tab and the right spelling on each line")
    .option("--rate <p>", "the share of words that are offered an error", numberBetween(0, 1), 0.2)
    .option("--seed <n>", "the same seed gives the same errors", numberBetween(0, 2 ** 32 - 1), 1)
    .action(async (path: string, options: NoiseOptions) => {
      const corrupt = await corruptorFor(options);
      const random = seededRandom(options.seed);
      const { text } = await readInput(path, options.encoding);
      printText(text.replace(/[^\r\n]+/g, (line) => addNoise(line, corrupt, options.rate, random)));
    });
}

async function corruptorFor({ kind, typos, encoding }: NoiseOptions): Promise<Corruptor> {
  if ((kind === "realistic") !== (typos !== undefined)) throw new Error("--kind realistic and --typos go together");
  if (typos === undefined) return artificialNoise;
  const pairs = parsePairs((await readInput(typos, encoding)).text, typos);
  if (pairs.length === 0) throw new Error(`${typos} holds no pairs`);
  return realisticNoise(pairs);
}
