// Fits the pruning of core/search/prune.ts: a logistic regression over candidates, and a floor for each class of word.
import type { LanguageModel } from "../../core/language-model.ts";
import { findWords } from "../../core/prose/words.ts";
import { makeDraft } from "../../core/search/draft.ts";
import { EnglishCandidateFinder } from "../../core/search/english-candidates.ts";
import { type Estimate, type Pruning, readWithEstimates } from "../../core/search/prune.ts";
import { embeddedChannel, embeddedLexicon, embeddedNgramModel } from "../../models/embedded/embedded.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import { alignedWindows } from "./labels.ts";

type Row = Estimate & { readonly isRight: boolean };

/** The share of right candidates that each floor lets through. */
const RECALL: Pruning["floors"] = { listed: 0.93, listedAmidNoise: 0.95, unlisted: 0.995, confusion: 0.97 };
const EPOCHS = 400;

export async function fitPruning(documents: readonly ParallelLines[], model: LanguageModel): Promise<Pruning> {
  const rows = await rowsOf(documents, model);
  const weights = fitLogistic(rows).map((weight) => Number(weight.toFixed(3)));
  const floors = Object.entries(RECALL).map(([floor, recall]) => {
    const right = rows.filter((row) => row.isRight && row.floor === floor);
    const logOdds = Float64Array.from(right, ({ inputs }) => dot(weights, inputs)).sort();
    return [floor, Number(logOdds[Math.floor((1 - recall) * logOdds.length)].toFixed(1))];
  });
  return { weights, floors: Object.fromEntries(floors) };
}

async function rowsOf(documents: readonly ParallelLines[], model: LanguageModel): Promise<Row[]> {
  const finder = new EnglishCandidateFinder(embeddedLexicon(), embeddedChannel());
  const rows: Row[] = [];
  for (const {
    window: { request },
    meantAt,
  } of documents.flatMap((lines) => alignedWindows(lines))) {
    const positions = await finder.candidatesOf(findWords(request), request.terms);
    const draft = await makeDraft(request.text, positions, embeddedNgramModel());
    const { estimates } = await readWithEstimates(
      draft,
      positions,
      model,
      await embeddedNgramModel().read(draft.text, []),
    );
    for (const one of estimates.flat()) rows.push({ ...one, isRight: meantAt(one.candidate) === one.candidate.text });
  }
  return rows;
}

/** Adam on the likelihood of all rows. */
function fitLogistic(rows: readonly Row[]): number[] {
  const [weights, momenta, energies] = [0, 1, 2].map(() => rows[0].inputs.map(() => 0));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const gradient = weights.map(() => 0);
    for (const { inputs, isRight } of rows) {
      const error = 1 / (1 + Math.exp(-dot(weights, inputs))) - Number(isRight);
      for (let at = 0; at < inputs.length; at++) gradient[at] += error * inputs[at];
    }
    gradient.forEach((slope, at) => {
      momenta[at] = 0.9 * momenta[at] + 0.1 * slope;
      energies[at] = 0.9 * energies[at] + 0.1 * slope * slope;
      weights[at] -= (0.1 * (1 - epoch / EPOCHS) * momenta[at]) / (Math.sqrt(energies[at]) + 1e-9);
    });
  }
  return weights;
}

function dot(weights: readonly number[], inputs: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < inputs.length; at++) sum += weights[at] * inputs[at];
  return sum;
}
