// Two kinds of error that the fitted model underrates, because its data holds hardly any.
import type { Alternative, Detection } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import { type DocumentTraits, TERM_USES } from "../document/document.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { statusOf } from "../lexicon/word-status.ts";

/** A fixed rating, and no fitted probability: enough to flag, and never enough to be sure. */
const LIKELY = 0.7;
/** Shorter names often differ by a letter. */
const SHORTEST_TERM = 6;
/** In nats, for the word and for each letter. */
const GIBBERISH = { word: 40, letter: 4.5 };

/** A slip in one of the document's or the user's own words, which a model that sees one window cannot know. */
export function leastProbabilityOf(
  { text, edits }: Alternative,
  { typed }: Detection,
  { uses, rules }: DocumentTraits,
  lexicon: Lexicon,
): number {
  const [word, term] = [useKey(typed), useKey(text)];
  // A word that differs at either end is more likely another form, or another name.
  const isSlip =
    edits === 1 && word.length >= SHORTEST_TERM && word[0] === term[0] && word.slice(-1) === term.slice(-1);
  if (!isSlip || text.includes(" ") || lexicon.findListed(term) || statusOf(lexicon, typed) !== "unknown") return 0;
  return rules.words.has(term) || (uses.get(term) ?? 0) >= TERM_USES * (uses.get(word) ?? 1) ? LIKELY : 0;
}

/** Letters that make no word and are near none. */
export function leastErrorProbabilityOf({ typed, alternatives, logProbability }: Detection, lexicon: Lexicon): number {
  const isGibberish =
    alternatives.length === 0 && -logProbability > Math.max(GIBBERISH.word, GIBBERISH.letter * typed.length);
  return isGibberish && /^[a-z]+$/.test(typed) && statusOf(lexicon, typed) === "unknown" ? LIKELY : 0;
}
