import type { LanguageModel } from "../language-model.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import type { Word } from "../prose/words.ts";

/** The fit above which a word gets no candidates. Over half the words are above it, and 1% of the errors found. */
const FITTING = -2;
/** How much it counts that the word is common. */
const FREQUENCY_WEIGHT = 0.6;
/** About that of a full stop or of code, for a word that no other follows. */
const SIGN_LOG_FREQUENCY = -3;

/**
 * Returns a test of whether a listed word could be wrong in the eyes of the n-gram model. A common word that fits its
 * neighbours is not, and making candidates for such words would be much of a search's time.
 */
export async function wordsOutOfPlace(
  text: string,
  words: readonly Word[],
  lexicon: EnglishLexicon,
  ngram: LanguageModel,
): Promise<(word: Word) => boolean> {
  const reading = await ngram.read(text, []);
  const frequencies = words.map((word) => lexicon.find(word.text.toLowerCase())?.logFrequency ?? UNSEEN_LOG_FREQUENCY);
  const suspects = words.filter(({ start, end }, index) => {
    // How much likelier the word and the next one are here than anywhere.
    const own = reading.logProbability(start, end) - frequencies[index];
    const next =
      reading.logProbabilityAfter(end, 1) -
      (words[index + 1]?.followsWord ? frequencies[index + 1] : SIGN_LOG_FREQUENCY);
    return own + next + FREQUENCY_WEIGHT * frequencies[index] <= FITTING;
  });
  return (word) => suspects.includes(word);
}
