import { EDGE, type EditRules, NO_PIECE, PIECE_LENGTHS, RuleIndex } from "./rule-index.ts";

/** The costs of single edits, for where no rule applies or a rule is dearer. */
export interface PlainEditCosts {
  deletion(letter: string): number;
  insertion(letter: string, before: string, after: string): number;
  replacement(from: string, to: string): number;
  readonly transposition: number;
}

const ASCII = 128;
/** A path that is this much dearer than another at the same source letter is given up. */
const WIDEST_DETOUR = 17;

/** Weighted Levenshtein distance with rules that see their context, as in Norma. It assumes no alphabet and no direction. */
export class WeightedEdits {
  readonly #rules: RuleIndex;
  readonly #plain: PlainEditCosts;
  /** The plain costs among ASCII letters, each 0 until it is first needed. */
  readonly #replacements = new Float64Array(ASCII ** 2);
  readonly #insertions = new Float64Array(ASCII ** 3);
  #table = new Float64Array(0);
  #sourcePieces = new Int32Array(0);
  #targetPieces = new Int32Array(0);

  constructor(rules: EditRules, plain: PlainEditCosts) {
    this.#rules = new RuleIndex(rules);
    this.#plain = plain;
  }

  /** The cost of the cheapest way to turn one word into the other. */
  cost(sourceWord: string, targetWord: string): number {
    const source = EDGE + sourceWord + EDGE;
    const target = EDGE + targetWord + EDGE;
    const width = target.length + 1;
    const size = (source.length + 1) * width;
    if (size > this.#table.length) {
      this.#table = new Float64Array(size);
      this.#sourcePieces = new Int32Array(size * PIECE_LENGTHS);
      this.#targetPieces = new Int32Array(size * PIECE_LENGTHS);
    }
    const rules = this.#rules;
    const table = this.#table.fill(Number.POSITIVE_INFINITY, 0, size);
    const sourcePieces = this.#sourcePieces;
    const targetPieces = this.#targetPieces;
    rules.findPieces(source, sourcePieces);
    rules.findPieces(target, targetPieces);
    table[0] = 0;
    for (let row = 0; row < source.length; row++) {
      const from = source.charCodeAt(row);
      const before = source.charCodeAt(Math.max(0, row - 1));
      const deletion = this.#plain.deletion(source[row]);
      let limit = Number.MAX_VALUE;
      for (let cell = row * width; cell < (row + 1) * width; cell++)
        limit = Math.min(limit, table[cell] + WIDEST_DETOUR);
      for (let column = 0; column < target.length; column++) {
        const cell = row * width + column;
        const sofar = table[cell];
        if (sofar > limit) continue;
        const to = target.charCodeAt(column);
        offer(table, cell + width + 1, from === to ? sofar : sofar + this.#replacement(from, to));
        offer(table, cell + width, sofar + deletion);
        offer(table, cell + 1, sofar + this.#insertion(to, before, from));
        if (
          column + 1 < target.length &&
          row + 1 < source.length &&
          from === target.charCodeAt(column + 1) &&
          to === source.charCodeAt(row + 1)
        )
          offer(table, cell + 2 * width + 2, sofar + this.#plain.transposition);
        for (let rows = 1; rows < PIECE_LENGTHS; rows++) {
          const piece = sourcePieces[row * PIECE_LENGTHS + rows];
          if (!rules.isRewritten(piece)) continue;
          for (let columns = 0; columns < PIECE_LENGTHS; columns++) {
            const result = targetPieces[column * PIECE_LENGTHS + columns];
            if (result === NO_PIECE) break;
            const cost = rules.cost(piece, result);
            if (cost !== undefined) offer(table, cell + rows * width + columns, sofar + cost);
          }
        }
      }
    }
    return Math.min(table[size - 1], WIDEST_DETOUR * Math.max(source.length, target.length));
  }

  #replacement(from: number, to: number): number {
    const at = (from | to) < ASCII ? from * ASCII + to : -1;
    if (at >= 0 && this.#replacements[at] > 0) return this.#replacements[at];
    const cost = this.#plain.replacement(String.fromCharCode(from), String.fromCharCode(to));
    if (at >= 0) this.#replacements[at] = cost;
    return cost;
  }

  #insertion(letter: number, before: number, after: number): number {
    const at = (letter | before | after) < ASCII ? (before * ASCII + after) * ASCII + letter : -1;
    if (at >= 0 && this.#insertions[at] > 0) return this.#insertions[at];
    const cost = this.#plain.insertion(
      String.fromCharCode(letter),
      String.fromCharCode(before),
      String.fromCharCode(after),
    );
    if (at >= 0) this.#insertions[at] = cost;
    return cost;
  }
}

function offer(table: Float64Array, cell: number, cost: number): void {
  if (cost < table[cell]) table[cell] = cost;
}
