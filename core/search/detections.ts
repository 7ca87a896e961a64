import type { Alternative, Detection } from "../corrector.ts";
import type { Reading } from "../language-model.ts";
import { byPosition, overlaps } from "../span.ts";
import { affectEachOther } from "./beam.ts";
import { best, type Choice, type SpanCandidates, type WordCandidates } from "./candidates.ts";
import type { Draft } from "./draft.ts";
import { createScorer, type Hypothesis } from "./scorer.ts";

/** A listed word whose best candidate is further behind than this, in nats, is taken to be right. */
const LEAST_SCORE = -6;
/** So many readings that are this close to a span's leader are scored with more of the text that follows. */
const CLOSE = { readings: 4, score: 7, lookahead: 6 };
const MOST_ALTERNATIVES = 8;

/** One for each span that candidates replace. An unlisted word gets one even with no candidate. */
export function groupedBySpan(position: WordCandidates): SpanCandidates[] {
  const { status, word, candidates } = position;
  const ends = new Set([...(status === "known" ? [] : [word.end]), ...candidates.map(({ end }) => end)]);
  const { start } = word;
  return [...ends].map((end) => ({ position, start, end, candidates: candidates.filter((one) => one.end === end) }));
}

/** Weighs each span's candidates against the typed text, amid the choices that the beam made around it. */
export async function scoreDetections(
  spans: readonly SpanCandidates[],
  chosen: readonly Choice[],
  draft: Draft,
  reading: Reading,
  ngram: Reading,
): Promise<Detection[]> {
  const score = createScorer(draft, reading);
  const neighbours = spans.map((span) => chosen.filter((choice) => affectEachOther(choice, span)));
  // In each group the typed text comes first, and then the candidates.
  const groups = spans.map((span, index) => {
    const others = neighbours[index].filter((choice) => !overlaps(choice, span));
    return [draft.keep(span), ...span.candidates].map((choice): Hypothesis => [...others, choice].sort(byPosition));
  });
  const scores = await score(groups);
  const ngramScores = await createScorer(draft, ngram)(groups);
  const besides = await score(spans.map((span, index) => [neighbours[index], [draft.keep(span)]]));
  const close = scores.map((group) => {
    const ranked = best([...group.keys()], CLOSE.readings, (at) => group[at].total);
    const margin = ranked[0] === 0 ? -LEAST_SCORE / 2 : CLOSE.score;
    const near = ranked.filter((at) => group[at].total >= group[ranked[0]].total - margin);
    return near.length > 1 ? near : [];
  });
  const longer = await score(
    close.map((near, index) => near.map((at) => groups[index][at])),
    CLOSE.lookahead,
  );

  return spans.flatMap((span, index) => {
    const { start, end, slip, position } = span;
    const [typed, [rival, alone]] = [scores[index][0], besides[index]];
    // What the longer lookahead adds. A reading that is not close gains as much as the leader.
    const added = close[index].map((at, rank) => longer[index][rank].total - scores[index][at].total);
    const addedAt = (at: number): number => added[close[index].indexOf(at)] ?? added[0] ?? 0;
    const alternatives = span.candidates.map(({ text, cost, edits, confusion, screenOdds }, at): Alternative => {
      const [own, furtherGain] = [scores[index][at + 1], addedAt(at + 1) - addedAt(0)];
      return {
        text,
        edits,
        confusion,
        screenOdds,
        furtherGain,
        channelCost: cost,
        score: own.total - typed.total + furtherGain,
        wordGain: own.replaced - typed.replaced,
        followingGain: own.following - typed.following,
        ngramGain: ngramScores[index][at + 1].total - ngramScores[index][0].total + cost,
      };
    });
    const isUnlisted = !slip && position.status !== "known" && end === position.word.end;
    if (!isUnlisted && !position.screen && alternatives.every(({ score }) => score <= LEAST_SCORE)) return [];
    const variant = draft.variant([draft.keep(span)]);
    return {
      start,
      end,
      slip,
      typed: draft.typed.slice(start, end),
      screen: position.screen,
      isRough: position.isRough,
      tied: position.word.tied,
      opensSentence: position.word.opensSentence,
      logProbability: reading.logProbability(variant.start, variant.end) + alone.replaced,
      rivalScore: hasRival(span, neighbours[index], draft) ? Math.max(0, rival.total - typed.total) : 0,
      alternatives: best(alternatives, MOST_ALTERNATIVES, ({ score }) => score),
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
