// Norma's rules, such as "y → ij / h _ #": what a letter becomes between its neighbours.

import { increase } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { alignLetters } from "./align-letters.ts";
import { type Reached, type Rewrite, searchLexicon } from "./lexicon-search.ts";
import type { CountedPair } from "./pairs.ts";
import type { PrefixTree } from "./prefix-tree.ts";

/** For each context, how often its letter became each piece. */
export type RewriteRules = [context: string, pieces: [piece: string, count: number][]][];

/** Words hold no spaces, so one can mark their edges. */
const EDGES = "   ";
/** A rule's contexts, from narrow to wide: [letters before, letters after, whether it sees the last piece written]. */
const CONTEXTS = [
  [0, 0, false],
  [0, 1, false],
  [1, 1, true],
  [1, 2, true],
  [2, 2, true],
  [2, 3, true],
  [3, 3, true],
] as const;
/** Witten-Bell smoothing: the count that is left to narrower contexts for each distinct piece that a context has seen. */
const TRUST_IN_NARROWER = 2;
const LEAST_PROBABILITY = 0.0003;

export function learnRewriteRules(pairs: readonly CountedPair[]): RewriteRules {
  const rules = new Map<string, Map<string, number>>();
  // Each distinct pair counts once, because the mapper answers for frequent words and rules are needed for rare ones.
  alignLetters(pairs).forEach((pieces, index) => {
    pieces?.forEach((piece, position) => {
      for (const context of contextsAt(pairs[index].source, position, pieces[position - 1] ?? "")) {
        const counts = cached(rules, context, () => new Map());
        increase(counts, piece);
      }
    });
  });
  return [...rules].map(([context, counts]) => [context, [...counts]]);
}

export class Rewriter {
  readonly #rules: Map<string, RewriteRules[number][1]>;

  constructor(rules: RewriteRules) {
    this.#rules = new Map(rules);
  }

  /** The lexicon's words that the rules lead to, with their cost over that of the likeliest rules. */
  wordsFor(word: string, lexicon: PrefixTree, margin: number): Reached[] {
    const known = new Map<string, Rewrite[]>();
    const rewritesAt = (position: number, lastPiece: string): Rewrite[] =>
      cached(known, `${position} ${lastPiece}`, () => this.#rewritesAt(word, position, lastPiece));
    let likeliest = { piece: "", cost: 0 };
    for (let position = 0; position < word.length; position++) {
      const [{ piece, cost }] = rewritesAt(position, likeliest.piece);
      likeliest = { piece, cost: likeliest.cost + cost };
    }
    return searchLexicon(lexicon, word.length, likeliest.cost + margin, (position, { lastPiece }) =>
      rewritesAt(position, lastPiece),
    ).map((reached) => ({ ...reached, cost: reached.cost - likeliest.cost }));
  }

  /** The possible rewrites of one letter, the cheapest first. A letter that was never seen is kept. */
  #rewritesAt(word: string, position: number, lastPiece: string): Rewrite[] {
    const probabilities = new Map<string, number>();
    let left = 1;
    for (const context of contextsAt(word, position, lastPiece).reverse()) {
      const counts = this.#rules.get(context);
      if (!counts) continue;
      const reserved = TRUST_IN_NARROWER * counts.length;
      const total = counts.reduce((sum, [, count]) => sum + count, reserved);
      for (const [piece, count] of counts) increase(probabilities, piece, (left * count) / total);
      left *= reserved / total;
    }
    increase(probabilities, word[position], left);
    return [...probabilities]
      .filter(([, probability]) => probability >= LEAST_PROBABILITY)
      .map(([piece, probability]) => ({ letters: 1, piece, cost: -Math.log(probability) }))
      .sort((a, b) => a.cost - b.cost);
  }
}

function contextsAt(word: string, position: number, lastPiece: string): string[] {
  const [padded, at] = [EDGES + word + EDGES, EDGES.length + position];
  return CONTEXTS.map(
    ([before, after, seesLast]) =>
      `${before}${padded.slice(at - before, at + 1 + after)}${seesLast ? `\t${lastPiece}` : ""}`,
  );
}
