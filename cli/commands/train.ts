import { join } from "node:path";
import { Argument, type Command, Option } from "commander";
import { counted } from "../../core/helpers/counts.ts";
import { MODEL_KINDS, type ModelKind } from "../../models/folder/model-folder.ts";
import { chooseRuntime } from "../../models/runtime/choose-runtime.ts";
import { linesOf, parsePairs, type TypoPair } from "../../research/evaluation/pairs.ts";
import { alignSentence } from "../../research/normalize/align-sentence.ts";
import { countPairs } from "../../research/normalize/pairs.ts";
import { spoolCorpus } from "../../research/training/corpus.ts";
import { type CorpusKind, trainOnCorpus } from "../../research/training/from-corpus.ts";
import { type PairKind, trainOnPairs } from "../../research/training/from-pairs.ts";
import { OutputFolder } from "../../research/training/output-folder.ts";
import { SIZES, type Size } from "../../research/training/recipes.ts";
import type { Training } from "../../research/training/train-network.ts";
import type { Limits } from "../../research/training/trainer.ts";
import { findCorpus, proseOf } from "../corpus.ts";
import { addReadingOptions, type CommonOptions, numberBetween } from "../options.ts";
import { showTraining } from "../output/training.ts";
import { readInput } from "../read-input.ts";
import { EXIT, showInstallProgress, showProgress, tell } from "../terminal.ts";

interface Options extends CommonOptions, Partial<Limits> {
  readonly out: string;
  readonly size: Size;
  readonly lexicon?: string;
  readonly parallel?: boolean;
}

const LIMITS = ["epochs", "minutes", "steps"] as const;

export function addTrainCommand(program: Command): void {
  addReadingOptions(program.command("train"))
    .description("train a model; the same command resumes an interrupted run")
    .addArgument(new Argument("<kind>").choices(MODEL_KINDS))
    .argument("<input...>", 'files or folders of clean text; for norma and seq2seq, lines of "written<TAB>meant"')
    .requiredOption("--out <folder>", "where the model goes")
    .addOption(
      new Option("--size <size>", "as in the papers, for minutes on a CPU, or for a trial")
        .choices(SIZES)
        .default("full"),
    )
    .option("--epochs <n>", "stop after this many passes over the input", numberBetween(0.001, 1e6))
    .option("--minutes <n>", "stop after this much training", numberBetween(0.001, 1e6))
    .option("--steps <n>", "stop after this many batches", numberBetween(1, 1e12))
    .option("--lexicon <words>", "norma and seq2seq: the words that may be written, one on each line")
    .option("--parallel", "norma and seq2seq: the input is an old and a new text, with a sentence on each line")
    .action(run);
}

async function run(kind: ModelKind, inputs: string[], options: Options): Promise<void> {
  const isFromPairs = kind === "norma" || kind === "seq2seq";
  if (!isFromPairs && (options.lexicon || options.parallel))
    throw new Error("--lexicon and --parallel are for norma and seq2seq");
  const output = new OutputFolder(options.out);
  const interruption = new AbortController();
  const interrupt = (): void => {
    // The first signal waits for a checkpoint, and a second does not.
    if (interruption.signal.aborted) process.exit(EXIT.failure);
    interruption.abort(new Error("interrupted; the same command resumes from here"));
  };
  const training: Training = {
    output,
    size: options.size,
    limits: Object.fromEntries(LIMITS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]]))),
    interruption: interruption.signal,
    onProgress: showInstallProgress,
    onStep(state, share, event) {
      // Only between steps is there anything to save. Elsewhere a signal ends the process at once.
      for (const signal of ["SIGINT", "SIGTERM"] as const) {
        if (share === 1) process.off(signal, interrupt);
        else if (!process.listeners(signal).includes(interrupt)) process.on(signal, interrupt);
      }
      showTraining(state, share, event);
    },
  };
  try {
    if (kind !== "ngram" && kind !== "norma") tell(`training on ${(await chooseRuntime("tfjs")).description}`);
    await (isFromPairs ? fromPairs(kind, inputs, options, training) : fromCorpus(kind, inputs, options, training));
  } catch (error) {
    output.leave();
    throw error;
  }
  output.finish();
  tell(`the model is ready: nlmspell ${isFromPairs ? "normalize" : "check"} --model ${options.out}`);
}

async function fromCorpus(
  kind: CorpusKind,
  paths: readonly string[],
  options: Options,
  training: Training,
): Promise<void> {
  const { inputs, bytes } = findCorpus(paths, options);
  showProgress(`Reading ${counted(inputs.length, "file")}`);
  const corpus = await spoolCorpus(proseOf(inputs, options), bytes, join(training.output.folder, "corpus"));
  tell(`${counted(corpus.words, "word")} in ${counted(inputs.length, "file")}`);
  await trainOnCorpus(kind, corpus, training);
}

async function fromPairs(
  kind: PairKind,
  paths: readonly string[],
  { parallel, lexicon, encoding }: Options,
  training: Training,
): Promise<void> {
  const texts: string[] = [];
  for (const path of paths) texts.push((await readInput(path, encoding)).text);
  const pairs = parallel ? alignTexts(texts, paths) : texts.flatMap((text, index) => parsePairs(text, paths[index]));
  if (pairs.length === 0) throw new Error(`there are no pairs in ${paths.join(" or ")}`);
  tell(counted(pairs.length, "pair"));
  const listed = lexicon ? linesOf((await readInput(lexicon, encoding)).text) : [];
  const words = listed.flatMap((line) => line.split("\t")[0].trim() || []);
  await trainOnPairs(kind, countPairs(pairs), words, training);
}

function alignTexts(texts: readonly string[], paths: readonly string[]): TypoPair[] {
  if (texts.length !== 2) throw new Error("--parallel needs two texts: the old one and the new one");
  const [written, meant] = texts.map((text) => linesOf(text.trimEnd()));
  if (written.length !== meant.length)
    throw new Error(`${paths[0]} has ${counted(written.length, "line")}, but ${paths[1]} has ${meant.length}`);
  return written.flatMap((line, index) => {
    const [isEmpty, isOtherEmpty] = [line, meant[index]].map((one) => one.trim() === "");
    if (isEmpty !== isOtherEmpty)
      throw new Error(`${paths[isEmpty ? 0 : 1]}:${index + 1}: the line is empty, and the other text's is not`);
    return alignSentence(line, meant[index]);
  });
}
