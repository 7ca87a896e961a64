import type { PrefixTree } from "./prefix-tree.ts";

/** Some letters of a word become a piece of the result. */
export interface Rewrite {
  /** At least one. */
  readonly letters: number;
  readonly piece: string;
  readonly cost: number;
}

export interface Reached {
  readonly tree: PrefixTree;
  readonly lastPiece: string;
  readonly cost: number;
}

const BEAM_WIDTH = 20;

/** Rewrites a word from left to right, along the words of a lexicon only. Returns those that cost at most `limit`. */
export function searchLexicon(
  lexicon: PrefixTree,
  length: number,
  limit: number,
  rewritesAt: (position: number, reached: Reached) => readonly Rewrite[],
): Reached[] {
  const beams = Array.from({ length: length + 1 }, () => new Map<PrefixTree, Reached>());
  beams[0].set(lexicon, { tree: lexicon, lastPiece: "", cost: 0 });
  for (let position = 0; position < length; position++) {
    for (const reached of [...beams[position].values()].sort((a, b) => a.cost - b.cost).slice(0, BEAM_WIDTH)) {
      for (const { letters, piece, cost: added } of rewritesAt(position, reached)) {
        const cost = reached.cost + added;
        const tree = cost <= limit ? reached.tree.after(piece) : undefined;
        const beam = beams[position + letters];
        if (tree && cost < (beam.get(tree)?.cost ?? Number.POSITIVE_INFINITY))
          beam.set(tree, { tree, lastPiece: piece, cost });
      }
    }
  }
  return [...beams[length].values()].filter(({ tree }) => tree.isWord);
}
