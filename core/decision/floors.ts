// Three kinds of error that the fitted model underrates, because its data holds hardly any.
import type { Alternative, Detection } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import { type DocumentTraits, TERM_USES } from "../document/document.ts";
import { casingOf } from "../lexicon/casing.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";

/** A fixed rating, and no fitted probability: enough to flag, and never enough to be sure. */
const LIKELY = 0.7;
/** Shorter names often differ by a letter. */
const SHORTEST_TERM = 6;
/** In nats, for the word and for each letter. */
const GIBBERISH = { word: 40, letter: 4.5 };
/** In nats. */
const CLEAR_SCORE = 5;
const RARE_WORD = -15;

export function leastProbabilityOf(
  alternative: Alternative,
  { typed }: Detection,
  document: DocumentTraits,
  lexicon: Lexicon,
): number {
  const [word, term] = [useKey(typed), useKey(alternative.text)];
  const isSlip = alternative.edits === 1 && word.length >= SHORTEST_TERM && word[0] === term[0] && !term.includes(" ");
  if (!isSlip || lexicon.statusOf(typed) !== "unknown") return 0;
  return isSlipInTerm(word, term, document, lexicon) || isSlipInName(typed, alternative, lexicon) ? LIKELY : 0;
}

/** A slip in one of the document's or the user's own words, which a model that sees one window cannot know. */
function isSlipInTerm(word: string, term: string, { uses, rules }: DocumentTraits, lexicon: Lexicon): boolean {
  // A word that differs at either end is more likely another form, or another name.
  if (word.at(-1) !== term.at(-1) || (lexicon.findListed(term)?.logFrequency ?? RARE_WORD) > RARE_WORD) return false;
  return rules.words.has(term) || (uses.get(term) ?? 0) >= TERM_USES * (uses.get(word) ?? 1);
}

/** A name that no corpus has, where the sentence calls for one that is on record. The writer may never get it right. */
function isSlipInName(typed: string, { text, score }: Alternative, lexicon: Lexicon): boolean {
  const isName = lexicon.isName(text.toLowerCase());
  return isName && score >= CLEAR_SCORE && casingOf(typed) === "capitalized" && !lexicon.find(typed.toLowerCase());
}

/** Letters that make no word and are near none. */
export function leastErrorProbabilityOf({ typed, alternatives, logProbability }: Detection, lexicon: Lexicon): number {
  const isGibberish =
    alternatives.length === 0 && -logProbability > Math.max(GIBBERISH.word, GIBBERISH.letter * typed.length);
  return isGibberish && /^[a-z]+$/.test(typed) && lexicon.statusOf(typed) === "unknown" ? LIKELY : 0;
}
