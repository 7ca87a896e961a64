import { type Command, Option } from "commander";
import { applyReplacements } from "../../core/span.ts";
import { type Normalized, normalizeLines, normalizeWords } from "../../research/normalize/normalize-text.ts";
import { METHODS, type Method, openNormalizer } from "../../research/normalize/open-normalizer.ts";
import { addEncodingOption } from "../options.ts";
import { readInput, STDIN } from "../read-input.ts";
import { printable, printText } from "../terminal.ts";

interface Options {
  readonly model: string;
  readonly method?: Method;
  readonly tokens?: boolean;
  readonly explain?: boolean;
  readonly encoding?: string;
}

export function addNormalizeCommand(program: Command): void {
  addEncodingOption(program.command("normalize"))
    .description("print a text in the spelling that a model has learned from pairs, as UTF-8")
    .argument("[path]", 'a file, or "-" for stdin', STDIN)
    .requiredOption("--model <folder>", 'from "train norma" or "train seq2seq"')
    .addOption(new Option("--method <name>", "(default: chain for norma, neural for seq2seq)").choices(METHODS))
    .option("--tokens", "read and write one token on each line")
    .option("--explain", "print a line for each word: as written, the result, and each method's vote")
    .action(async (path: string, { model, method, tokens, explain, encoding }: Options) => {
      const normalizer = await openNormalizer(model, method).catch((error: Error) => {
        throw new Error(`${model} cannot be used: ${error.message}`);
      });
      const { text } = await readInput(path, encoding);
      const words = (tokens ? normalizeLines : normalizeWords)(text, normalizer);
      const shown = explain ? words.map((word) => ({ ...word, text: explanation(word) })) : words;
      printText(explain && !tokens ? shown.map((word) => `${word.text}\n`).join("") : applyReplacements(text, shown));
    });
}

function explanation({ written, text, verdict }: Normalized): string {
  return [written, text, ...verdict.votes.map(({ method, word }) => `${method}=${word ?? "-"}`)]
    .map(printable)
    .join("\t");
}
