// The prose of many files, or of one of any size, a piece at a time.
import { createReadStream, statSync } from "node:fs";
import { readerOf } from "../api/engine/check-document.ts";
import { streamLines } from "../api/files/text-file.ts";
import { PLAIN_TEXT } from "../core/prose/formats.ts";
import { windowsOf } from "../core/prose/windows.ts";
import { commandLineProjects } from "./check-inputs.ts";
import { findInputs, type Input } from "./inputs.ts";
import type { CommonOptions } from "./options.ts";
import { inputError, readInput, STDIN } from "./read-input.ts";
import { tell } from "./terminal.ts";

/** Hard-wrapped text has shorter lines, so a line like this is a paragraph of its own. */
const UNWRAPPED_LINE = 120;
const LONGEST_BLOCK = 20_000;
/** Stdin is taken to be this large, which only decides in how many parts a corpus is kept. */
const STDIN_BYTES = 20_000_000;

export function findCorpus(paths: readonly string[], { language }: CommonOptions): { inputs: Input[]; bytes: number } {
  const inputs = findInputs(paths, commandLineProjects({}), {
    language,
    onSkipped: (path, reason, isNamed) => isNamed && tell(`skipped ${path}: ${reason}`),
    onError(error) {
      throw error;
    },
  });
  const bytes = inputs.reduce((sum, { path }) => sum + (path === STDIN ? STDIN_BYTES : statSync(path).size), 0);
  return { inputs, bytes };
}

/** Its windows, as a model would be given them. */
export async function* proseOf(inputs: readonly Input[], { encoding }: CommonOptions): AsyncGenerator<string> {
  for (const { path, format } of inputs) {
    const read = await readerOf(format);
    const blocks = format === PLAIN_TEXT ? blocksOf(path, encoding) : [(await readInput(path, encoding)).text];
    for await (const block of blocks) for (const { text } of read(block).paragraphs.flatMap(windowsOf)) yield text;
  }
}

async function* blocksOf(path: string, encoding: string | undefined): AsyncGenerator<string> {
  let block = "";
  try {
    for await (const line of streamLines(path === STDIN ? process.stdin : createReadStream(path), encoding)) {
      block += line.text;
      if (line.text.trim() !== "" && line.text.length < UNWRAPPED_LINE && block.length < LONGEST_BLOCK) continue;
      yield block;
      block = "";
    }
  } catch (error) {
    throw inputError(path, error);
  }
  yield block;
}
