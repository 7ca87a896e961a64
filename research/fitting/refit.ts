// Refits the JSON files of models/data. Usage: npm run fit -- DATA [STEP…]
import { writeFileSync } from "node:fs";
import { MEASURED_LANGUAGES } from "../../api/engine/hunspell-search.ts";
import {
  BUILTIN_MODEL,
  choiceOf,
  DEFAULT_MODEL,
  EMBEDDED_MODELS,
  NGRAM_MODEL,
  openLanguageModel,
  searchWith,
} from "../../api/engine/model-choice.ts";
import { flatChannel } from "../../core/channel/channel.ts";
import {
  embeddedConfusions,
  embeddedDecision,
  embeddedLexicon,
  embeddedNgramModel,
} from "../../models/embedded/embedded.ts";
import { GPT2, SMOLLM2_360M } from "../../models/hub/catalog.ts";
import { dataPath } from "../../models/storage/paths.ts";
import { DataFolder } from "../evaluation/data-folder.ts";
import { evaluateLines } from "../evaluation/evaluate-lines.ts";
import { cachedCorrector } from "../evaluation/search-cache.ts";
import { adaptDecision } from "./adapt-decision.ts";
import { distinctPairs, fitEditRules } from "./channel.ts";
import { deriveConfusions } from "./confusions.ts";
import { type FittingDocument, fittingDocuments } from "./corpus.ts";
import { fitDecisionModel } from "./decision.ts";
import { examplesOf } from "./examples.ts";
import { fitForLanguages } from "./hunspell-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";
import { fitLambda } from "./lambda.ts";
import { fitNames } from "./names.ts";
import { fitPruning } from "./pruning.ts";

/** The development sets for λ, and how many lines of each. */
const LAMBDA_LINES = { "git-typos": 200, "wiki-artificial": 40, "wiki-realistic": 40 };
/** The search that λ is fitted on runs with this one, which is low enough to keep every candidate that could matter. */
const PROBING_LAMBDA = 5;
/** A step with few parameters sees one document in so many. */
const SMALL_SAMPLE = 12;

const [folder, ...wanted] = process.argv.slice(2);
const data = new DataFolder(folder);

/** One in so many of the made-up documents, and all with real errors from git, which are few and matter most. */
const documents = (oneIn: number): FittingDocument[] =>
  fittingDocuments(data, embeddedConfusions()).filter(
    ({ source }, index) => source.startsWith("git-") || index % oneIn === 0,
  );

/** In the order in which they depend on each other. */
const steps: Record<string, () => Promise<unknown>> = {
  async channel() {
    const pairs = distinctPairs(data);
    const mendedOften = data.minedFixes().filter(({ count }) => count > 1);
    save("edit-rules", fitEditRules(pairs));
    save("confusions", await deriveConfusions([...pairs, ...mendedOften], embeddedLexicon(), embeddedNgramModel()));
  },
  pruning: async () =>
    save("pruning", await fitPruning(documents(SMALL_SAMPLE), await openLanguageModel({ model: DEFAULT_MODEL }))),
  lambda: async () =>
    save("lambdas", {
      [NGRAM_MODEL]: await lambdaFor(NGRAM_MODEL),
      [DEFAULT_MODEL]: await lambdaFor(DEFAULT_MODEL),
    }),
  [NGRAM_MODEL]: () => fitDecisionFor(NGRAM_MODEL, false),
  [BUILTIN_MODEL]: () => fitDecisionFor(BUILTIN_MODEL, true),
  ...Object.fromEntries(
    [DEFAULT_MODEL, SMOLLM2_360M.name, GPT2.name].flatMap((model) => [
      [model, () => fitDecisionFor(model, false)],
      [`${model}-screened`, () => fitDecisionFor(model, true)],
    ]),
  ),
  slips: () => fitSlipsFor(DEFAULT_MODEL, "slips"),
  "builtin-slips": () => fitSlipsFor(BUILTIN_MODEL, "builtin-slips"),
  names: async () => save("decision-names", await fitNames(data)),
  hunspell: async () => save("decision-hunspell", await fitForLanguages(Object.keys(MEASURED_LANGUAGES), NGRAM_MODEL)),
  ...Object.fromEntries(
    Object.keys(MEASURED_LANGUAGES).map((locale) => [
      locale,
      async () => save(`decision-${DEFAULT_MODEL}-${locale}`, await fitForLanguages([locale], DEFAULT_MODEL)),
    ]),
  ),
};

for (const name of wanted.length > 0 ? wanted : Object.keys(steps)) {
  if (!Object.hasOwn(steps, name)) throw new Error(`The steps are ${Object.keys(steps).join(", ")}.`);
  await steps[name]();
}

/** The other networks start from the default one's decision step. */
async function fitDecisionFor(model: string, screen: boolean): Promise<void> {
  const isEmbedded = EMBEDDED_MODELS.includes(model);
  const [suffix, isAdapted] = [screen && !isEmbedded ? "-screened" : "", !isEmbedded && model !== DEFAULT_MODEL];
  // Without the screen a network reads every word, which is slow.
  const oneIn = (isAdapted ? SMALL_SAMPLE : 1) * (screen || isEmbedded ? 1 : 2);
  const suited = documents(oneIn).filter(({ needsScreen, hasSlips }) => !hasSlips && (screen || !needsScreen));
  const examples = await examplesOf(suited, await cachedCorrector(choiceOf({ model, screen })));
  const kind = `${isEmbedded ? "ngram" : "neural"}${screen ? "Screened" : ""}` as const;
  const start = isAdapted && embeddedDecision(DEFAULT_MODEL + suffix);
  save(`decision-${model}${suffix}`, start ? adaptDecision(start, examples) : fitDecisionModel(kind, examples));
}

/** The other networks use the default one's. */
async function fitSlipsFor(model: string, name: string): Promise<void> {
  const suited = documents(1).filter(({ hasSlips }) => hasSlips);
  const examples = await examplesOf(suited, await cachedCorrector(choiceOf({ model })));
  save(`decision-${name}`, fitDecisionModel(model === BUILTIN_MODEL ? "ngramSlips" : "neuralSlips", examples));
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
  writeFileSync(dataPath(`${name}.json`), `${JSON.stringify(value)}\n`);
  console.log(`Wrote ${name}.json`);
}
