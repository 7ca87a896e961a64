// Where the search looks with a screen: at the few words that it doubts, and the few candidates that it expects there.
import type { LanguageModel } from "../language-model.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { findWords } from "../prose/words.ts";
import { best, type Proposer, type WordCandidates } from "../search/candidates.ts";
import type { EnglishCandidateFinder } from "../search/english-candidates.ts";
import { LOOKAHEAD } from "../search/scorer.ts";
import { LEAST_ODDS, type Screen } from "./screen.ts";
import { proposeSlips } from "./slips.ts";
import { TAG_COUNT, Tag } from "./tags.ts";

/** By the document's noise level: the least log-odds with which a word's best candidate is worth the language model's time. */
const LEAST = { listed: [-2, -4, -5.5], unlisted: [-4, -8, -12] };
/** A word gets candidates if the odds of its tag are no further below that. */
const HOPELESS = 3;
/** From these odds on, a listed word gets distant candidates, and an unlisted one is looked into even without any. */
const LIKELY_WRONG = -1;
/** An unknown word of this length is seldom one edit from a listed one by chance, and the screen knows few such words. */
const LONG_WORD = 10;
/** So many candidates are kept, if they are this close to the best. */
const SHORTLIST = { candidates: 7, behind: 3.5 };
/** The screen sees little of how a word is spelled, so the channel and the n-gram model have a share in the ranking. */
const SHARE = { screen: 0.5, ngram: 0.3, channel: 0.15 };
/** The screen names one word. This is the log-probability of each further one. */
const FURTHER_WORD = -6;

export function proposeScreened(
  { finder, lexicon, ngram }: { finder: EnglishCandidateFinder; lexicon: EnglishLexicon; ngram: LanguageModel },
  screen: Screen,
  grammar: boolean,
): Proposer {
  return async (request) => {
    const { text, terms, noiseLevel = 0 } = request;
    const words = findWords(request);
    if (words.length === 0) return { positions: [] };
    const screening = await screen.read(request);
    const odds = words.map(({ start }) => {
      const own = screening.tagOdds(start);
      let slip = LEAST_ODDS;
      for (let tag: number = Tag.extra; tag < TAG_COUNT; tag++) slip = Math.max(slip, own[tag]);
      return { misspelled: own[Tag.misspelled], slip };
    });
    const wrongAt = (at: number): number => (odds[at] ? Math.max(odds[at].misspelled, odds[at].slip) : LEAST_ODDS);
    const least = words.map((word) => {
      const isListed = lexicon.statusOf(word.text) === "known";
      if (!lexicon.isMisspelling(word.text.toLowerCase())) return LEAST[isListed ? "listed" : "unlisted"][noiseLevel];
      return isListed ? LEAST.unlisted[noiseLevel] : -Infinity;
    });
    const suspects = odds.map(({ misspelled }, index) => misspelled >= least[index] - HOPELESS);
    const likely = odds.map(({ misspelled }) => misspelled >= LIKELY_WRONG);
    const reading = suspects.includes(true) ? await ngram.read(text, []) : undefined;
    const [all, positions]: WordCandidates[][] = [[], []];
    for (const [index, found] of (await finder.candidatesOf(words, terms, suspects, likely)).entries()) {
      const { word, status } = found;
      const { misspelled, slip } = odds[index];
      const gains = (found.candidates[0] && (await reading?.score(found.candidates, LOOKAHEAD))) ?? [];
      const scored = found.candidates.map((one, at) => {
        const [first, ...further] = one.text.split(" ");
        const meant = screening.meant(word.start, first) + FURTHER_WORD * further.length;
        const gain = gains[at].replaced + gains[at].following;
        const rank = misspelled + SHARE.screen * meant + SHARE.ngram * gain - SHARE.channel * one.cost;
        return { ...one, screenOdds: misspelled + meant, rank };
      });
      const ranked = best(scored, SHORTLIST.candidates, ({ rank }) => rank);
      const neighbours = Math.max(wrongAt(index - 1), wrongAt(index + 1));
      const floor = Math.max(ranked[0]?.rank - SHORTLIST.behind, status === "known" ? least[index] : -Infinity);
      all.push({
        ...found,
        screen: { misspelled, neighbours, slip },
        candidates: ranked.filter(({ rank }) => rank >= floor),
      });
      const isNearMiss =
        word.text.length >= LONG_WORD && ranked.some((one) => one.edits === 1 && !one.text.includes(" "));
      const isOdd = status === "unknown" && (isNearMiss || (ranked.length === 0 && misspelled >= least[index]));
      if (ranked[0]?.rank >= least[index] || (status !== "known" && likely[index]) || isOdd) positions.push(all[index]);
    }
    return { positions, slips: grammar ? proposeSlips(text, all, screening, lexicon) : [] };
  };
}
