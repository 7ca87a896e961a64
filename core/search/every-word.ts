// Where the search looks without a screen.
import type { LanguageModel } from "../language-model.ts";
import { casingOf } from "../lexicon/casing.ts";
import { type Lexicon, UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { findWords, type Word } from "../prose/words.ts";
import type { Proposer } from "./candidates.ts";
import type { EnglishCandidateFinder } from "./english-candidates.ts";

/** The fit above which a word gets no candidates. Over half the words are above it, and 1% of the errors found. */
const FITTING = -2;
const FEW_UNKNOWN = 0.03;
/** A common word needs less of a fit. */
const FREQUENCY_WEIGHT = 0.6;
/** About that of a full stop or of code, for a word that no other follows. */
const SIGN_LOG_FREQUENCY = -3;

/**
 * Every word gets candidates, as in the thesis. If the search runs on `ngram` alone, a listed word that fits its
 * neighbours in a window of few unknown words gets none, since making them would be most of the time.
 */
export function proposeEveryWord(finder: EnglishCandidateFinder, lexicon: Lexicon, ngram?: LanguageModel): Proposer {
  const frequencyOf = ({ text }: Word): number =>
    lexicon.find(text.toLowerCase())?.logFrequency ?? UNSEEN_LOG_FREQUENCY;
  return async (request) => {
    const words = findWords(request);
    const unknown = words.filter(({ text }) => lexicon.statusOf(text) === "unknown" && casingOf(text) === "lower");
    const reading = unknown.length > FEW_UNKNOWN * words.length ? undefined : await ngram?.read(request.text);
    const suspects = words.map((word, index) => {
      if (!reading || lexicon.statusOf(word.text) !== "known") return true;
      // How much likelier the word and the next one are here than anywhere.
      const next = words[index + 1]?.followsWord ? frequencyOf(words[index + 1]) : SIGN_LOG_FREQUENCY;
      const fit = reading.logProbability(word.start, word.end) + reading.logProbabilityAfter(word.end, 1) - next;
      return fit - (1 - FREQUENCY_WEIGHT) * frequencyOf(word) <= FITTING;
    });
    return { positions: await finder.candidatesOf(words, request.terms, suspects) };
  };
}
