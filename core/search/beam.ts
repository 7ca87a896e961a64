import type { Span } from "../span.ts";
import { best, type Choice } from "./candidates.ts";
import type { Hypothesis, Score, Scorer } from "./scorer.ts";

const BEAM_WIDTH = 4;
/** A choice or a hypothesis this far behind the best, in nats, is dropped. */
const BEAM_MARGIN = 5;
/** Choices with more characters than this between them hardly affect each other. */
const REACH = 8;

/** Places that are close enough to share a beam. Each has its rival choices, which begin at the same word. */
type Cluster = Choice[][];

/**
 * The best hypothesis for each cluster of places. Every choice is first scored alone against the draft. Then each
 * cluster is searched from left to right, and the same step of all clusters shares a batch.
 */
export async function searchBeams(places: readonly (readonly Choice[])[], score: Scorer): Promise<Hypothesis[]> {
  const alone = await score(places.map((choices) => choices.map((choice) => [choice])));
  const contenders = places.map((choices, place) => strongest(choices, alone[place], 0));
  const clusters = clustersOf(contenders.filter((choices) => choices.length > 0));

  let beams: Hypothesis[][] = clusters.map(() => [[]]);
  for (let step = 0; clusters.some((cluster) => step < cluster.length); step++) {
    const grown = beams.map((beam, index) =>
      beam.flatMap((hypothesis) => extend(hypothesis, clusters[index][step] ?? [])),
    );
    const scores = await score(grown);
    beams = grown.map((beam, index) => strongest(beam, scores[index], -Infinity));
  }
  return beams.map(([winner]) => winner).filter((winner) => winner.length > 0);
}

export function affectEachOther(a: Span, b: Span): boolean {
  return a.start <= b.end + REACH && b.start <= a.end + REACH;
}

function extend(hypothesis: Hypothesis, choices: readonly Choice[]): Hypothesis[] {
  const free = choices.filter((choice) => choice.start >= (hypothesis.at(-1)?.end ?? 0));
  return [hypothesis, ...free.map((choice) => [...hypothesis, choice])];
}

/** `known` is the score of a rival that is not among them. */
function strongest<T>(items: readonly T[], scores: readonly Score[], known: number): T[] {
  const floor = Math.max(known, ...scores.map(({ total }) => total)) - BEAM_MARGIN;
  const kept = [...items.keys()].filter((index) => scores[index].total >= floor);
  return best(kept, BEAM_WIDTH, (index) => scores[index].total).map((index) => items[index]);
}

function clustersOf(places: readonly Choice[][]): Cluster[] {
  const clusters: Cluster[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const choices of places) {
    if (choices[0].start > end + REACH) clusters.push([]);
    clusters[clusters.length - 1].push(choices);
    end = Math.max(end, ...choices.map((choice) => choice.end));
  }
  return clusters;
}
