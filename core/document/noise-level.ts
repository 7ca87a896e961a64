import { countEach } from "../helpers/counts.ts";
import type { UnlistedWord } from "./analysis.ts";

/** The rates of typos at which the noise level rises. They are few, or the decision step would learn to tell its data sets apart by them. */
const NOISE_STEPS = [0.03, 0.085];
/** Every document counts as beginning with this many clean words, so that one typo in a short note is not a rate. */
const CLEAN_START = 60;

/** 0 for edited text, 1 for a learner's, 2 where a tenth of the words are wrong. */
export function noiseLevelOf(unlisted: readonly UnlistedWord[], words: number): number {
  // A word that recurs is more likely jargon than noise, so each counts only so often.
  const most = Math.max(2, words / 2000);
  const counts = countEach(unlisted.filter(({ looksMistyped }) => looksMistyped).map(({ text }) => text));
  const typos = [...counts.values()].reduce((sum, uses) => sum + Math.min(uses, most), 0);
  return NOISE_STEPS.filter((step) => typos / (words + CLEAN_START) >= step).length;
}
