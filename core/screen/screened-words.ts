// Where the search looks with a screen: at the few words that it doubts, and the few candidates that it expects there.
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { findWords, type Word } from "../prose/words.ts";
import { best, type Candidate, type Proposer, type WordCandidates } from "../search/candidates.ts";
import type { EnglishCandidateFinder } from "../search/english-candidates.ts";
import { LEAST_ODDS, type Screen } from "./screen.ts";
import { proposeSlips } from "./slips.ts";
import { TAG_COUNT, Tag } from "./tags.ts";

/** The least log-odds that are looked into, by the document's noise level. */
const LEAST = {
  listed: JSON.parse(process.env.TL ?? "[-2, -3, -4]"),
  unlisted: JSON.parse(process.env.TU ?? "[-5, -7, -9]"),
};
/** So many candidates are kept, if they are this close to the best. */
const SHORTLIST = { candidates: Number(process.env.TN ?? 5), behind: Number(process.env.TB ?? 8) };
/** The screen reads pieces of words, and sees little of how close two spellings are, so the channel has a share. */
const CHANNEL = { share: 0.5, usualCost: 6 };

export function proposeScreened(
  finder: EnglishCandidateFinder,
  lexicon: EnglishLexicon,
  screen: Screen,
  grammar: boolean,
): Proposer {
  return async (request) => {
    const { text, terms, noiseLevel = 0 } = request;
    const words = findWords(request);
    if (words.length === 0) return { positions: [] };
    const screening = await screen.read(request);
    const oddsOf = (word: Word | undefined, from: number, to = from + 1): number => {
      let odds = LEAST_ODDS;
      for (let tag = from; word && tag < to; tag++) odds = Math.max(odds, screening.tagOdds(word.start, tag));
      return odds;
    };
    const least = words.map(({ text: typed }) =>
      lexicon.statusOf(typed) === "known"
        ? (lexicon.isMisspelling(typed.toLowerCase()) ? LEAST.unlisted : LEAST.listed)[noiseLevel]
        : lexicon.isMisspelling(typed.toLowerCase())
          ? -Infinity
          : LEAST.unlisted[noiseLevel],
    );
    const suspects = words.map((word, index) => oddsOf(word, Tag.misspelled) >= least[index]);
    const all = (await finder.candidatesOf(words, terms, suspects)).map((position, index): WordCandidates => {
      const { word, candidates } = position;
      const misspelled = oddsOf(word, Tag.misspelled);
      const ranked = candidates.map((one) => ({
        ...one,
        screenOdds: misspelled + screening.meant(word.start, one.text.split(" ")[0]),
      }));
      const top = Math.max(...ranked.map(rankOf));
      const floor = position.status === "known" ? least[index] : top - SHORTLIST.behind;
      const neighbours = [words[index - 1], words[index + 1]].map((one) => oddsOf(one, Tag.misspelled, TAG_COUNT));
      return {
        ...position,
        screen: { misspelled, slip: oddsOf(word, Tag.extra, TAG_COUNT), neighbours: Math.max(...neighbours) },
        candidates: best(ranked, SHORTLIST.candidates, rankOf).filter((one) => rankOf(one) >= floor),
      };
    });
    return {
      positions: all.filter(({ status, candidates }, index) => (status === "known" ? candidates[0] : suspects[index])),
      slips: grammar ? proposeSlips(text, all, screening, lexicon) : [],
    };
  };
}

function rankOf({ screenOdds = 0, cost }: Candidate): number {
  return screenOdds - CHANNEL.share * (cost - CHANNEL.usualCost);
}
