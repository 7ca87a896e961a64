// Refits the JSON files of models/data. Usage: npm run fit -- DATA [STEP…]
import { writeFileSync } from "node:fs";
import {
  choiceOf,
  DEFAULT_MODEL,
  embeddedParts,
  FALLBACK_MODEL,
  type ModelChoice,
  openLanguageModel,
  searchWith,
} from "../../api/engine/models.ts";
import { MEASURED_LANGUAGES } from "../../api/engine/other-languages.ts";
import { flatChannel } from "../../core/channel/channel.ts";
import { type Corrector, NO_CORRECTION } from "../../core/corrector.ts";
import { gateFeaturesOf } from "../../core/screen/gate.ts";
import { createProposer } from "../../core/screen/screened-search.ts";
import {
  embeddedConfusions,
  embeddedDecision,
  embeddedLexicon,
  embeddedNgramModel,
} from "../../models/embedded/embedded.ts";
import { GPT2, SMOLLM2_360M } from "../../models/hub/catalog.ts";
import { openScreen } from "../../models/screen/open-screen.ts";
import { dataPath } from "../../models/storage/paths.ts";
import { DataFolder } from "../evaluation/data-folder.ts";
import { evaluateLines } from "../evaluation/evaluate-lines.ts";
import { cachedCorrector } from "../evaluation/search-cache.ts";
import { adaptDecision } from "./adapt-decision.ts";
import { distinctPairs, fitEditRules } from "./channel.ts";
import { deriveConfusions } from "./confusions.ts";
import { type FittingDocument, fittingDocuments } from "./corpus.ts";
import { averaged, fitDecisionModel } from "./decision.ts";
import { examplesOfAll } from "./examples.ts";
import type { Example } from "./fit-decision.ts";
import { type LabelledDetection, labelDetections } from "./labels.ts";
import { fitLambda } from "./lambda.ts";
import { fitForLanguages } from "./other-languages.ts";
import { fitPruning } from "./pruning.ts";

/** The development sets for λ, and how many lines of each. */
const LAMBDA_LINES = { "git-typos": 200, "wiki-artificial": 40, "wiki-realistic": 40 };
/** The search that λ is fitted on runs with this one, which is low enough to keep every candidate that could matter. */
const PROBING_LAMBDA = 5;
/** Which documents a step sees. The fewer parameters it has, or the weaker its model, the fewer it needs. */
const SAMPLES = {
  all: (): boolean => true,
  twoThirds: (index: number): boolean => index % 3 !== 2,
  half: (index: number): boolean => index % 2 === 0,
  third: (index: number): boolean => index % 3 === 0,
  twelfth: (index: number): boolean => index % 12 === 0,
};

const [folder, ...wanted] = process.argv.slice(2);
const data = new DataFolder(folder);

/** Some of the made-up documents, by their index, and all with real errors from git, which are few and matter most. */
const documents = (isTaken: (index: number) => boolean): FittingDocument[] =>
  fittingDocuments(data, embeddedConfusions()).filter(
    ({ source }, index) => source.startsWith("git-") || isTaken(index),
  );

/** In the order in which they depend on each other. */
const steps: Record<string, () => Promise<unknown>> = {
  async channel() {
    const pairs = distinctPairs(data);
    save("edit-rules", fitEditRules(pairs));
    save("confusions", await deriveConfusions(pairs, embeddedLexicon(), embeddedNgramModel()));
  },
  pruning: async () =>
    save("pruning", await fitPruning(documents(SAMPLES.twelfth), await openLanguageModel({ model: DEFAULT_MODEL }))),
  lambda: async () =>
    save("lambdas", {
      [FALLBACK_MODEL]: await lambdaFor(FALLBACK_MODEL),
      [DEFAULT_MODEL]: await lambdaFor(DEFAULT_MODEL),
    }),
  async gate() {
    const screen = await openScreen(dataPath("screen"), "onnx");
    const propose = createProposer({ ...embeddedParts(), screen, grammar: true });
    const proposer: Corrector = {
      correct: async (request) => ({ ...NO_CORRECTION, detections: (await propose(request)).detections }),
    };
    const examples = await examplesOfAll(documents(SAMPLES.half), proposer, ({ detection, request }) =>
      gateFeaturesOf(detection, request, embeddedLexicon()),
    );
    save("gate", fitDecisionModel("gate", examples));
  },
  ...Object.fromEntries(
    [FALLBACK_MODEL, DEFAULT_MODEL].flatMap((model) => [
      [model, () => fitDecisionFor(model, { ...choiceOf({ model }), screen: false })],
      [`${model}-screened`, () => fitDecisionFor(`${model}-screened`, { ...choiceOf({ model }), screen: true })],
    ]),
  ),
  ...Object.fromEntries([SMOLLM2_360M, GPT2].map(({ name }) => [name, () => adaptDecisionFor(name)])),
  hunspell: async () =>
    save("decision-hunspell", await fitForLanguages(Object.keys(MEASURED_LANGUAGES), FALLBACK_MODEL)),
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

async function fitDecisionFor(name: string, choice: ModelChoice): Promise<void> {
  const kind = choice.model === FALLBACK_MODEL ? "ngram" : "neural";
  const sample = choice.screen ? SAMPLES[kind === "ngram" ? "third" : "twoThirds"] : SAMPLES.all;
  const fitted = fitDecisionModel(kind, await examplesFor(choice, sample));
  save(`decision-${name}`, choice.screen ? averaged(fitted, embeddedDecision(choice.model)) : fitted);
}

/** The other networks start from the default one's decision step. */
async function adaptDecisionFor(model: string): Promise<void> {
  const examples = await examplesFor({ ...choiceOf({ model }), screen: false }, SAMPLES.twelfth);
  save(`decision-${model}`, adaptDecision(embeddedDecision(DEFAULT_MODEL), examples));
}

async function examplesFor(choice: ModelChoice, isTaken: (index: number) => boolean): Promise<Example[]> {
  const suited = documents(isTaken).filter(({ needsScreen }) => choice.screen || !needsScreen);
  return examplesOfAll(suited, await cachedCorrector({ ...choice, grammar: choice.screen }));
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
