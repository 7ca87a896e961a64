import { editsBetween } from "./edit-distance.ts";

/** For each piece of a source word, the cost of each piece that it may become. `#` is a word's edge. */
export type EditRules = Record<string, Record<string, number>>;

export interface WeightedPair {
  readonly source: string;
  readonly target: string;
  readonly weight: number;
}

/** The costs of single edits, for where no rule applies or a rule is dearer. */
export interface PlainEditCosts {
  deletion(letter: string): number;
  insertion(letter: string, before: string, after: string): number;
  replacement(from: string, to: string): number;
  readonly transposition: number;
}

export const EDGE = "#";
export const LONGEST_PIECE = 4;
/** A path that is this much dearer than another at the same source letter is given up. */
const WIDEST_DETOUR = 17;

/** Weighted Levenshtein distance with rules that see their context, as in Norma. It assumes no alphabet and no direction. */
export class WeightedEdits {
  readonly #rules: Map<string, Map<string, number>>;
  readonly #plain: PlainEditCosts;

  constructor(rules: EditRules, plain: PlainEditCosts) {
    this.#rules = new Map(Object.entries(rules).map(([piece, costs]) => [piece, new Map(Object.entries(costs))]));
    this.#plain = plain;
  }

  /** The cost of the cheapest way to turn one word into the other. */
  cost(sourceWord: string, targetWord: string): number {
    const source = EDGE + sourceWord + EDGE;
    const target = EDGE + targetWord + EDGE;
    const width = target.length + 1;
    const table = new Float64Array((source.length + 1) * width).fill(Number.POSITIVE_INFINITY);
    const offer = (cell: number, cost: number): void => {
      if (cost < table[cell]) table[cell] = cost;
    };
    const targetPieces = Array.from({ length: target.length }, (_, column) => piecesAt(target, column));
    table[0] = 0;
    for (let row = 0; row < source.length; row++) {
      const from = source[row];
      const rules = piecesAt(source, row).map((piece) => this.#rules.get(piece));
      let limit = Number.MAX_VALUE;
      for (let cell = row * width; cell < (row + 1) * width; cell++)
        limit = Math.min(limit, table[cell] + WIDEST_DETOUR);
      for (let column = 0; column < target.length; column++) {
        const cell = row * width + column;
        const sofar = table[cell];
        if (sofar > limit) continue;
        const to = target[column];
        offer(cell + width + 1, sofar + (from === to ? 0 : this.#plain.replacement(from, to)));
        offer(cell + width, sofar + this.#plain.deletion(from));
        offer(cell + 1, sofar + this.#plain.insertion(to, source[row - 1] ?? EDGE, from));
        if (from === target[column + 1] && to === source[row + 1])
          offer(cell + 2 * width + 2, sofar + this.#plain.transposition);
        for (let rows = 1; rows < rules.length; rows++) {
          const costs = rules[rows];
          for (let columns = 0; costs && columns < targetPieces[column].length; columns++) {
            const cost = costs.get(targetPieces[column][columns]);
            if (cost !== undefined) offer(cell + rows * width + columns, sofar + cost);
          }
        }
      }
    }
    return Math.min(table[table.length - 1], WIDEST_DETOUR * Math.max(source.length, target.length));
  }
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
      for (const piece of piecesAt(source, at)) seen.set(piece, (seen.get(piece) ?? 0) + weight);
    }
    for (const [piece, result] of rewritesOf(source, EDGE + pair.target + EDGE)) {
      const results = rewritten.get(piece) ?? new Map<string, number>();
      rewritten.set(piece, results.set(result, (results.get(result) ?? 0) + weight));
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
