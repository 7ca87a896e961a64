// The lexicon's nearest word, by the same learned edit weights as the spell checker's channel.
import { EDGE, type EditRules, LONGEST_PIECE } from "../../core/channel/rule-index.ts";
import { type Reached, type Rewrite, searchLexicon } from "./lexicon-search.ts";
import type { PrefixTree } from "./prefix-tree.ts";

/** The cost of deleting or replacing a letter where no learned edit applies. */
const ANY_EDIT = 7;

export class WeightedDistance {
  readonly #rules: Map<string, Rewrite[]>;

  constructor(rules: EditRules) {
    this.#rules = new Map(
      Object.entries(rules).map(([from, costs]) => [
        from,
        Object.entries(costs).map(([piece, cost]) => ({
          letters: from.length,
          piece: piece.replaceAll(EDGE, ""),
          cost,
        })),
      ]),
    );
  }

  wordsFor(word: string, lexicon: PrefixTree, limit: number): Reached[] {
    const source = EDGE + word + EDGE;
    const learned = Array.from({ length: source.length }, (_, position): Rewrite[] => [
      { letters: 1, piece: word.charAt(position - 1), cost: 0 },
      { letters: 1, piece: "", cost: ANY_EDIT },
      ...Array.from(
        { length: Math.min(LONGEST_PIECE, source.length - position) },
        (_, last) => this.#rules.get(source.slice(position, position + last + 1)) ?? [],
      ).flat(),
    ]);
    return searchLexicon(lexicon, source.length, limit, (position, { tree, cost }) =>
      cost + ANY_EDIT > limit
        ? learned[position]
        : [...learned[position], ...[...tree.branches.keys()].map((piece) => ({ letters: 1, piece, cost: ANY_EDIT }))],
    );
  }
}
