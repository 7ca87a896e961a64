// Bollmann's Norma: three methods that each name a word or abstain, and a vote among them.
import * as v from "valibot";
import { increase } from "../../core/helpers/counts.ts";
import { learnEditRules } from "../fitting/learn-edits.ts";
import type { Reached } from "./lexicon-search.ts";
import type { Normalizer, Verdict } from "./normalizer.ts";
import type { CountedPair } from "./pairs.ts";
import { PrefixTree } from "./prefix-tree.ts";
import { learnRewriteRules, Rewriter } from "./rewrite-rules.ts";
import { WeightedDistance } from "./weighted-distance.ts";

/** The methods that vote. In a tie, the earliest wins. */
const VOTERS = ["mapper", "rules", "wld"] as const;
export const NORMA_METHODS = ["chain", "vote", ...VOTERS] as const;
export type NormaMethod = (typeof NORMA_METHODS)[number];

/** The contents of `norma.json`. */
export const NORMA_MODEL = v.object({
  pairs: v.array(v.tuple([v.string(), v.string(), v.number()])),
  rules: v.array(v.tuple([v.string(), v.array(v.tuple([v.string(), v.number()]))])),
  weights: v.record(v.string(), v.record(v.string(), v.number())),
});
export type NormaModel = v.InferOutput<typeof NORMA_MODEL>;

/** A method abstains if its best word costs more than this, in nats. */
const FURTHEST = 9;
/**
 * It also abstains if that word costs this much more than leaving the written word unchanged, since the written word
 * may be modern already and only missing from the lexicon.
 */
const MARGINS = { rules: 2.5, wld: 1 };
/** The weight of a word's log count among the training targets, which makes frequent words win close calls. */
const FAMILIARITY = 0.7;
const LONGEST_WORD = 60;

export function trainNorma(pairs: readonly CountedPair[]): NormaModel {
  const words = pairs.filter(({ source, target }) => Math.max(source.length, target.length) <= LONGEST_WORD);
  return {
    pairs: pairs.toSorted((a, b) => b.count - a.count).map(({ source, target, count }) => [source, target, count]),
    rules: learnRewriteRules(words),
    weights: learnEditRules(
      words.map(({ source, target }) => ({ source, target, weight: 1 })),
      2,
      2,
    ),
  };
}

export function createNorma(model: NormaModel, lexicon: PrefixTree, method: NormaMethod): Normalizer {
  const mappings = new Map(model.pairs.toReversed().map(([source, target]) => [source, target]));
  const uses = new Map<string, number>();
  for (const [, target, count] of model.pairs) increase(uses, target, count);
  const [rewriter, distance] = [new Rewriter(model.rules), new WeightedDistance(model.weights)];

  function best(word: string, searcher: Pick<Rewriter, "wordsFor">, margin: number): string | undefined {
    if (word.length > LONGEST_WORD || !/\p{L}/u.test(word)) return undefined;
    const staying = rewriter.wordsFor(word, new PrefixTree([word]), FURTHEST)[0]?.cost ?? FURTHEST;
    const rank = ({ tree, cost }: Reached): number => cost - FAMILIARITY * Math.log1p(uses.get(tree.prefix) ?? 0);
    return searcher.wordsFor(word, lexicon, Math.min(FURTHEST, staying + margin)).sort((a, b) => rank(a) - rank(b))[0]
      ?.tree.prefix;
  }
  const voters: Record<(typeof VOTERS)[number], (word: string) => string | undefined> = {
    mapper: (word) => mappings.get(word),
    rules: (word) => best(word, rewriter, MARGINS.rules),
    wld: (word) => best(word, distance, MARGINS.wld),
  };

  function verdictOn(word: string): Verdict {
    const asked =
      method === "chain" && mappings.has(word)
        ? VOTERS.slice(0, 1)
        : VOTERS.filter((one) => one === method || method === "chain" || method === "vote");
    const votes = asked.map((one) => ({ method: one, word: voters[one](word) }));
    const answers = votes.flatMap((vote) => vote.word ?? []);
    return { votes, word: answers.find((answer, index) => answers.includes(answer, index + 1)) ?? answers[0] };
  }
  return { knows: (word) => mappings.has(word), normalize: (words) => words.map(verdictOn) };
}
