import { flatChannel } from "../channel/channel.ts";
import { bareDetection, type Corrector, UNSCORED } from "../corrector.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { findWords } from "../prose/words.ts";
import { overlaps } from "../span.ts";
import { best, type Candidate } from "./candidates.ts";
import { EnglishCandidateFinder } from "./english-candidates.ts";

const MOST_EDITS = 2;
/** More than any difference in frequency, so that fewer edits always win. */
const EDIT_COST = -UNSEEN_LOG_FREQUENCY + 1;
/** In nats: how much rarer two words in a row are than the rarer of them. */
const SECOND_WORD = 5;
const MOST_ALTERNATIVES = 8;

/** The baseline of §6.1, blind to context: a word that is not listed becomes its most frequent nearest candidate. */
export function createUnigramSpell(lexicon: EnglishLexicon): Corrector {
  const finder = new EnglishCandidateFinder(lexicon, { ...flatChannel(EDIT_COST), recasingCost: 1 });
  return {
    async correct(request) {
      const positions = await finder.candidatesOf(findWords(request), request.terms);
      const unlisted = positions.filter(({ status }) => status === "unknown" || status === "derived");
      const detections = positions.flatMap(({ word, candidates }) => {
        const near = candidates.filter(
          (one) => one.edits <= MOST_EDITS && unlisted.some((at) => overlaps(at.word, one)),
        );
        const ranked = best(near, MOST_ALTERNATIVES, scoreOf);
        const alternatives = ranked
          .filter(({ end }) => end === ranked[0].end)
          .map((one) => ({ ...UNSCORED, text: one.text, edits: one.edits, score: scoreOf(one) }));
        return ranked[0] ? bareDetection(request.text, word, ranked[0].end, alternatives) : [];
      });
      return { detections };
    },
  };
}

/** The typed word counts as one edit further off than any candidate, so it never stays. */
function scoreOf({ text, logFrequency, cost }: Candidate): number {
  return (MOST_EDITS + 1) * EDIT_COST + logFrequency - cost - (text.includes(" ") ? SECOND_WORD : 0);
}
