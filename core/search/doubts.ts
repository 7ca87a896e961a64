import type { Alternative, Doubt } from "../corrector.ts";
import type { Reading } from "../language-model.ts";
import { byPosition, overlaps, type Span } from "../span.ts";
import { affectEachOther } from "./beam.ts";
import type { Candidate, Site } from "./candidates.ts";
import type { Choice, Draft } from "./draft.ts";
import { createScorer, type Hypothesis, type Score, type Scorer, scoreGroups } from "./scorer.ts";

/** A span with the candidates that replace exactly it. */
export interface Contest extends Span {
  readonly site: Site;
  readonly candidates: readonly Candidate[];
}

/** A listed word whose best candidate is further behind than this, in nats, is not in doubt. */
const LEAST_DOUBT = -5;
/** Readings this close to a contest's leader get more right context. */
const CLOSE = 7;
const LONG_LOOKAHEAD = 6;
const MOST_ALTERNATIVES = 8;

/** Weighs each contest's candidates against the typed text, amid the choices that the beam made around it. */
export async function weighDoubts(
  contests: readonly Contest[],
  winners: readonly Hypothesis[],
  draft: Draft,
  readings: { model: Reading; guide: Reading },
): Promise<Doubt[]> {
  const score = createScorer(draft, readings.model);
  const chosen = winners.flat();
  const surroundings = contests.map((contest) => chosen.filter((choice) => affectEachOther(choice, contest)));
  // In each group the typed text comes first, and then the candidates.
  const groups = contests.map((contest, index) => {
    const others = surroundings[index].filter((choice) => !overlaps(choice, contest));
    return [draft.keep(contest), ...contest.candidates].map(
      (choice): Hypothesis => [...others, choice].sort(byPosition),
    );
  });
  const scores = await scoreGroups(score, groups);
  const guided = await scoreGroups(createScorer(draft, readings.guide), groups);
  const further = await furtherGains(score, groups, scores);
  const rivals = await score(surroundings);
  const typedAlone = await score(contests.map((contest) => [draft.keep(contest)]));

  return contests.flatMap((contest, index) => {
    const { start, end, site } = contest;
    const [typed, ...scored] = scores[index];
    const alternatives = contest.candidates
      .map(({ text, cost, edits, confusion }, at): Alternative => {
        const furtherGain = further[index][at + 1] - further[index][0];
        return {
          text,
          edits,
          confusion,
          channelCost: cost,
          score: scored[at].total - typed.total + furtherGain,
          wordGain: scored[at].replaced - typed.replaced,
          followingGain: scored[at].following - typed.following,
          furtherGain,
          ngramGain: guided[index][at + 1].total - guided[index][0].total + cost,
        };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_ALTERNATIVES);
    const isUnlisted = site.standing !== "known" && end === site.word.end;
    if (!isUnlisted && (alternatives[0]?.score ?? LEAST_DOUBT) <= LEAST_DOUBT) return [];

    const variant = draft.variant([draft.keep(contest)]);
    return {
      start,
      end,
      typed: draft.typed.slice(start, end),
      tied: site.word.tied,
      opensSentence: site.word.opensSentence,
      logProbability: readings.model.logProbability(variant.start, variant.end) + typedAlone[index].replaced,
      rivalScore: hasRival(contest, surroundings[index], draft) ? Math.max(0, rivals[index].total - typed.total) : 0,
      alternatives,
    };
  });
}

/** Whether the best reading changes some of the contest's words as part of another span. */
function hasRival(contest: Contest, chosen: readonly Choice[], draft: Draft): boolean {
  const standing = draft.guesses.filter((guess) => !chosen.some((choice) => overlaps(choice, guess)));
  return [...chosen, ...standing].some(
    (choice) => choice.cost > 0 && overlaps(choice, contest) && byPosition(choice, contest) !== 0,
  );
}

/** What a longer lookahead adds to each close reading, against the group's leader. */
async function furtherGains(
  score: Scorer,
  groups: readonly Hypothesis[][],
  scores: readonly Score[][],
): Promise<number[][]> {
  const close = scores.map((group) => {
    const ranked = [...group.keys()].sort((a, b) => group[b].total - group[a].total);
    const margin = ranked[0] === 0 ? -LEAST_DOUBT / 2 : CLOSE;
    const near = ranked.filter((at) => group[at].total >= group[ranked[0]].total - margin).slice(0, 4);
    return near.length > 1 ? near : [];
  });
  const longer = await scoreGroups(
    score,
    close.map((near, index) => near.map((at) => groups[index][at])),
    LONG_LOOKAHEAD,
  );
  return scores.map((group, index) => {
    const added = close[index].map((at, rank) => longer[index][rank].total - group[at].total);
    return group.map((_, at) => (close[index].includes(at) ? added[close[index].indexOf(at)] - added[0] : 0));
  });
}
