// Refits everything in models/data but the n-gram tables. Usage: npm run fit -- DATA [MODEL]
// With a model other than the default, only its decision step is fitted.
import { writeFileSync } from "node:fs";
import { DEFAULT_MODEL, FALLBACK_MODEL, openLanguageModel, searchWith } from "../../api/engine/models.ts";
import { flatChannel } from "../../core/channel/channel.ts";
import { embeddedDecision, embeddedLexicon, embeddedNgramModel } from "../../models/embedded/embedded.ts";
import { GPT2, SMOLLM2_360M } from "../../models/hub/catalog.ts";
import { dataPath } from "../../models/storage/paths.ts";
import { DataFolder } from "../evaluation/data-folder.ts";
import { evaluateLines } from "../evaluation/evaluate-lines.ts";
import { cachedCorrector } from "../evaluation/search-cache.ts";
import { adaptDecision } from "./adapt-decision.ts";
import { distinctPairs, fitEditRules } from "./channel.ts";
import { deriveConfusions } from "./confusions.ts";
import { fittingDocuments } from "./corpus.ts";
import { fitDecisionModel } from "./decision.ts";
import { examplesOf } from "./examples.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";
import { fitLambda } from "./lambda.ts";

/** The development sets for λ, and how many lines of each. */
const LAMBDA_LINES = { "git-typos": 200, "wiki-artificial": 40, "wiki-realistic": 40 };
/** The search that λ is fitted on runs with this one, which is low enough to keep every candidate that could matter. */
const PROBING_LAMBDA = 5;

/** The other networks start from the default one's decision step, and see one document in this many. */
const ADAPTED = [SMOLLM2_360M.name, GPT2.name];
const ADAPTING_STEP = 12;

const [folder, only] = process.argv.slice(2);
const data = new DataFolder(folder);
const pairs = distinctPairs(data);
const confusions = await deriveConfusions(pairs, embeddedLexicon(), embeddedNgramModel());
const documents = fittingDocuments(data, confusions);
if (!ADAPTED.includes(only)) {
  save("edit-rules.json", fitEditRules(pairs));
  save("confusions.json", confusions);
  const lambdas: Record<string, number> = {};
  for (const model of [FALLBACK_MODEL, DEFAULT_MODEL]) {
    save(`decision-${model}.json`, fitDecisionModel(model, await examplesFor(model, 1)));
    lambdas[model] = await lambdaFor(model);
  }
  save("lambdas.json", lambdas);
}
for (const model of ADAPTED.filter((name) => name === (only ?? name)))
  save(
    `decision-${model}.json`,
    adaptDecision(embeddedDecision(DEFAULT_MODEL), await examplesFor(model, ADAPTING_STEP)),
  );

async function examplesFor(model: string, step: number): Promise<Example[]> {
  const corrector = await cachedCorrector({ model, channel: "learned" });
  const examples: Example[][] = [];
  for (const document of documents.filter((_, index) => index % step === 0))
    examples.push(await examplesOf(document, corrector, document.weight));
  return examples.flat();
}

async function lambdaFor(model: string): Promise<number> {
  const corrector = searchWith(await openLanguageModel({ model }), flatChannel(PROBING_LAMBDA));
  const detections: LabelledDetection[] = [];
  let errors = 0;
  for (const [set, count] of Object.entries(LAMBDA_LINES)) {
    const lines = data.half(set, "fit", count);
    detections.push(...(await labelDetections(lines, corrector)));
    errors += evaluateLines({ ...lines, predicted: lines.corrupt }, false).correction.falseNegatives;
  }
  return fitLambda(detections, errors);
}

function save(name: string, value: object): void {
  writeFileSync(dataPath(name), `${JSON.stringify(value)}\n`);
  console.log(`Wrote ${name}`);
}
