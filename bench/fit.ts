// Refits everything in models/data but the n-gram tables. Usage: npm run fit -- DATA
import { writeFileSync } from "node:fs";
import { flatChannel } from "../core/channel/channel.ts";
import type { Example } from "../core/decision/fit.ts";
import { embeddedLexicon, embeddedNgramModel } from "../models/embedded/embedded.ts";
import { dataPath } from "../models/embedded/paths.ts";
import { evaluateLines } from "../workspace/evaluation.ts";
import { DEFAULT_MODEL, FALLBACK_MODEL, openSearch } from "../workspace/models.ts";
import { DataFolder } from "./data.ts";
import { distinctPairs, fitEditRules } from "./fit/channel.ts";
import { deriveConfusions } from "./fit/confusions.ts";
import { fittingDocuments } from "./fit/corpus.ts";
import { examplesOf, fitDecisionModel } from "./fit/decision.ts";
import { type LabelledDoubt, labelDoubts } from "./fit/labels.ts";
import { fitLambda } from "./fit/lambda.ts";
import { cachedCorrector } from "./search-cache.ts";

/** The development sets for λ, and how many lines of each. */
const LAMBDA_LINES = { "git-typos": 200, "wiki-artificial": 40, "wiki-realistic": 40 };
/** The search that λ is fitted on runs with this one, which is low enough to keep every candidate that could matter. */
const PROBING_LAMBDA = 5;

const data = new DataFolder(process.argv[2]);
const pairs = distinctPairs(data);
const confusions = await deriveConfusions(pairs, embeddedLexicon(), embeddedNgramModel());
save("edit-rules.json", fitEditRules(pairs));
save("confusions.json", confusions);

const documents = fittingDocuments(data, confusions);
const lambdas: Record<string, number> = {};
for (const model of [FALLBACK_MODEL, DEFAULT_MODEL]) {
  const corrector = await cachedCorrector({ model, channel: "learned" });
  const examples: Example[][] = [];
  for (const document of documents) examples.push(await examplesOf(document, corrector));
  save(`decision-${model}.json`, fitDecisionModel(model, examples.flat()));
  lambdas[model] = await lambdaFor(model);
}
save("lambdas.json", lambdas);

async function lambdaFor(model: string): Promise<number> {
  const corrector = await openSearch(model, flatChannel(PROBING_LAMBDA));
  const doubts: LabelledDoubt[] = [];
  let errors = 0;
  for (const [set, count] of Object.entries(LAMBDA_LINES)) {
    const lines = data.half(set, "fit", count);
    doubts.push(...(await labelDoubts(lines, corrector)));
    errors += evaluateLines({ ...lines, predicted: lines.corrupt }, false).correction.falseNegatives;
  }
  return fitLambda(doubts, errors);
}

function save(name: string, value: object): void {
  writeFileSync(dataPath(name), `${JSON.stringify(value)}\n`);
  console.log(`Wrote ${name}`);
}
