import { LEAST_ODDS, type Screen } from "../../core/screen/screen.ts";
import { TAG_COUNT, Tag } from "../../core/screen/tags.ts";
import type { Encoder } from "../network/network.ts";
import { SCREEN_POSITIONS, SCREEN_WIDTH } from "./encoder.ts";
import type { WordPieces } from "./word-pieces.ts";

/** What a query is scored against: each piece's embedding as bytes with a scale, and its bias. */
export interface PieceTable {
  readonly bytes: Int8Array;
  readonly scales: Float32Array;
  readonly biases: Float32Array;
}

/** A network behind the `Screen` interface. Each sequence is a run of its own, so none affects another. */
export function createNeuralScreen(encode: Encoder, { sequencesOf, piecesOf }: WordPieces, table: PieceTable): Screen {
  /** Training keeps the normalizer near 1, so this needs no softmax. */
  function logProbability(query: Float32Array, word: string): number {
    const pieces = piecesOf(word);
    return pieces.reduce((sum, piece) => {
      let product = 0;
      for (let at = 0; at < SCREEN_WIDTH; at++) product += query[at] * table.bytes[piece * SCREEN_WIDTH + at];
      return sum + (product * table.scales[piece]) / Math.sqrt(pieces.length) + table.biases[piece];
    }, 0);
  }

  return {
    async read(window) {
      const rows = new Map<number, { index: number; outputs: Float32Array[] }>();
      for (const { tokens, shapes, tokenAt } of sequencesOf(window)) {
        const outputs = await encode({
          tokens: Int32Array.from(tokens),
          shapes: Int32Array.from(shapes),
          positions: Int32Array.from(tokens, (_, index) => Math.min(index, SCREEN_POSITIONS - 1)),
        });
        for (const [offset, index] of tokenAt) rows.set(offset, { index, outputs });
      }
      return {
        tagOdds(offset, tag) {
          const row = rows.get(offset);
          const [logits, first] = [row?.outputs[0], (row?.index ?? 0) * TAG_COUNT];
          return logits ? Math.max(LEAST_ODDS, logits[first + tag] - logits[first + Tag.keep]) : LEAST_ODDS;
        },
        meant(offset, word) {
          const row = rows.get(offset);
          const query = row?.outputs[1].subarray(row.index * SCREEN_WIDTH);
          return query ? Math.min(0, logProbability(query, word.toLowerCase())) : LEAST_ODDS;
        },
      };
    },
  };
}
