import { LEAST_ODDS, type Screen } from "../../core/screen/screen.ts";
import { TAG_COUNT, Tag } from "../../core/screen/tags.ts";
import { MASKED, type Network } from "../network/network.ts";
import { createSentenceEncoder, positionOf, type Sentence, type WordPieceDescription } from "./word-pieces.ts";

/** Attention costs the square of a batch's length, though each sentence sees only itself. */
const BATCH_TOKENS = 96;

/** A network behind the `Screen` interface. It reads a sentence at a time. */
export function createNeuralScreen(network: Network, tokenizer: WordPieceDescription): Screen {
  const encode = createSentenceEncoder(tokenizer);
  return {
    async tag(window) {
      const rows = new Map<number, Float32Array>();
      for (const sentences of inBatches(encode(window))) {
        const logProbabilities = await read(network, sentences);
        let first = 0;
        for (const { tokens, tokenAt } of sentences) {
          for (const [offset, index] of tokenAt)
            rows.set(offset, logProbabilities.subarray((first + index) * TAG_COUNT));
          first += tokens.length;
        }
      }
      return (offset, tag) => {
        const row = rows.get(offset);
        return row ? Math.max(LEAST_ODDS, row[tag] - row[Tag.keep]) : LEAST_ODDS;
      };
    },
  };
}

function inBatches(sentences: readonly Sentence[]): Sentence[][] {
  const batches: Sentence[][] = [];
  let room = 0;
  for (const sentence of sentences) {
    if (sentence.tokens.length > room) {
      batches.push([]);
      room = BATCH_TOKENS;
    }
    batches[batches.length - 1].push(sentence);
    room -= sentence.tokens.length;
  }
  return batches;
}

/** Returns the log-probability of every tag for every token. */
async function read(network: Network, sentences: readonly Sentence[]): Promise<Float32Array> {
  const tokens = Int32Array.from(sentences.flatMap((sentence) => sentence.tokens));
  const count = tokens.length;
  const positions = new Int32Array(count);
  const mask = new Float32Array(count * count).fill(MASKED);
  let first = 0;
  for (const { length } of sentences.map((sentence) => sentence.tokens)) {
    for (let row = first; row < first + length; row++) {
      positions[row] = positionOf(row - first);
      mask.fill(0, row * count + first, row * count + first + length);
    }
    first += length;
  }
  const cells = new Int32Array(count * TAG_COUNT);
  const { logProbabilities } = await network.forward({
    tokens,
    positions,
    mask,
    past: new Float32Array(0),
    parents: new Int32Array(count).fill(-1),
    pickedRows: cells.map((_, cell) => cell / TAG_COUNT),
    pickedTokens: cells.map((_, cell) => cell % TAG_COUNT),
  });
  return logProbabilities;
}
