import { readTokenizer } from "../../../models/folder/model-folder.ts";
import { eagerOperations } from "../../../models/runtime/tfjs-operations.ts";
import { SCREEN_POSITIONS, screenOutputs, screenShapes, WORD_EMBEDDINGS } from "../../../models/screen/encoder.ts";
import { SHIPPED_SCREEN, screenWeights } from "../../../models/screen/open-screen.ts";
import { stepByStep } from "../../../models/translator/encoder-decoder.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { inBatches } from "../batches.ts";
import { type Corpus, leadingWords } from "../corpus.ts";
import { crossEntropy, NO_TARGET } from "../gradients.ts";
import { rowLayout, WATCHED_WORDS } from "../language-task.ts";
import type { Recipe } from "../recipes.ts";
import type { Task } from "../trainer.ts";
import { createExampleMaker, type Example } from "./examples.ts";

/** To tag the errors that are put into a user's text, starting from the shipped screen. */
export function screenTask({ batch }: Recipe, corpus: Corpus): Task<Example[]> {
  const tokenizer = readTokenizer(SHIPPED_SCREEN, true);
  const [examplesOf, shipped] = [createExampleMaker(tokenizer), screenWeights(SHIPPED_SCREEN)];

  /** Only sequences of one length share a batch, since every token would see the padding. */
  function batched(paragraphs: readonly string[], seed: number): Example[][] {
    const random = seededRandom(seed);
    const byLength: Example[][] = Array.from({ length: SCREEN_POSITIONS + 1 }, () => []);
    for (const example of paragraphs.flatMap((text) => examplesOf(text, random)))
      byLength[example.tokens.length].push(example);
    return shuffled(
      byLength.flatMap((examples, length) => inBatches(examples, () => length, batch, random)),
      random,
    );
  }

  return {
    shapes: screenShapes(Object.keys(tokenizer.model.vocab).length),
    pretrained: (name) => shipped(name).data,
    frozen: [WORD_EMBEDDINGS],
    parts: corpus.parts,
    batchesOf: (part, epoch) => batched(corpus.part(part), 1 + epoch * corpus.parts + part),
    heldOut: batched(leadingWords(corpus.heldOut, WATCHED_WORDS), 0),
    targetsIn: (examples) => examples.flatMap(({ tags }) => tags).filter((tag) => tag !== NO_TARGET).length,
    loss(tf, examples, parameters) {
      const [tokens, shapes, tags] = (["tokens", "shapes", "tags"] as const).map((key) =>
        examples.map((one) => one[key]),
      );
      const layout = { ...rowLayout(tf, tokens, "both sides"), shapes: stepByStep(shapes, 0) };
      const [logits] = screenOutputs(eagerOperations(tf, parameters, layout), false);
      return crossEntropy(tf, logits, stepByStep(tags, NO_TARGET));
    },
  };
}
