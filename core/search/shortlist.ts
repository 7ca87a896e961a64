// In the search over every word: which candidates are worth the language model's time. In clean text most words have none.
import type { LanguageModel, Reading } from "../language-model.ts";
import type { Candidate, WordCandidates } from "./candidates.ts";
import type { Draft } from "./draft.ts";
import { LOOKAHEAD } from "./scorer.ts";

/** A logistic regression for whether a candidate is right, and the least log-odds with which one is kept. */
export interface Pruning {
  readonly weights: readonly number[];
  /** They are lower where errors are likelier. */
  readonly floors: Readonly<Record<"listed" | "listedAmidNoise" | "unlisted" | "confusion", number>>;
}

/** What is known of a candidate after the one pass. */
export interface Estimate {
  readonly candidate: Candidate;
  /** Those of the regression. The last is the constant for its bias. */
  readonly inputs: readonly number[];
  readonly floor: keyof Pruning["floors"];
}

const MOST_SCORED = { recurring: 2, listed: 5, unlisted: 10 };
/** A word that the draft replaced is nearly always flagged, and then needs a list of suggestions. */
const FEWEST_FOR_A_TYPO = 5;
/** A listed word is never flagged for less. A confusion may be, since the model has read "taller then" so often. */
const LEAST_USEFUL_SCORE = 2;

export async function readAndPrune(
  draft: Draft,
  positions: readonly WordCandidates[],
  model: LanguageModel,
  ngram: Reading,
  { weights, floors }: Pruning,
): Promise<{ reading: Reading; positions: readonly WordCandidates[] }> {
  const { reading, estimates } = await readWithEstimates(draft, positions, model, ngram);
  const pruned = positions.map((position, index) => {
    const guess = position.candidates.filter((candidate) => draft.guesses.includes(candidate));
    const most = MOST_SCORED[guess[0] ? "unlisted" : position.recurring ? "recurring" : listingOf(position)];
    const kept = estimates[index]
      .map((one) => ({ ...one, logOdds: logOddsOf(one.inputs, weights) }))
      .sort((a, b) => b.logOdds - a.logOdds)
      .filter(({ floor, logOdds }, rank) => {
        const isAmongBest = rank < most || floor === "confusion";
        return (guess[0] && rank < FEWEST_FOR_A_TYPO) || (isAmongBest && logOdds >= floors[floor]);
      });
    return { ...position, candidates: [...new Set([...kept.map(({ candidate }) => candidate), ...guess])] };
  });
  return { reading, positions: pruned };
}

export function logOddsOf(inputs: readonly number[], weights: readonly number[]): number {
  return inputs.reduce((sum, value, at) => sum + value * weights[at], 0);
}

/** The one pass over the draft, which also gives the probability of every candidate's first token. */
export async function readWithEstimates(
  draft: Draft,
  positions: readonly WordCandidates[],
  model: LanguageModel,
  ngram: Reading,
): Promise<{ reading: Reading; estimates: Estimate[][] }> {
  const variants = positions.map(({ candidates }) => candidates.map((candidate) => draft.variant([candidate])));
  const reading = await model.read(draft.text, variants.flat());
  const estimates: Estimate[][] = [];
  let next = 0;
  for (const [index, position] of positions.entries()) {
    const isDrafted = draft.guesses.some(({ start }) => start === position.word.start);
    const listing = isDrafted ? "unlisted" : listingOf(position);
    const hopeful = position.candidates.flatMap((candidate, at) => {
      const [variant, estimate] = [variants[index][at], reading.estimates[next++]];
      const floor =
        candidate.confusion > 0
          ? "confusion"
          : listing === "listed" && position.amidNoise
            ? "listedAmidNoise"
            : listing;
      // At best, a candidate makes the following tokens certain.
      const surprise = -reading.logProbabilityAfter(variant.end, LOOKAHEAD);
      const canWin = estimate + surprise - variant.cost >= (floor === "listed" ? 1 : -1) * LEAST_USEFUL_SCORE;
      return canWin || isDrafted ? ({ candidate, variant, estimate, surprise, floor } as const) : [];
    });
    const gains = await ngram.score(
      hopeful.map(({ variant }) => variant),
      LOOKAHEAD,
    );
    estimates.push(
      hopeful.map(({ candidate, variant, estimate, surprise, floor }, at) => {
        const { replaced, following } = gains[at];
        // A rare word's first token may be a common one, which the n-gram model is not fooled by.
        const capped = Math.min(estimate, replaced + 3);
        return {
          candidate,
          floor,
          inputs: [estimate, capped, replaced, Math.min(surprise, 16), following, variant.cost, 1],
        };
      }),
    );
  }
  return { reading, estimates };
}

function listingOf({ status, recurring }: WordCandidates): "listed" | "unlisted" {
  return status === "known" || recurring ? "listed" : "unlisted";
}
