import { deletionCost, insertionCost, replacementCost, TRANSPOSITION_COST } from "./keyboard.ts";
import { BECOMES, EDGE, ROOT, type RuleIndex } from "./rule-index.ts";

/** A path that is this much dearer than another at the same source letter is given up. */
const WIDEST_DETOUR = 17;
let table = new Float64Array(0);

/** Weighted Levenshtein distance with rules that see their context, as in Norma. Any other edit is a missed key. */
export function weightedDistance(rules: RuleIndex, sourceWord: string, targetWord: string): number {
  const source = EDGE + sourceWord + EDGE;
  const target = EDGE + targetWord + EDGE;
  const width = target.length + 1;
  const size = (source.length + 1) * width;
  if (size > table.length) table = new Float64Array(size);
  table.fill(Number.POSITIVE_INFINITY, 0, size);
  table[0] = 0;
  for (let row = 0; row < source.length; row++) {
    const from = source[row];
    const before = source[Math.max(0, row - 1)];
    const pieces = piecesAt(rules, source, row);
    let limit = Number.MAX_VALUE;
    for (let cell = row * width; cell < (row + 1) * width; cell++) limit = Math.min(limit, table[cell] + WIDEST_DETOUR);
    for (let column = 0; column < target.length; column++) {
      const cell = row * width + column;
      const sofar = table[cell];
      if (sofar > limit) continue;
      const to = target[column];
      offer(cell + width + 1, sofar + replacementCost(from, to));
      offer(cell + width, sofar + deletionCost(from));
      offer(cell + 1, sofar + insertionCost(to, before, from));
      if (from === target[column + 1] && to === source[row + 1])
        offer(cell + 2 * width + 2, sofar + TRANSPOSITION_COST);
      for (let rows = 1; rows <= pieces.length; rows++) {
        for (let columns = 0, node = pieces[rows - 1]; node !== undefined; columns++) {
          offer(cell + rows * width + columns, sofar + rules.costs[node]);
          node = rules.after(node, target, column + columns);
        }
      }
    }
  }
  return Math.min(table[size - 1], WIDEST_DETOUR * Math.max(source.length, target.length));
}

/** For each piece that begins at a place in a word, from the shortest up, the node at which its results begin. */
function piecesAt(rules: RuleIndex, word: string, start: number): (number | undefined)[] {
  const pieces: (number | undefined)[] = [];
  for (let node = rules.after(ROOT, word, start); node !== undefined; ) {
    pieces.push(rules.after(node, BECOMES));
    node = rules.after(node, word, start + pieces.length);
  }
  return pieces;
}

function offer(cell: number, cost: number): void {
  if (cost < table[cell]) table[cell] = cost;
}
