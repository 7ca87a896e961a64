import { NO_ODDS, type Screen } from "../../core/screen/screen.ts";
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

const NO_OPINION = new Float32Array(TAG_COUNT).fill(NO_ODDS);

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
      const rows = new Map<number, { odds: Float32Array; slip: number; query: Float32Array }>();
      for (const { tokens, shapes, tokenAt } of sequencesOf(window)) {
        const [logits, queries] = await encode({
          tokens: Int32Array.from(tokens),
          shapes: Int32Array.from(shapes),
          positions: Int32Array.from(tokens, (_, index) => Math.min(index, SCREEN_POSITIONS - 1)),
        });
        for (const [offset, index] of tokenAt) {
          const odds = logits.subarray(index * TAG_COUNT, (index + 1) * TAG_COUNT);
          let slip = NO_ODDS;
          for (let tag = 0, keep = odds[Tag.keep]; tag < TAG_COUNT; tag++) {
            odds[tag] = Math.max(NO_ODDS, odds[tag] - keep);
            if (tag > Tag.misspelled) slip = Math.max(slip, odds[tag]);
          }
          rows.set(offset, { odds, slip, query: queries.subarray(index * SCREEN_WIDTH) });
        }
      }
      return {
        tagOdds: (offset) => rows.get(offset)?.odds ?? NO_OPINION,
        slipOdds: (offset) => rows.get(offset)?.slip ?? NO_ODDS,
        meant(offset, word) {
          const query = rows.get(offset)?.query;
          // A rare word of many pieces would otherwise score far below its frequency.
          return query ? Math.max(NO_ODDS, Math.min(0, logProbability(query, word.toLowerCase()))) : NO_ODDS;
        },
      };
    },
  };
}
