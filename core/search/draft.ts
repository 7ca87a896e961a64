import type { LanguageModel } from "../language-model.ts";
import { applyReplacements, byPosition, overlaps, type Span } from "../span.ts";
import type { Choice, WordCandidates } from "./candidates.ts";

/** How far ahead of the typed text a cheap guess must be to stand in the draft, unless something speaks for that text. */
const CLEAR_GUESS = 1;
const LIKELY_NAME = 3.5;
const RECURRING = 7;

/** The typed text with clear non-words swapped for their best cheap guess, so that typos do not poison the context. */
export class Draft {
  readonly text: string;
  readonly typed: string;
  /** Sorted and disjoint. */
  readonly guesses: readonly Choice[];

  constructor(typed: string, guesses: readonly Choice[]) {
    this.typed = typed;
    this.guesses = guesses;
    this.text = applyReplacements(typed, guesses);
  }

  /** The choice that leaves a span as it was typed. */
  keep({ start, end }: Span): Choice {
    return { start, end, text: this.typed.slice(start, end), cost: 0 };
  }

  /** Sorted, disjoint choices as one replacement in the draft, with the cost that they add. They displace any guess. */
  variant(choices: readonly Choice[]): Choice {
    // This is asked for every candidate of every word, and most have nothing to displace.
    if (choices.length === 1 && choices[0].end <= (this.guesses[0]?.start ?? this.typed.length)) return choices[0];
    const hull = { start: choices[0].start, end: choices[choices.length - 1].end };
    let cost = choices.reduce((sum, choice) => sum + choice.cost, 0);
    let [shiftBefore, shiftWithin] = [0, 0];
    const remaining: Choice[] = [];
    for (const guess of this.guesses) {
      if (guess.start >= hull.end) break;
      const growth = guess.text.length - (guess.end - guess.start);
      if (guess.end <= hull.start) {
        shiftBefore += growth;
        continue;
      }
      shiftWithin += growth;
      hull.start = Math.min(hull.start, guess.start);
      hull.end = Math.max(hull.end, guess.end);
      if (choices.some((choice) => overlaps(choice, guess))) cost -= guess.cost;
      else remaining.push(guess);
    }
    const text = applyReplacements(this.typed, [...choices, ...remaining].sort(byPosition), hull);
    return { start: hull.start + shiftBefore, end: hull.end + shiftBefore + shiftWithin, text, cost };
  }
}

export async function makeDraft(
  typed: string,
  positions: readonly WordCandidates[],
  ngram: LanguageModel,
): Promise<Draft> {
  const unknown = positions.filter(({ status }) => status !== "known").map(({ word }) => word);
  const candidates = positions.flatMap((position) =>
    position.candidates.filter((candidate) => unknown.some((word) => overlaps(word, candidate))),
  );
  if (candidates.length === 0) return new Draft(typed, []);
  const gains = await (await ngram.read(typed, [])).score(candidates, 2);
  const margins = new Map(positions.map((position) => [position.word.start, marginAt(position)]));
  const ranked = candidates
    .map((candidate, index) => ({ candidate, score: gains[index].replaced + gains[index].following - candidate.cost }))
    .filter(({ candidate, score }) => score > (margins.get(candidate.start) as number))
    .sort((a, b) => b.score - a.score);
  const guesses: Choice[] = [];
  for (const { candidate } of ranked) if (!guesses.some((guess) => overlaps(guess, candidate))) guesses.push(candidate);
  return new Draft(typed, guesses.sort(byPosition));
}

function marginAt({ word, status, recurring }: WordCandidates): number {
  const isLikelyName = status === "miscased" || (status !== "known" && /^\p{Lu}/u.test(word.text));
  return CLEAR_GUESS + (isLikelyName ? LIKELY_NAME : 0) + (recurring ? RECURRING : 0);
}
