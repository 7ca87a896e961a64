// A writer who makes many errors is likely to have made one more. So the rate in a document moves the prior of each.
import type { Detection } from "../corrector.ts";
import { countEach } from "../helpers/counts.ts";
import type { Sensitivity } from "../preferences.ts";
import type { Weighed } from "./decide.ts";
import { againstStaying } from "./decision-model.ts";

/** What is added to the log-odds of a misspelling, and of a slip. They are apart, since many writers make only one sort. */
export interface PriorShifts {
  readonly spelling: number;
  readonly slips: number;
}

/**
 * `usual` is the rate of likely errors for each word at which nothing is added. Every document counts as beginning with
 * `start` such words, so that one error in a short note is not a rate. `slope` is what is added when the rate grows by a
 * factor of e, within `least` and `most`. `learner` is what a learner's essay gets.
 */
const RATES = {
  spelling: { usual: 0.012, start: 100, slope: 1, least: 0, learner: 1.2, most: 3 },
  slips: { usual: 0.007, start: 100, slope: 1.5, least: -0.25, learner: 1.5, most: 2.25 },
};
/** One who misspells also slips, so each misspelling after the first counts as this much of a slip. */
const MISSPELLING_AS_SLIP = 0.6;
/** So that an editor seldom has to decide on a whole document again. */
const STEP = 0.25;
/** An odd word that recurs is more likely jargon, so each counts only so often. */
const MOST_REPEATS = 2;
/** The screen seldom gives jargon these log-odds, so such a word counts each time. */
const PLAIN_TYPO = 4;
/** What the other sensitivities add to the log-odds before they meet the threshold. */
const SENSITIVITY: Record<Sensitivity, number> = { low: -Math.log(6), normal: 0, high: Math.log(3) };

export const NO_SHIFTS: PriorShifts = { spelling: 0, slips: 0 };
export const MOST_SHIFTS: PriorShifts = { spelling: RATES.spelling.most, slips: RATES.slips.most };

export function priorShiftsOf(weighed: readonly Weighed[], words: number): PriorShifts {
  const [spelling, slips] = (["spelling", "slips"] as const).map((sort) => {
    const own = weighed.filter(({ detection }) => sort === (detection.slip ? "slips" : "spelling"));
    const likely = own.filter(({ odds }) => Math.max(...odds) > 0);
    const repeats = countEach(likely.map(({ detection }) => detection.typed));
    return own.reduce((sum, { detection, odds }) => {
      const probability = againstStaying(odds).reduce((total, one) => total + one);
      const uses = isPlainTypo(detection) ? 1 : (repeats.get(detection.typed) ?? 1);
      return sum + probability * Math.min(1, Math.max(MOST_REPEATS, words / 2000) / uses);
    }, 0);
  });
  return {
    spelling: shiftFor("spelling", spelling, words),
    slips: shiftFor("slips", slips + MISSPELLING_AS_SLIP * Math.max(0, spelling - 1), words),
  };
}

function isPlainTypo({ screen }: Detection): boolean {
  return screen !== undefined && screen.misspelled > PLAIN_TYPO;
}

export function shiftFor(sort: keyof PriorShifts, errors: number, words: number): number {
  const { usual, start, slope, least, most } = RATES[sort];
  const shift = slope * Math.log((errors + usual * start) / (usual * (words + start)));
  return STEP * Math.round(Math.max(least, Math.min(most, shift)) / STEP);
}

/** `high` gives any text a learner's thresholds. `shift` is what the document's own rate has added already. */
export function isFlagged(
  probability: number,
  flagAt: number,
  sensitivity: Sensitivity,
  sort: keyof PriorShifts = "spelling",
  shift = 0,
): boolean {
  const added = Math.max(SENSITIVITY[sensitivity], sensitivity === "high" ? RATES[sort].learner - shift : -Infinity);
  return probability >= flagAt / (flagAt + Math.exp(added) * (1 - flagAt));
}
