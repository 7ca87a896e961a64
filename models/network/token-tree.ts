import { cached } from "../../core/helpers/memo.ts";
import { BATCH_TOKENS, type Batch, MASKED, type Network } from "./network.ts";

export interface TokenNode {
  readonly token: number;
  readonly position: number;
  readonly parent?: TokenNode;
  children?: Map<number, TokenNode>;
  /** Of this token after its ancestors; NaN until it has been evaluated. */
  logProbability: number;
  /** Its keys and values, once the network has read it. A leaf is never read. */
  state?: Float32Array;
}

/** Token sequences that share their beginnings. Each token is computed once, and sees only its ancestors. */
export class TokenTree {
  readonly root: TokenNode;
  readonly #network: Network;

  constructor(network: Network, firstToken: number) {
    this.#network = network;
    this.root = { token: firstToken, position: 0, logProbability: 0 };
  }

  /** The nodes of `tokens` in a line below `parent`. */
  extend(parent: TokenNode, tokens: readonly number[]): TokenNode[] {
    let node = parent;
    return tokens.map((token) => {
      node.children ??= new Map();
      const position = node.position + 1;
      node = cached(node.children, token, () => ({ token, position, parent: node, logProbability: Number.NaN }));
      return node;
    });
  }

  /** Gives some nodes their log-probabilities. The network reads only their ancestors. */
  async evaluate(wanted: readonly TokenNode[]): Promise<void> {
    // The nodes to read, each after its parent, with their children that are wanted.
    const waiting = new Map<TokenNode, TokenNode[]>();
    for (const node of new Set(wanted)) {
      if (!node.parent || !Number.isNaN(node.logProbability)) continue;
      const unread = [node.parent];
      while (unread[0].parent && !unread[0].parent.state && !waiting.has(unread[0].parent))
        unread.unshift(unread[0].parent);
      for (const ancestor of unread) cached(waiting, ancestor, () => []);
      waiting.get(node.parent)?.push(node);
    }
    const entries = [...waiting];
    const size = Math.ceil(entries.length / Math.ceil(entries.length / BATCH_TOKENS));
    for (let start = 0; start < entries.length; start += size) await this.#read(entries.slice(start, start + size));
  }

  async #read(entries: readonly [TokenNode, TokenNode[]][]): Promise<void> {
    const nodes = entries.map(([node]) => node);
    const picked = entries.flatMap(([, children]) => children);
    const { logProbabilities, states } = await this.#network.forward({
      tokens: Int32Array.from(nodes, (node) => node.token),
      positions: Int32Array.from(nodes, (node) => Math.min(node.position, this.#network.positions - 1)),
      pickedRows: Int32Array.from(entries.flatMap(([, children], row) => children.map(() => row))),
      pickedTokens: Int32Array.from(picked, (node) => node.token),
      ...this.#context(nodes),
    });
    const width = this.#network.stateWidth;
    nodes.forEach((node, row) => {
      node.state = states.subarray(row * width, (row + 1) * width);
    });
    picked.forEach((node, index) => {
      node.logProbability = logProbabilities[index];
    });
  }

  /** Only ancestors go into the past, so that attention does not pay for abandoned branches. */
  #context(nodes: readonly TokenNode[]): Pick<Batch, "past" | "mask" | "parents"> {
    const earlier = new Set<TokenNode>();
    const inBatch = new Set(nodes);
    for (const { parent } of nodes) {
      for (let node = parent; node && !inBatch.has(node) && !earlier.has(node); node = node.parent) earlier.add(node);
    }
    const width = this.#network.stateWidth;
    const past = new Float32Array(earlier.size * width);
    const columns = new Map<TokenNode, number>();
    for (const node of earlier) {
      past.set(node.state as Float32Array, columns.size * width);
      columns.set(node, columns.size);
    }
    for (const node of nodes) columns.set(node, columns.size);

    const mask = new Float32Array(nodes.length * columns.size).fill(MASKED);
    nodes.forEach((last, row) => {
      for (let node: TokenNode | undefined = last; node; node = node.parent) {
        mask[row * columns.size + (columns.get(node) as number)] = 0;
      }
    });
    return {
      past,
      mask,
      parents: Int32Array.from(nodes, ({ parent }) => (parent ? (columns.get(parent) as number) : -1)),
    };
  }
}
