import { Tag } from "../../../core/screen/tags.ts";
import type { Matrix, Weights } from "../../../models/network/operations.ts";
import { crossEntropy, NO_TARGET } from "../../../models/runtime/tfjs-gradients.ts";
import { eagerOperations } from "../../../models/runtime/tfjs-operations.ts";
import {
  POSITION_EMBEDDINGS,
  SCREEN_NETWORK,
  SCREEN_POSITIONS,
  screenShapes,
  WORD_EMBEDDINGS,
} from "../../../models/screen/encoder.ts";
import type { WordPieceDescription } from "../../../models/screen/word-pieces.ts";
import { stepByStep } from "../../../models/translator/encoder-decoder.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { inBatches } from "../batches.ts";
import { type Corpus, leadingWords } from "../corpus.ts";
import { rowLayout, WATCHED_WORDS } from "../language-task.ts";
import type { Recipe } from "../recipes.ts";
import type { Task } from "../trainer.ts";
import { createExampleMaker, type TaggedSentence } from "./examples.ts";

/** The log-odds against `keep` that the other tags start at: about their share of the examples. */
const STARTING_ODDS = -6;

/** To tag the errors that are put into clean sentences, starting from a pretrained encoder. */
export function screenTask(
  { batch }: Recipe,
  corpus: Corpus,
  tokenizer: WordPieceDescription,
  encoder: Weights,
): Task<TaggedSentence[]> {
  const examplesOf = createExampleMaker(tokenizer);
  const shapes = screenShapes(Object.keys(tokenizer.model.vocab).length);

  /** Only sentences of one length share a batch, since every token would see the padding. */
  function batched(paragraphs: readonly string[], seed: number): TaggedSentence[][] {
    const random = seededRandom(seed);
    const byLength: TaggedSentence[][] = Array.from({ length: SCREEN_POSITIONS + 1 }, () => []);
    for (const sentence of paragraphs.flatMap((text) => examplesOf(text, random)))
      byLength[sentence.tokens.length].push(sentence);
    return shuffled(
      byLength.flatMap((sentences, length) => inBatches(sentences, () => length, batch, random)),
      random,
    );
  }

  function pretrained(name: string): Float32Array | undefined {
    if (name === "tags.bias") return new Float32Array(shapes[name][1]).fill(STARTING_ODDS).with(Tag.keep, 0);
    if (name === "tags.weight") return undefined;
    return name === POSITION_EMBEDDINGS ? withFirstSegment(encoder(name), encoder) : encoder(name).data;
  }

  return {
    shapes,
    pretrained,
    frozen: [WORD_EMBEDDINGS],
    parts: corpus.parts,
    batchesOf: (part, epoch) => batched(corpus.part(part), 1 + epoch * corpus.parts + part),
    heldOut: batched(leadingWords(corpus.heldOut, WATCHED_WORDS), 0),
    targetsIn: (sentences) => sentences.flatMap(({ tags }) => tags).filter((tag) => tag !== NO_TARGET).length,
    loss(tf, sentences, parameters) {
      const [tokens, tags] = [sentences.map((one) => one.tokens), sentences.map((one) => one.tags)];
      const logits = SCREEN_NETWORK.logits(eagerOperations(tf, parameters, rowLayout(tf, tokens, "both sides")));
      return crossEntropy(tf, logits, stepByStep(tags, NO_TARGET));
    },
  };
}

/** BERT adds an embedding for a token's segment. The screen's texts have one segment, so it joins the positions. */
function withFirstSegment({ data, columns }: Matrix, encoder: Weights): Float32Array {
  const segment = encoder("embeddings.token_type_embeddings.weight").data;
  return data.slice(0, SCREEN_POSITIONS * columns).map((value, cell) => value + segment[cell % columns]);
}
