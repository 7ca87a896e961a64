import type { PrefixTree } from "./prefix-tree.ts";

/** One step of the search: the next `letters` of the word are replaced by `piece`. */
export interface Rewrite {
  /** At least one, so that the search always moves on. */
  readonly letters: number;
  readonly piece: string;
  readonly cost: number;
}

/** A hypothesis: the lexicon prefix that the letters so far were rewritten to, and at what cost. */
export interface Reached {
  readonly tree: PrefixTree;
  readonly lastPiece: string;
  readonly cost: number;
}

const BEAM_WIDTH = 20;

/** A beam search that rewrites a word from left to right. It returns the lexicon words that cost at most `limit`. */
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
