// A decision step for another language model, from that of an existing one and a little text.
import type { Corrector } from "../../core/corrector.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { embeddedConfusions } from "../../models/embedded/embedded.ts";
import { addNoise, artificialNoise, type Corruptor } from "../evaluation/noise.ts";
import { pick, pickWeighted, type Random, seededRandom } from "../evaluation/random.ts";
import { confusionNoise, keyingNoise, spacingNoise, withHabits } from "../evaluation/typos.ts";
import { TRENDS } from "./decision.ts";
import { examplesOf } from "./examples.ts";
import { type Example, fitDecision } from "./fit-decision.ts";

const TREES = { rounds: 40, depth: 4, learningRate: 0.06, regularization: 10, featureShare: 0.4 };
/** With fewer errors to learn from, a probability is too uncertain to make a fix sure. */
const FEWEST_ERRORS = 300;
const DOCUMENT_LINES = [1, 2, 5, 15, 40, 120];
/** The shares of words that are offered an error. Most documents are nearly clean. */
const NOISE_RATES = [0.04, 0.04, 0.08, 0.25];

export function adaptDecision(start: DecisionModel, examples: readonly Example[]): DecisionModel {
  const errors = examples.filter(({ outcome }) => typeof outcome === "number").length;
  const fitted =
    errors > 0 ? fitDecision(examples, { ...TREES, trends: TRENDS, start, random: seededRandom(1) }) : start;
  return { ...start, ...fitted, sureAt: errors >= FEWEST_ERRORS ? start.sureAt : undefined };
}

/** Adds noise to clean paragraphs, as documents of several sizes and levels of care, and searches them. */
export async function examplesFromClean(
  paragraphs: readonly string[],
  corrector: Corrector,
  onProgress: (share: number) => void,
): Promise<Example[]> {
  const random = seededRandom(1);
  const sorts: [Corruptor, number][] = [
    [keyingNoise, 12],
    [artificialNoise, 1],
    [spacingNoise, 0.5],
    [confusionNoise(embeddedConfusions()), 3],
  ];
  const anyError: Corruptor = (run) => pickWeighted(sorts, random)(run, random);
  // They are read as Markdown, in which a paragraph that opens with a sign could be something else.
  const documents = inGroups(
    paragraphs.filter((text) => /^\p{L}/u.test(text)),
    random,
  );
  const examples: Example[][] = [];
  for (const [index, correct] of documents.entries()) {
    const corruptor = withHabits(anyError, NOISE_RATES[index % NOISE_RATES.length]);
    const corrupt = correct.map((line) => addNoise(line, corruptor, 1, random));
    examples.push(await examplesOf([{ corrupt, correct }], corrector));
    onProgress((index + 1) / documents.length);
  }
  return examples.flat();
}

export function inGroups<T>(lines: readonly T[], random: Random): T[][] {
  const groups: T[][] = [];
  for (let start = 0; start < lines.length; start += groups[groups.length - 1].length) {
    groups.push(lines.slice(start, start + pick(DOCUMENT_LINES, random)));
  }
  return groups;
}
