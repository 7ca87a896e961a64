// From a model's name or folder to its corrector and decision step.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Channel } from "../../core/channel/channel.ts";
import type { Corrector } from "../../core/corrector.ts";
import { BEST_SCORE_WINS, type DecisionModel } from "../../core/decision/decision-model.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { unpack } from "../../core/lexicon/packed.ts";
import { proposeScreened } from "../../core/screen/screened-words.ts";
import { EnglishCandidateFinder } from "../../core/search/english-candidates.ts";
import { proposeEveryWord } from "../../core/search/every-word.ts";
import { createSearch } from "../../core/search/search.ts";
import { createTranslationSpell } from "../../core/search/translation-spell.ts";
import { createUnigramSpell } from "../../core/search/unigram-spell.ts";
import {
  embeddedChannel,
  embeddedDecision,
  embeddedFlatChannel,
  embeddedLexicon,
  embeddedNgramModel,
  embeddedPruning,
} from "../../models/embedded/embedded.ts";
import { FILES, kindOf, readDecision, readTokenizer } from "../../models/folder/model-folder.ts";
import { localSource, type NetworkSource, openNetwork, type RunOptions } from "../../models/folder/open-network.ts";
import { openTranslator } from "../../models/folder/open-translator.ts";
import { HUB_MODELS, type HubModel, SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { fetchForRuntime, isDownloaded, sourceOf } from "../../models/hub/install.ts";
import { createNeuralModel } from "../../models/network/neural-model.ts";
import { createSubwordEncoder } from "../../models/network/subwords.ts";
import { createNgramModel } from "../../models/ngram/ngram-model.ts";
import type { NgramTables } from "../../models/ngram/ngram-tables.ts";
import type { RuntimeName } from "../../models/runtime/choose-runtime.ts";
import { openScreen } from "../../models/screen/open-screen.ts";
import { isIntact } from "../../models/storage/checksum.ts";
import { decisionInLanguage, withOtherLanguages } from "./hunspell-search.ts";
import type { Pause } from "./time-slices.ts";

export const DEFAULT_MODEL = SMOLLM2_135M.name;
/** The screen with the n-gram model. It also stands in for a model that cannot be had. */
export const BUILTIN_MODEL = "builtin";
export const NGRAM_MODEL = "ngram";
/** These run no network. */
const PLAIN_MODELS = [NGRAM_MODEL, "unigram"];
export const EMBEDDED_MODELS = [BUILTIN_MODEL, ...PLAIN_MODELS];
export const MODEL_NAMES = [...HUB_MODELS.map(({ name }) => name), ...EMBEDDED_MODELS];
export const CHANNEL_NAMES = ["learned", "flat"] as const;

export interface ModelChoice {
  /** A name, or the absolute path of a folder. */
  readonly model: string;
  readonly channel: (typeof CHANNEL_NAMES)[number];
  readonly runtime?: RuntimeName;
  /** Whether the screen chooses what the model reads. */
  readonly screen?: boolean;
}

type OpenOptions = Partial<Omit<RunOptions, "runtime">> & { readonly pause?: Pause };

/** What stands in for a model that cannot run, the best first. The last one always runs. */
export function fallbacksFor({ model, channel, screen }: ModelChoice): ModelChoice[] {
  const plain = { model: NGRAM_MODEL, channel };
  return screen && model !== BUILTIN_MODEL ? [{ model: BUILTIN_MODEL, channel, screen }, plain] : [plain];
}

/** Whether a choice runs a network, whose native code needs a process of its own. */
export function runsNetwork({ model }: ModelChoice): boolean {
  return !PLAIN_MODELS.includes(model);
}

/** The settings that decide which search runs. The plain models and the flat channel stay as in the thesis. */
export function choiceOf(settings: Partial<ModelChoice>): ModelChoice {
  const { model = DEFAULT_MODEL, channel = "learned", runtime } = settings;
  const screen = (settings.screen ?? true) && channel === "learned" && !PLAIN_MODELS.includes(model);
  return { model: model === BUILTIN_MODEL && !screen ? NGRAM_MODEL : model, channel, runtime, screen };
}

export function hubModelNamed(name: string): HubModel | undefined {
  return HUB_MODELS.find((model) => model.name === name);
}

export function isFolder(model: string): boolean {
  return !MODEL_NAMES.includes(model);
}

export function needsNoDownload(model: string): boolean {
  const hubModel = hubModelNamed(model);
  return !hubModel || isDownloaded(hubModel);
}

/** A model from the hub is downloaded and converted first, if it is not in the cache. */
export async function openCorrector(choice: ModelChoice, options: OpenOptions = {}): Promise<Corrector> {
  const [english, languageModel] = await openForEnglish(choice, options);
  return withOtherLanguages(english, choice.model, languageModel);
}

async function openForEnglish(choice: ModelChoice, options: OpenOptions): Promise<[Corrector, LanguageModel?]> {
  const { model, channel, runtime } = choice;
  if (model === "unigram") return [createUnigramSpell(embeddedLexicon())];
  if (isFolder(model) && kindOf(model) === "translation") {
    if (runtime === "onnx") throw new Error("TranslationSpell runs only on tfjs");
    return [createTranslationSpell(await openTranslator(model), embeddedLexicon())];
  }
  if (!isScreened(choice)) {
    const edits = channel === "flat" ? embeddedFlatChannel(model) : embeddedChannel();
    const languageModel = await openLanguageModel(choice, options);
    return [searchWith(languageModel, edits, options.pause), languageModel];
  }
  const hasOwnScreen = isFolder(model) && kindOf(model) === "screen";
  const languageModel = await openOnDemand(hasOwnScreen ? { ...choice, model: DEFAULT_MODEL } : choice, options);
  const screen = await openScreen(runtime ?? "auto", hasOwnScreen ? model : undefined);
  const [lexicon, ngram] = [embeddedLexicon(), embeddedNgramModel()];
  const finder = new EnglishCandidateFinder(lexicon, embeddedChannel());
  const propose = proposeScreened({ finder, lexicon, ngram }, screen);
  return [createSearch({ propose, model: languageModel, ngram }), languageModel];
}

/** The search over every word. */
export function searchWith(model: LanguageModel, channel: Channel = embeddedChannel(), pause?: Pause): Corrector {
  const [lexicon, ngram] = [embeddedLexicon(), embeddedNgramModel()];
  const finder = new EnglishCandidateFinder(lexicon, channel, pause);
  const propose = proposeEveryWord(finder, lexicon, model === ngram ? ngram : undefined);
  return createSearch({ propose, model, ngram, pruning: embeddedPruning() });
}

/** A folder of n-grams or a translator has no network that the screen could spare. */
function isScreened({ model, screen = false }: ModelChoice): boolean {
  return screen && !(isFolder(model) && ["ngram", "translation"].includes(kindOf(model)));
}

/** A model that is known to be sound is loaded only when it is first asked, which a clean text may never do. */
async function openOnDemand(choice: ModelChoice, options: OpenOptions): Promise<LanguageModel> {
  const hubModel = hubModelNamed(choice.model);
  if (hubModel) await fetchForRuntime(hubModel, choice.runtime ?? "auto", options.onProgress ?? (() => {}));
  if (!hubModel || !isIntact(sourceOf(hubModel).graphFolder)) return openLanguageModel(choice, options);
  let opening: Promise<LanguageModel> | undefined;
  return {
    async read(text, probes) {
      opening ??= openLanguageModel(choice, options);
      return (await opening).read(text, probes);
    },
  };
}

export async function openLanguageModel(
  { model, runtime = "auto" }: Omit<ModelChoice, "channel">,
  { onProgress = () => {}, pause, ...session }: OpenOptions = {},
): Promise<LanguageModel> {
  const open = async (source: NetworkSource): Promise<LanguageModel> =>
    createNeuralModel(
      await openNetwork(source, { ...session, runtime, onProgress }),
      createSubwordEncoder(readTokenizer(source.folder, !isFolder(model))),
    );
  if (model === NGRAM_MODEL || model === BUILTIN_MODEL) return embeddedNgramModel();
  const hubModel = hubModelNamed(model);
  if (hubModel) {
    await fetchForRuntime(hubModel, runtime, onProgress);
    return open(sourceOf(hubModel));
  }
  const kind = isFolder(model) ? kindOf(model) : model;
  if (kind === "ngram") return createNgramModel(unpack<NgramTables>(readFileSync(join(model, FILES.ngram))));
  if (kind === "norma" || kind === "seq2seq") throw new Error('it is a model for "nlmspell normalize"');
  if (kind === "screen") throw new Error("it is a screen, and no language model");
  if (kind === "translation" || kind === "unigram") throw new Error("it is a corrector without a language model");
  return open(localSource(model));
}

/** A fitted decision step holds only for the model, the channel and the language that it was fitted with. */
export function decisionFor(choice: ModelChoice, locale?: string): DecisionModel {
  const { model, channel } = choice;
  if (locale) return decisionInLanguage(model, locale);
  const kind = isFolder(model) ? kindOf(model) : undefined;
  if (model === "unigram" || channel === "flat" || kind === "translation") return BEST_SCORE_WINS;
  if (model === BUILTIN_MODEL) return { ...embeddedDecision(model), slips: embeddedDecision(`${model}-slips`) };
  const suffix = isScreened(choice) ? "-screened" : "";
  const slips = suffix ? embeddedDecision("slips") : undefined;
  if (!kind) return { ...embeddedDecision(model + suffix), slips };
  // What a folder lacks it borrows from the default model, whose probabilities are then too uncertain for a sure fix.
  const borrowed = { ...embeddedDecision(DEFAULT_MODEL + suffix), sureAt: undefined };
  return { ...(readDecision(model) ?? borrowed), slips: slips && { ...slips, sureAt: undefined } };
}

/** Whether its processes can all start at once, with nothing to download or convert. */
export function isInstalled(model: string): boolean {
  const hubModel = hubModelNamed(model);
  return hubModel ? isDownloaded(hubModel) && existsSync(sourceOf(hubModel).graphFolder) : !isFolder(model);
}
