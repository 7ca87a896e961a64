/** For each piece of a source word, the cost of each piece that it may become. `#` is a word's edge. */
export type EditRules = Record<string, Record<string, number>>;

export const EDGE = "#";
export const LONGEST_PIECE = 4;
/** The lengths of a piece, from 0 up. */
export const PIECE_LENGTHS = LONGEST_PIECE + 1;
export const NO_PIECE = 0;
const EMPTY_PIECE = 1;
const FILTER_BITS = 18;

/** The rules with their pieces as numbers. The channel asks for some hundred for each candidate. */
export class RuleIndex {
  readonly #letters = new Uint16Array(2 ** 16);
  readonly #width: number;
  /** The piece that is one letter longer. */
  readonly #longer: Int32Array;
  readonly #isRewritten: Uint8Array;
  /** A bit for the hash of each rule's key. It rules out nearly all look-ups, which would be most of the time. */
  readonly #filter = new Int32Array(2 ** FILTER_BITS / 32);
  readonly #costs = new Map<number, number>();

  constructor(rules: EditRules) {
    const pieces = new Set(Object.entries(rules).flatMap(([piece, costs]) => [piece, ...Object.keys(costs)]));
    const alphabet = [...new Set([...pieces].join("").split(""))];
    for (const [index, letter] of alphabet.entries()) this.#letters[letter.charCodeAt(0)] = index + 1;
    this.#width = alphabet.length + 1;
    const ids = new Map([["", EMPTY_PIECE]]);
    for (const piece of pieces)
      for (let end = 1; end <= piece.length; end++)
        if (!ids.has(piece.slice(0, end))) ids.set(piece.slice(0, end), ids.size + 1);
    const idOf = (piece: string): number => ids.get(piece) as number;
    this.#longer = new Int32Array((ids.size + 1) * this.#width);
    for (const [piece, id] of ids)
      if (piece !== "")
        this.#longer[idOf(piece.slice(0, -1)) * this.#width + this.#letters[piece.charCodeAt(piece.length - 1)]] = id;
    this.#isRewritten = new Uint8Array(ids.size + 1);
    for (const [piece, costs] of Object.entries(rules)) {
      for (const [result, cost] of Object.entries(costs)) {
        const key = idOf(piece) * this.#isRewritten.length + idOf(result);
        this.#isRewritten[idOf(piece)] = 1;
        this.#filter[hashOf(key) >>> 5] |= 1 << hashOf(key);
        this.#costs.set(key, cost);
      }
    }
  }

  /** Writes, for each place in a word, the piece of each length that begins there. */
  findPieces(word: string, pieces: Int32Array): void {
    for (let start = 0; start < word.length; start++) {
      for (let length = 0, piece = EMPTY_PIECE; length < PIECE_LENGTHS; length++) {
        pieces[start * PIECE_LENGTHS + length] = piece;
        piece =
          start + length < word.length
            ? this.#longer[piece * this.#width + this.#letters[word.charCodeAt(start + length)]]
            : NO_PIECE;
      }
    }
  }

  isRewritten(piece: number): boolean {
    return this.#isRewritten[piece] !== 0;
  }

  cost(piece: number, result: number): number | undefined {
    const key = piece * this.#isRewritten.length + result;
    const hash = hashOf(key);
    return this.#filter[hash >>> 5] & (1 << hash) ? this.#costs.get(key) : undefined;
  }
}

function hashOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
