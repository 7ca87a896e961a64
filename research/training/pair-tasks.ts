// What the encoder-decoder learns from: pairs of words for Bochum-2, and noised sentences for TranslationSpell.

import { sentencesOf } from "../../core/prose/windows.ts";
import { EncoderDecoder, type EncoderDecoderConfig, stepByStep } from "../../models/translator/encoder-decoder.ts";
import type { Symbols } from "../../models/translator/symbols.ts";
import { characterNoise } from "../evaluation/noise.ts";
import { seededRandom, shuffled } from "../evaluation/random.ts";
import type { CountedPair } from "../normalize/pairs.ts";
import { inBatches } from "./batches.ts";
import { type Corpus, leadingWords } from "./corpus.ts";
import { crossEntropy, lstmSequence, NO_TARGET } from "./gradients.ts";
import { WATCHED_WORDS } from "./language-task.ts";
import type { PairRecipe, TranslationRecipe } from "./recipes.ts";
import { encoderDecoderShapes } from "./shapes.ts";
import type { Task } from "./trainer.ts";

interface Example {
  readonly source: readonly number[];
  readonly target: readonly number[];
}

/** The thesis's chance of an error at each character. */
const NOISE_RATE = 0.05;
const WATCHED_PAIRS = 1000;

export function translationTask(
  recipe: TranslationRecipe,
  config: EncoderDecoderConfig,
  symbols: Symbols,
  corpus: Corpus,
): Task<Example[]> {
  function batched(paragraphs: readonly string[], seed: number): Example[][] {
    const random = seededRandom(seed);
    const examples = paragraphs
      .flatMap((text) => sentencesOf(text, recipe.longestSentence).map(({ start, end }) => text.slice(start, end)))
      .map((text) => ({
        source: symbols.source(characterNoise(text, NOISE_RATE, random)),
        target: symbols.target(text),
      }));
    return inBatches(examples, ({ source }) => source.length, recipe.batch, random);
  }
  return {
    ...encoderDecoderLoss(config, symbols, recipe.dropout),
    parts: corpus.parts,
    batchesOf: (part, epoch) => batched(corpus.part(part), 1 + epoch * corpus.parts + part),
    heldOut: batched(leadingWords(corpus.heldOut, WATCHED_WORDS), 0),
  };
}

/** Frequent pairs count by the root of their number, or a few short words would take up most of the training. */
export function dampedPairs(pairs: readonly CountedPair[]): CountedPair[] {
  return pairs.flatMap((pair) => Array.from({ length: Math.round(Math.sqrt(pair.count)) }, () => pair));
}

export function wordTask(
  recipe: PairRecipe,
  config: EncoderDecoderConfig,
  symbols: Symbols,
  pairs: readonly CountedPair[],
): Task<Example[]> {
  // The held-out pairs are running tokens, so they hold seen and unseen words as new text does.
  const total = pairs.reduce((sum, { count }) => sum + count, 0);
  const tokens = shuffled(
    pairs.flatMap(({ count }, index) => Array.from({ length: count }, () => index)),
    seededRandom(0),
  );
  const held = tokens.slice(0, Math.min(WATCHED_PAIRS, Math.floor(total / 50)));
  const counts = pairs.map(({ count }) => count);
  for (const index of held) counts[index]--;
  const exampleOf = ({ source, target }: CountedPair): Example => ({
    source: symbols.source(source),
    target: symbols.target(target),
  });
  const examples = dampedPairs(pairs.map((pair, index) => ({ ...pair, count: counts[index] }))).map(exampleOf);
  // Coarse lengths keep the uses of one word out of each other's batch.
  const batched = (some: readonly Example[], seed: number): Example[][] =>
    inBatches(some, ({ source }) => Math.ceil(source.length / 5) * 5, recipe.batch, seededRandom(seed));
  return {
    ...encoderDecoderLoss(config, symbols, recipe.dropout),
    parts: 1,
    batchesOf: (_, epoch) => batched(examples, epoch),
    heldOut: batched(held.length > 0 ? held.map((index) => exampleOf(pairs[index])) : examples, 0),
  };
}

function encoderDecoderLoss(
  config: EncoderDecoderConfig,
  symbols: Symbols,
  dropout: number,
): Pick<Task<Example[]>, "shapes" | "loss" | "targetsIn"> {
  return {
    shapes: encoderDecoderShapes(config),
    targetsIn: (examples) => examples.reduce((sum, { target }) => sum + target.length, 0),
    loss(tf, examples, parameters, isTraining) {
      const network = new EncoderDecoder(tf, config, parameters, isTraining ? { dropout, lstmSequence } : undefined);
      const targets = examples.map(({ target }) => target);
      const logits = network.follow(network.encode(examples.map(({ source }) => source)), targets, symbols);
      return crossEntropy(tf, logits, stepByStep(targets, NO_TARGET));
    },
  };
}
