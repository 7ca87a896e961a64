import { llama } from "../../models/network/llama.ts";
import { lstm } from "../../models/network/lstm.ts";
import { MASKED } from "../../models/network/network.ts";
import { withHead } from "../../models/network/operations.ts";
import type { Tfjs } from "../../models/runtime/tfjs-native.ts";
import { attention, eagerOperations, type Layout } from "../../models/runtime/tfjs-operations.ts";
import { type ChunkEncoder, TokenizedText } from "../../models/tokenized-text.ts";
import { stepByStep } from "../../models/translator/encoder-decoder.ts";
import { seededRandom } from "../evaluation/random.ts";
import { inBatches } from "./batches.ts";
import { type Corpus, leadingWords } from "./corpus.ts";
import { crossEntropy, lstmSequence, NO_TARGET } from "./gradients.ts";
import type { LanguageRecipe } from "./recipes.ts";
import { llamaShapes, lstmShapes } from "./shapes.ts";
import type { Task } from "./trainer.ts";

/** Enough to follow the training, and quick to score. */
export const WATCHED_WORDS = 4000;

/** To predict each token of a paragraph from those before it. */
export function languageTask(
  { config, batch }: LanguageRecipe,
  corpus: Corpus,
  encoder: ChunkEncoder,
): Task<number[][]> {
  const [definition, shapes] =
    config.model_type === "lstm" ? [lstm(config), lstmShapes(config)] : [llama(config), llamaShapes(config)];
  const batched = (paragraphs: readonly string[], seed: number): number[][][] =>
    inBatches(
      paragraphs.map((text) => new TokenizedText(text, encoder).tokens),
      ({ length }) => length - 1,
      batch,
      seededRandom(seed),
    );
  return {
    shapes,
    parts: corpus.parts,
    batchesOf: (part, epoch) => batched(corpus.part(part), epoch * corpus.parts + part),
    heldOut: batched(leadingWords(corpus.heldOut, WATCHED_WORDS), 0),
    targetsIn: (sequences) => sequences.reduce((sum, { length }) => sum + length - 1, 0),
    loss(tf, sequences, parameters) {
      const layout = rowLayout(
        tf,
        sequences.map((tokens) => tokens.slice(0, -1)),
      );
      const logits = definition.logits(eagerOperations(tf, withHead(config.tie_word_embeddings, parameters), layout));
      return crossEntropy(
        tf,
        logits,
        stepByStep(
          sequences.map((tokens) => tokens.slice(1)),
          NO_TARGET,
        ),
      );
    },
  };
}

/** Padding comes last in a sequence, where no real token that looks only to the left sees it. */
export function rowLayout(
  tf: Tfjs,
  sequences: readonly (readonly number[])[],
  sees: "left" | "both sides" = "left",
): Layout {
  const tokens = stepByStep(sequences, 0);
  const length = tokens.length / sequences.length;
  const mask = Float32Array.from({ length: length * length }, (_, cell) =>
    sees === "left" && cell % length > cell / length ? MASKED : 0,
  );
  return {
    tokens,
    positions: tokens.map((_, index) => index / sequences.length),
    attend(queries, keys, values, shape) {
      const inputs = [queries, keys, values].map((x) => tf.reshape(x, [length, -1]));
      return tf.reshape(attention(tf, inputs, tf.tensor2d(mask, [length, length]), shape), queries.shape);
    },
    lstm: (gates, recurrent) =>
      lstmSequence(tf, gates, recurrent, tf.zeros([sequences.length, recurrent.shape[1] as number])),
  };
}
