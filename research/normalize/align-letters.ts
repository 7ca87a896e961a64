import { increase } from "../../core/helpers/counts.ts";
import type { CountedPair } from "./pairs.ts";

const LONGEST_PIECE = 3;
const ROUNDS = 4;

/**
 * Aligns each pair: every letter of the source gets the piece of the target that it became, of zero to three letters.
 * Each round takes its costs from the counts of the round before, so that a change such as "zh" to "č" is aligned the
 * same way in every word.
 */
export function alignLetters(pairs: readonly CountedPair[]): (string[] | undefined)[] {
  let costOf = plainCost;
  for (let round = 1; ; round++) {
    const alignments = pairs.map((pair) => align(pair, costOf));
    if (round === ROUNDS) return alignments;
    const counts = new Map<string, number>();
    const totals = new Map<string, number>();
    alignments.forEach((pieces, index) => {
      pieces?.forEach((piece, at) => {
        increase(counts, pairs[index].source[at] + piece);
        increase(totals, pairs[index].source[at]);
      });
    });
    costOf = (letter, piece) =>
      Math.log(
        (1 + (totals.get(letter) ?? 0)) / ((counts.get(letter + piece) ?? 0) + Math.exp(-plainCost(letter, piece))),
      );
  }
}

function plainCost(letter: string, piece: string): number {
  return 3 * Math.max(piece === letter ? 0 : 1, piece.length - Number(piece.includes(letter)));
}

function align({ source, target }: CountedPair, costOf: typeof plainCost): string[] | undefined {
  if (target.length > LONGEST_PIECE * source.length) return undefined;
  const width = target.length + 1;
  const costs = new Float64Array((source.length + 1) * width).fill(Number.POSITIVE_INFINITY);
  const lengths = new Uint8Array(costs.length);
  costs[0] = 0;
  for (let row = 0; row < source.length; row++) {
    for (let column = 0; column < width && column <= LONGEST_PIECE * row; column++) {
      for (let length = 0; length <= LONGEST_PIECE && column + length < width; length++) {
        const cost = costs[row * width + column] + costOf(source[row], target.slice(column, column + length));
        const cell = (row + 1) * width + column + length;
        if (cost < costs[cell] - 1e-9) [costs[cell], lengths[cell]] = [cost, length];
      }
    }
  }
  const pieces: string[] = [];
  for (let row = source.length, column = target.length; row > 0; row--) {
    const length = lengths[row * width + column];
    pieces[row - 1] = target.slice(column - length, column);
    column -= length;
  }
  return pieces;
}
