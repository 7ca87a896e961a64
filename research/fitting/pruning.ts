// Fits the pruning of core/search/shortlist.ts: a logistic regression over candidates, and a floor for each class of word.
import type { LanguageModel } from "../../core/language-model.ts";
import { findWords } from "../../core/prose/words.ts";
import { makeDraft } from "../../core/search/draft.ts";
import { EnglishCandidateFinder } from "../../core/search/english-candidates.ts";
import { type Estimate, logOddsOf, type Pruning, readWithEstimates } from "../../core/search/shortlist.ts";
import { embeddedChannel, embeddedLexicon, embeddedNgramModel } from "../../models/embedded/embedded.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import { TREES } from "./decision.ts";
import { type Example, fitDecision } from "./fit-decision.ts";
import { alignedWindows } from "./labels.ts";

type Row = Estimate & { readonly isRight: boolean };

/** The share of right candidates that each floor lets through. */
const RECALL: Pruning["floors"] = { listed: 0.93, listedAmidNoise: 0.95, unlisted: 0.995, confusion: 0.97 };

export async function fitPruning(documents: readonly ParallelLines[], model: LanguageModel): Promise<Pruning> {
  const rows = await rowsOf(documents, model);
  const examples = rows.map(({ inputs, isRight }): Example => {
    return {
      features: [Object.fromEntries(inputs.entries())],
      alternatives: 1,
      outcome: isRight ? 0 : "typed",
      weight: 1,
    };
  });
  const { bias, weights: fitted } = fitDecision(examples, {
    ...TREES,
    rounds: 0,
    trends: {},
    random: () => 0,
  }).alternative;
  const weights = Object.values(fitted).with(-1, bias);
  const floors = Object.entries(RECALL).map(([floor, recall]) => {
    const right = rows.filter((row) => row.isRight && row.floor === floor);
    const logOdds = Float64Array.from(right, ({ inputs }) => logOddsOf(inputs, weights)).sort();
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
