// Where the search looks with a screen: at the few words that it doubts, and the few candidates that it expects there.
import type { ScreenOdds } from "../corrector.ts";
import type { LanguageModel } from "../language-model.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { findWords, isWrittenAsName, type Word } from "../prose/words.ts";
import { best, type Proposer, type WordCandidates } from "../search/candidates.ts";
import type { EnglishCandidateFinder } from "../search/english-candidates.ts";
import { LOOKAHEAD } from "../search/scorer.ts";
import { proposeSlips } from "./propose-slips.ts";
import { NO_ODDS, type Screen } from "./screen.ts";
import { Tag } from "./tags.ts";

/** The least log-odds with which a word's best candidate is worth the language model's time, in a clean window. */
const LEAST = { listed: -2, unlisted: -4 };
/** They fall, by up to this factor, where more than this share of a window's other words seem misspelled. */
const AMID_TYPOS = { share: 0.02, factor: 2.8 };
/** A word gets candidates if the odds of its tag are no further below that. */
const SUSPECT_MARGIN = 3;
/** From these odds on, a non-word with a single candidate needs no second opinion. */
const CERTAIN = 2;
/** From these odds on, a listed word gets distant candidates, and an unlisted one is looked into even without any. */
const LIKELY_WRONG = -1;
/** An unknown word of this length is seldom near a listed one by chance, and the screen knows few such words. */
const LONG_WORD = 9;
/** So many candidates are kept, if they are this close to the best. */
const SHORTLIST = { candidates: 7, behind: 3.5 };
/** The screen sees little of how a word is spelled, so the channel and the n-gram model have a share in the ranking. */
const SHARE = { screen: 0.5, ngram: 0.3, channel: 0.15 };
/** The screen names one word. This is the log-probability of each further one. */
const FURTHER_WORD = -6;

export function proposeScreened(
  { finder, lexicon, ngram }: { finder: EnglishCandidateFinder; lexicon: EnglishLexicon; ngram: LanguageModel },
  screen: Screen,
): Proposer {
  return async (request) => {
    const words = findWords(request);
    // Nothing can speak against a listed word that stands alone, as many do in tables and headings.
    const isLone = words[0]?.text === request.text && lexicon.statusOf(request.text) === "known";
    if (words.length === 0 || (isLone && !lexicon.isMisspelling(request.text.toLowerCase()))) return { positions: [] };
    const screening = await screen.read(request);
    const misspelled = words.map(({ start }) => screening.tagOdds(start)[Tag.misspelled]);
    const chances = misspelled.map((odds) => 1 / (1 + Math.exp(-odds)));
    const typos = chances.reduce((sum, chance) => sum + chance);
    const typoShareAt = (index: number): number => (typos - (chances[index] ?? 0)) / (words.length + 5);
    const slipAt = (index: number): number => screening.slipOdds(words[index]?.start);
    const wrongAt = (index: number): number => Math.max(misspelled[index] ?? NO_ODDS, slipAt(index));
    const oddsAt = (index: number): ScreenOdds => ({
      misspelled: misspelled[index] ?? NO_ODDS,
      slip: slipAt(index),
      neighbours: Math.max(wrongAt(index - 1), wrongAt(index + 1)),
      typoShare: typoShareAt(index),
    });
    const least = words.map(({ text }, index) => {
      const isListed = lexicon.statusOf(text) === "known";
      const factor = Math.min(AMID_TYPOS.factor, Math.max(1, Math.sqrt(typoShareAt(index) / AMID_TYPOS.share)));
      if (!lexicon.isMisspelling(text.toLowerCase())) return factor * LEAST[isListed ? "listed" : "unlisted"];
      return isListed ? factor * LEAST.unlisted : -Infinity;
    });
    const isLong = ({ text }: Word): boolean => text.length >= LONG_WORD && lexicon.statusOf(text) === "unknown";
    const suspects = misspelled.map(
      (odds, index) => odds >= least[index] - SUSPECT_MARGIN * (isLong(words[index]) ? 2 : 1),
    );
    const likely = misspelled.map((odds) => odds >= LIKELY_WRONG);
    const reading = suspects.includes(true) ? await ngram.read(request.text) : undefined;
    const positions: WordCandidates[] = [];
    for (const found of await finder.candidatesOf(words, request.terms, suspects, likely)) {
      const [{ word, status }, index] = [found, words.indexOf(found.word)];
      const gains = (found.candidates[0] && (await reading?.score(found.candidates, LOOKAHEAD))) ?? [];
      const scored = found.candidates.map((one, at) => {
        const [first, ...further] = one.text.split(" ");
        const meant = screening.meant(word.start, first) + FURTHER_WORD * further.length;
        const gain = gains[at].replaced + gains[at].following;
        const rank = misspelled[index] + SHARE.screen * meant + SHARE.ngram * gain - SHARE.channel * one.cost;
        return { ...one, screenOdds: misspelled[index] + meant, rank };
      });
      const ranked = best(scored, SHORTLIST.candidates, ({ rank }) => rank);
      const mostEdits = isWrittenAsName(word) ? 1 : 2;
      const isNearMiss = isLong(word) && ranked.some((one) => one.edits <= mostEdits && !one.text.includes(" "));
      const isOdd = status === "unknown" && (isNearMiss || (ranked.length === 0 && misspelled[index] >= least[index]));
      if (!(ranked[0]?.rank >= least[index] || (status !== "known" && likely[index]) || isOdd)) continue;
      const floor = Math.max(ranked[0]?.rank - SHORTLIST.behind, status === "known" ? least[index] : -Infinity);
      const candidates = ranked.filter(({ rank }) => rank >= floor);
      const isRough =
        status !== "known" && !isWrittenAsName(word) && candidates.length === 1 && ranked[0].rank >= CERTAIN;
      positions.push({ ...found, screen: oddsAt(index), candidates, isRough });
    }
    return { positions, slips: proposeSlips(request, words, screening, oddsAt, lexicon) };
  };
}
