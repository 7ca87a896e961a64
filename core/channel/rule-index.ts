/** For each piece of a source word, the cost of each piece that it may become. `#` is a word's edge. */
export type EditRules = Record<string, Record<string, number>>;

export const EDGE = "#";
export const LONGEST_PIECE = 4;
export const ROOT = 0;
export const BECOMES = "\0";
const MOST_NODES = 2 ** 20;

/** The rules as a trie with numbered nodes. A rule's path is the letters of its piece, `BECOMES`, and those of its result. */
export class RuleIndex {
  readonly #edges = new Map<number, number>();
  /** A bit for each code that leads on from a node. It rules out most look-ups, which would be most of the time. */
  readonly #codes: number[] = [0];
  /** Of the rule that ends at each node. */
  readonly costs: number[] = [Number.POSITIVE_INFINITY];

  constructor(rules: EditRules) {
    for (const [piece, costs] of Object.entries(rules)) {
      const results = this.#add(ROOT, piece + BECOMES);
      for (const [result, cost] of Object.entries(costs)) this.costs[this.#add(results, result)] = cost;
    }
  }

  /** Where the letter at a place in a text leads from a node. */
  after(node: number, text: string, at = 0): number | undefined {
    if (at >= text.length) return undefined;
    const code = text.charCodeAt(at);
    return this.#codes[node] & (1 << code) ? this.#edges.get(code * MOST_NODES + node) : undefined;
  }

  #add(from: number, path: string): number {
    let node = from;
    for (let at = 0; at < path.length; at++) {
      if (this.after(node, path, at) === undefined) {
        this.#edges.set(path.charCodeAt(at) * MOST_NODES + node, this.costs.length);
        this.#codes[node] |= 1 << path.charCodeAt(at);
        this.#codes.push(0);
        this.costs.push(Number.POSITIVE_INFINITY);
      }
      node = this.after(node, path, at) as number;
    }
    return node;
  }
}
