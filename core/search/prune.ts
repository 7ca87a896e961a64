import type { Gain, Reading } from "../language-model.ts";
import type { Candidate, WordCandidates } from "./candidates.ts";
import type { Variant } from "./draft.ts";
import { LOOKAHEAD } from "./scorer.ts";

/** What is known of a candidate after the one pass, against the draft. */
export interface Estimated {
  readonly candidate: Candidate;
  readonly variant: Variant;
  /** The model's upper bound for the gain on the word. */
  readonly estimate: number;
}

/** The least logOdds that is worth scoring. It is lower where errors are likelier. */
const FLOORS = { listed: -5.6, listedAmidNoise: -6.6, unlisted: -7 };
const MOST_SCORED = { recurring: 2, listed: 5, unlisted: 10 };
/** A word that the draft replaced is nearly always flagged, and then needs a list of suggestions. */
const FEWEST_FOR_A_TYPO = 5;
/** A listed word is never flagged for a candidate that scores less than this. */
const LEAST_USEFUL_SCORE = 2;
/** A confusion may score less: the model has read "taller then" so often that it expects it a little. */
const CONFUSION_FLOOR = -5;

/** The candidates of a position that are worth the model's time. In clean text nearly every word has none. */
export async function prune(
  position: WordCandidates,
  estimates: readonly Estimated[],
  readings: { model: Reading; ngram: Reading },
  drafted: boolean,
): Promise<Candidate[]> {
  const isListed = (position.status === "known" || position.recurring) && !drafted;
  const floor = isListed ? FLOORS[position.amidNoise ? "listedAmidNoise" : "listed"] : FLOORS.unlisted;
  const most = isListed ? MOST_SCORED[position.recurring ? "recurring" : "listed"] : MOST_SCORED.unlisted;
  const leastScore = isListed && !position.amidNoise ? LEAST_USEFUL_SCORE : -LEAST_USEFUL_SCORE;
  const surpriseAfter = ({ variant }: Estimated): number => -readings.model.logProbabilityAfter(variant.end, LOOKAHEAD);
  // At best, a candidate makes the following tokens certain.
  const bestScoreOf = (estimated: Estimated): number =>
    estimated.estimate + surpriseAfter(estimated) - estimated.variant.cost;
  const isHopeful = (estimated: Estimated): boolean =>
    bestScoreOf(estimated) >= (estimated.candidate.confusion > 0 ? -LEAST_USEFUL_SCORE : leastScore);
  if (!drafted && !estimates.some(isHopeful)) return [];
  const gains = await readings.ngram.score(
    estimates.map(({ variant }) => variant),
    LOOKAHEAD,
  );
  return estimates
    .map((estimated, index) => ({
      candidate: estimated.candidate,
      bestScore: bestScoreOf(estimated),
      logOdds: logOddsOf(estimated, gains[index], surpriseAfter(estimated)),
    }))
    .sort((a, b) => b.logOdds - a.logOdds)
    .filter(({ candidate, bestScore, logOdds }, rank) => {
      if (drafted && rank < FEWEST_FOR_A_TYPO) return true;
      if (candidate.confusion > 0 && logOdds >= CONFUSION_FLOOR && bestScore >= -LEAST_USEFUL_SCORE) return true;
      return bestScore >= leastScore && (candidate.confusion > 0 || (rank < most && logOdds >= floor));
    })
    .map(({ candidate }) => candidate);
}

/** The log-odds that a candidate is right, by a logistic regression over the candidates of the fitting documents. */
function logOddsOf({ variant, estimate }: Estimated, ngram: Gain, surprise: number): number {
  // A rare word's first token may be a common one, which the n-gram model is not fooled by.
  const tempered = Math.min(estimate, ngram.replaced + 3);
  const left = 0.1 * estimate + 0.35 * tempered + 0.07 * ngram.replaced;
  const right = 0.09 * Math.min(surprise, 16) + 0.3 * ngram.following;
  return left + right - 0.57 * variant.cost - 2.6;
}
