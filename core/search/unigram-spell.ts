import { flatChannel } from "../channel/channel.ts";
import type { Alternative, Corrector, Detection } from "../corrector.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { findWords, type Word } from "../prose/words.ts";
import { overlaps } from "../span.ts";
import { type Candidate, CandidateFinder } from "./candidates.ts";

const MOST_EDITS = 2;
/** More than any difference in frequency, so that fewer edits always win. */
const EDIT_COST = -UNSEEN_LOG_FREQUENCY + 1;
/** In nats: how much rarer two words in a row are than the rarer of them. */
const SECOND_WORD = 5;
const MOST_ALTERNATIVES = 8;

/** The baseline of §6.1, blind to context: a word that is not listed becomes its most frequent nearest candidate. */
export function createUnigramSpell(lexicon: EnglishLexicon): Corrector {
  const finder = new CandidateFinder(lexicon, { ...flatChannel(EDIT_COST), recasingCost: 1 });
  return {
    async correct(request) {
      const positions = await finder.candidatesOf(findWords(request), request.terms);
      const unlisted = positions
        .filter(({ status }) => status === "unknown" || status === "derived")
        .map(({ word }) => word);
      const detections = positions.flatMap(({ word, candidates }) => {
        const near = candidates.filter(
          (one) => one.edits <= MOST_EDITS && unlisted.some((other) => overlaps(other, one)),
        );
        const [best] = near.sort((a, b) => scoreOf(b) - scoreOf(a));
        return best
          ? [
              detectionOf(
                request.text,
                word,
                near.filter(({ end }) => end === best.end),
              ),
            ]
          : [];
      });
      return { detections, tokens: { pass: 0, search: 0 } };
    },
  };
}

function detectionOf(text: string, { start, tied, opensSentence }: Word, candidates: readonly Candidate[]): Detection {
  const { end } = candidates[0];
  const alternatives = candidates.slice(0, MOST_ALTERNATIVES).map(
    (candidate): Alternative => ({
      text: candidate.text,
      score: scoreOf(candidate),
      channelCost: candidate.cost,
      edits: candidate.edits,
      confusion: 0,
      wordGain: scoreOf(candidate) + candidate.cost,
      followingGain: 0,
      furtherGain: 0,
      ngramGain: 0,
    }),
  );
  return {
    start,
    end,
    typed: text.slice(start, end),
    tied,
    opensSentence,
    logProbability: 0,
    rivalScore: 0,
    alternatives,
  };
}

/** The typed word counts as one edit further off than any candidate, so it never stays. */
function scoreOf({ text, logFrequency, cost }: Candidate): number {
  return (MOST_EDITS + 1) * EDIT_COST + logFrequency - cost - (text.includes(" ") ? SECOND_WORD : 0);
}
