import type { Choice } from "./draft.ts";
import { type Hypothesis, type Scorer, scoreGroups } from "./scorer.ts";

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
  const alone = await scoreGroups(
    score,
    places.map((choices) => choices.map((choice) => [choice])),
  );
  const contenders = places.map((choices, place) => {
    const floor = Math.max(0, ...alone[place].map(({ total }) => total)) - BEAM_MARGIN;
    return strongest(choices, alone[place], floor);
  });
  const clusters = clustersOf(contenders.filter((choices) => choices.length > 0));

  let beams: Hypothesis[][] = clusters.map(() => [[]]);
  for (let step = 0; clusters.some((cluster) => step < cluster.length); step++) {
    const grown = beams.map((beam, index) =>
      beam.flatMap((hypothesis) => extend(hypothesis, clusters[index][step] ?? [])),
    );
    const scores = await scoreGroups(score, grown);
    beams = grown.map((beam, index) =>
      strongest(beam, scores[index], Math.max(...scores[index].map(({ total }) => total)) - BEAM_MARGIN),
    );
  }
  return beams.map(([best]) => best).filter((best) => best.length > 0);
}

export function affectEachOther(a: Pick<Choice, "start" | "end">, b: Pick<Choice, "start" | "end">): boolean {
  return a.start <= b.end + REACH && b.start <= a.end + REACH;
}

function extend(hypothesis: Hypothesis, choices: readonly Choice[]): Hypothesis[] {
  const free = choices.filter((choice) => choice.start >= (hypothesis.at(-1)?.end ?? 0));
  return [hypothesis, ...free.map((choice) => [...hypothesis, choice])];
}

function strongest<T>(items: readonly T[], scores: readonly { total: number }[], floor: number): T[] {
  return items
    .map((item, index) => ({ item, total: scores[index].total }))
    .filter(({ total }) => total >= floor)
    .sort((a, b) => b.total - a.total)
    .slice(0, BEAM_WIDTH)
    .map(({ item }) => item);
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
