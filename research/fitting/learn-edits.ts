import { editsBetween } from "../../core/channel/edit-distance.ts";
import { EDGE, type EditRules, LONGEST_PIECE } from "../../core/channel/rule-index.ts";
import { increase } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";

export interface WeightedPair {
  readonly source: string;
  readonly target: string;
  readonly weight: number;
}

/**
 * Counts each run of edits with up to two letters of context on either side (after Brill and Moore, 2000).
 * A rule's cost is the negated logarithm of how often its piece is rewritten so. Rules with less weight than `fewest` go.
 */
export function learnEditRules(pairs: readonly WeightedPair[], fewest: number, smoothing: number): EditRules {
  const seen = new Map<string, number>();
  const rewritten = new Map<string, Map<string, number>>();
  for (const { weight, ...pair } of pairs) {
    const source = EDGE + pair.source + EDGE;
    for (let at = 0; at < source.length; at++) {
      for (const piece of piecesAt(source, at)) increase(seen, piece, weight);
    }
    for (const [piece, result] of rewritesOf(source, EDGE + pair.target + EDGE)) {
      const results = cached(rewritten, piece, () => new Map());
      increase(results, result, weight);
    }
  }
  const rules: EditRules = {};
  for (const [piece, results] of [...rewritten].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const total = (seen.get(piece) as number) + smoothing;
    const costs = [...results]
      .filter(([, count]) => count >= fewest)
      .map(([result, count]) => [result, Number(Math.log(total / count).toFixed(1))]);
    if (costs.length > 0) rules[piece] = Object.fromEntries(costs);
  }
  return rules;
}

function* rewritesOf(source: string, target: string): Generator<[string, string]> {
  const edits = editsBetween(source, target);
  for (const [firstIndex, first] of edits.entries()) {
    for (let lastIndex = firstIndex; lastIndex < edits.length; lastIndex++) {
      const last = edits[lastIndex];
      const roomBefore = Math.min(2, first.from - (edits[firstIndex - 1]?.to ?? 0));
      const roomAfter = Math.min(2, (edits[lastIndex + 1]?.from ?? source.length) - last.to);
      for (let before = 0; before <= roomBefore; before++) {
        for (let after = 0; after <= roomAfter; after++) {
          const piece = source.slice(first.from - before, last.to + after);
          const result = target.slice(first.targetFrom - before, last.targetTo + after);
          if (piece !== "" && Math.max(piece.length, result.length) <= LONGEST_PIECE) yield [piece, result];
        }
      }
    }
  }
}

/** The pieces that begin at an index, by length, from the empty one up. */
function piecesAt(word: string, index: number): string[] {
  const pieces: string[] = [];
  for (let end = index; end <= Math.min(word.length, index + LONGEST_PIECE); end++) pieces.push(word.slice(index, end));
  return pieces;
}
