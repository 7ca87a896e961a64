import type { CorrectionRequest } from "../corrector.ts";
import type { LanguageModel } from "../language-model.ts";
import type { Word } from "../prose/words.ts";

/** In nats. The model has seen a word in its place if the word and the two after it are about this likely together. */
const FITTING = Number(process.env.FIT ?? -14);

/**
 * Returns a test of whether a listed word could be wrong in the eyes of the n-gram model. Most words fit their
 * neighbours so well that no candidate could win, and making candidates for them would be most of a search's time.
 */
export async function wordsOutOfPlace(
  { text }: CorrectionRequest,
  ngram: LanguageModel,
): Promise<(word: Word) => boolean> {
  const reading = await ngram.read(text, []);
  return ({ start, end }) => reading.logProbability(start, end) + reading.logProbabilityAfter(end, 2) < FITTING;
}
