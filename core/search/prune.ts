// Which candidates are worth the language model's time. In clean text nearly every word has none.
import type { Gain, LanguageModel, Reading } from "../language-model.ts";
import type { Candidate, WordCandidates } from "./candidates.ts";
import type { Draft, Variant } from "./draft.ts";
import { LOOKAHEAD } from "./scorer.ts";

/** A logistic regression for whether a candidate is right, and the least log-odds with which one is kept. */
export interface Pruning {
  /** For each of `pruningInputs`. */
  readonly weights: readonly number[];
  /** They are lower where errors are likelier. */
  readonly floors: Readonly<Record<WordClass | "confusion", number>>;
}

export type WordClass = "listed" | "listedAmidNoise" | "unlisted";

/** A draft as the chosen model and the n-gram model have read it. */
export interface Readings {
  readonly model: Reading;
  readonly ngram: Reading;
}

/** What is known of a candidate after the one pass, against the draft. */
export interface Estimated {
  readonly candidate: Candidate;
  readonly variant: Variant;
  /** The model's upper bound for the gain on the word. */
  readonly estimate: number;
}

const MOST_SCORED = { recurring: 2, listed: 5, unlisted: 10 };
/** A word that the draft replaced is nearly always flagged, and then needs a list of suggestions. */
const FEWEST_FOR_A_TYPO = 5;
/**
 * A listed word is never flagged for a candidate that scores less than this. A known confusion may score less, since
 * the model has read "taller then" so often that it expects it a little.
 */
const LEAST_USEFUL_SCORE = 2;

/** The one pass over the draft, which also yields the probability of every candidate's first token. */
export async function readWithEstimates(
  draft: Draft,
  positions: readonly WordCandidates[],
  model: LanguageModel,
  ngram: LanguageModel,
): Promise<{ readings: Readings; estimates: Estimated[][] }> {
  const variants = positions.map(({ candidates }) => candidates.map((candidate) => draft.variant([candidate])));
  const probes: Variant[] = [];
  for (const own of variants) probes.push(...own);
  const reading = await model.read(draft.text, probes);
  let next = 0;
  return {
    readings: { model: reading, ngram: model === ngram ? reading : await ngram.read(draft.text, []) },
    estimates: positions.map(({ candidates }, index) =>
      candidates.map((candidate, at) => ({
        candidate,
        variant: variants[index][at],
        estimate: reading.estimates[next++],
      })),
    ),
  };
}

/** `isDrafted` says whether the draft has replaced the word. The most promising candidates come first. */
export async function prune(
  position: WordCandidates,
  estimates: readonly Estimated[],
  readings: Readings,
  isDrafted: boolean,
  { weights, floors }: Pruning,
): Promise<Candidate[]> {
  const wordClass = classOf(position, isDrafted);
  const most = MOST_SCORED[wordClass === "unlisted" ? "unlisted" : position.recurring ? "recurring" : "listed"];
  const leastScore = wordClass === "listed" ? LEAST_USEFUL_SCORE : -LEAST_USEFUL_SCORE;
  // At best, a candidate makes the following tokens certain.
  const canWin = (one: Estimated): boolean =>
    one.estimate + surpriseAfter(one, readings) - one.variant.cost >=
    (one.candidate.confusion > 0 ? -LEAST_USEFUL_SCORE : leastScore);
  if (!isDrafted && !estimates.some(canWin)) return [];

  const inputs = await pruningInputs(estimates, readings);
  return estimates
    .map((one, index) => ({ one, logOdds: inputs[index].reduce((sum, value, at) => sum + value * weights[at], 0) }))
    .sort((a, b) => b.logOdds - a.logOdds)
    .filter(({ one, logOdds }, rank) => {
      if (isDrafted && rank < FEWEST_FOR_A_TYPO) return true;
      if (one.candidate.confusion === 0) return canWin(one) && rank < most && logOdds >= floors[wordClass];
      const bestScore = one.estimate + surpriseAfter(one, readings) - one.variant.cost;
      return canWin(one) && (logOdds >= floors.confusion || bestScore >= leastScore);
    })
    .map(({ one }) => one.candidate);
}

export function classOf({ status, recurring, amidNoise }: WordCandidates, isDrafted: boolean): WordClass {
  if (isDrafted || (status !== "known" && !recurring)) return "unlisted";
  return amidNoise ? "listedAmidNoise" : "listed";
}

/** A row for each candidate. The last input is the constant for the regression's bias. */
export async function pruningInputs(estimates: readonly Estimated[], readings: Readings): Promise<number[][]> {
  const gains: Gain[] = await readings.ngram.score(
    estimates.map(({ variant }) => variant),
    LOOKAHEAD,
  );
  return estimates.map((one, index) => {
    const { replaced, following } = gains[index];
    // A rare word's first token may be a common one, which the n-gram model is not fooled by.
    const tempered = Math.min(one.estimate, replaced + 3);
    return [
      one.estimate,
      tempered,
      replaced,
      Math.min(surpriseAfter(one, readings), 16),
      following,
      one.variant.cost,
      1,
    ];
  });
}

function surpriseAfter({ variant }: Estimated, { model }: Readings): number {
  return -model.logProbabilityAfter(variant.end, LOOKAHEAD);
}
