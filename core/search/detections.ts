import type { Alternative, Detection } from "../corrector.ts";
import type { Slip } from "../finding.ts";
import { byPosition, overlaps, type Span } from "../span.ts";
import { affectEachOther } from "./beam.ts";
import type { Candidate, WordCandidates } from "./candidates.ts";
import type { Choice, Draft } from "./draft.ts";
import type { Readings } from "./prune.ts";
import { createScorer, type Hypothesis, type Score, type Scorer, scoreGroups } from "./scorer.ts";

/** A span with the candidates that replace exactly it. */
export interface SpanCandidates extends Span {
  /** Of its first word or, for a slip, of the word that the repair concerns. */
  readonly position: WordCandidates;
  readonly slip?: Slip;
  readonly candidates: readonly (Choice & Pick<Alternative, "edits" | "confusion" | "screenOdds">)[];
}

/** A listed word whose best candidate is further behind than this, in nats, is taken to be right. */
const LEAST_SCORE = -5;
/** Candidates this close to a span's leader are scored with more of the text that follows. */
const CLOSE = 7;
const LONG_LOOKAHEAD = 6;
const MOST_ALTERNATIVES = 8;

/** One for each span that candidates replace. An unlisted word gets one even with no candidate. */
export function groupedBySpan(position: WordCandidates, candidates: readonly Candidate[]): SpanCandidates[] {
  const { status, word } = position;
  if (status === "known" && candidates.length === 0) return [];
  const ends = new Set([...(status === "known" ? [] : [word.end]), ...candidates.map(({ end }) => end)]);
  return [...ends].map((end) => ({
    position,
    start: word.start,
    end,
    candidates: candidates.filter((one) => one.end === end),
  }));
}

/** Whether a scored span may still be wrong, so that the decision step should see it. */
export function isOpen({ alternatives }: Detection, { position, end, slip }: SpanCandidates): boolean {
  const isUnlisted = !slip && position.status !== "known" && end === position.word.end;
  return isUnlisted || (alternatives[0]?.score ?? LEAST_SCORE) > LEAST_SCORE;
}

/** Weighs each span's candidates against the typed text, amid the choices that the beam made around it. */
export async function scoreDetections(
  spans: readonly SpanCandidates[],
  winners: readonly Hypothesis[],
  draft: Draft,
  readings: Readings,
): Promise<Detection[]> {
  const score = createScorer(draft, readings.model);
  const chosen = winners.flat();
  const neighbours = spans.map((span) => chosen.filter((choice) => affectEachOther(choice, span)));
  // In each group the typed text comes first, and then the candidates.
  const groups = spans.map((span, index) => {
    const others = neighbours[index].filter((choice) => !overlaps(choice, span));
    return [draft.keep(span), ...span.candidates].map((choice): Hypothesis => [...others, choice].sort(byPosition));
  });
  const scores = await scoreGroups(score, groups);
  const ngramScores =
    readings.ngram === readings.model ? scores : await scoreGroups(createScorer(draft, readings.ngram), groups);
  const further = await furtherGains(score, groups, scores);
  const rivals = await score(neighbours);
  const typedAlone = await score(spans.map((span) => [draft.keep(span)]));

  return spans.map((span, index) => {
    const { start, end, position, slip } = span;
    const [typed, ...scored] = scores[index];
    const alternatives = span.candidates
      .map(({ text, cost, edits, confusion, screenOdds }, at): Alternative => {
        const furtherGain = further[index][at + 1] - further[index][0];
        return {
          text,
          edits,
          confusion,
          screenOdds,
          channelCost: cost,
          score: scored[at].total - typed.total + furtherGain,
          wordGain: scored[at].replaced - typed.replaced,
          followingGain: scored[at].following - typed.following,
          furtherGain,
          ngramGain: ngramScores[index][at + 1].total - ngramScores[index][0].total + cost,
        };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_ALTERNATIVES);
    const variant = draft.variant([draft.keep(span)]);
    return {
      start,
      end,
      typed: draft.typed.slice(start, end),
      slip,
      tied: position.word.tied,
      opensSentence: position.word.opensSentence,
      logProbability: readings.model.logProbability(variant.start, variant.end) + typedAlone[index].replaced,
      rivalScore: hasRival(span, neighbours[index], draft) ? Math.max(0, rivals[index].total - typed.total) : 0,
      alternatives,
    };
  });
}

/** Whether the best reading changes some of the span's words as part of another span. */
function hasRival(span: SpanCandidates, chosen: readonly Choice[], draft: Draft): boolean {
  const remaining = draft.guesses.filter((guess) => !chosen.some((choice) => overlaps(choice, guess)));
  return [...chosen, ...remaining].some(
    (choice) => choice.cost > 0 && overlaps(choice, span) && byPosition(choice, span) !== 0,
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
    const margin = ranked[0] === 0 ? -LEAST_SCORE / 2 : CLOSE;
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
