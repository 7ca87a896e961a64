// From a model's name or folder to its corrector and decision step.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Channel } from "../../core/channel/channel.ts";
import type { Corrector } from "../../core/corrector.ts";
import { BEST_SCORE_WINS, type DecisionModel } from "../../core/decision/decision-model.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { unpack } from "../../core/lexicon/packed.ts";
import { createNlmspell, type NlmspellParts } from "../../core/search/nlmspell.ts";
import { createTranslationSpell } from "../../core/search/translation-spell.ts";
import { createUnigramSpell } from "../../core/search/unigram-spell.ts";
import {
  embeddedChannel,
  embeddedDecision,
  embeddedFlatChannel,
  embeddedLexicon,
  embeddedNgramModel,
} from "../../models/embedded/embedded.ts";
import { FILES, kindOf, readDecision, readTokenizer } from "../../models/folder/model-folder.ts";
import { localSource, type NetworkSource, openNetwork, type RunOptions } from "../../models/folder/open-network.ts";
import { openTranslator } from "../../models/folder/open-translator.ts";
import { HUB_MODELS, type HubModel, SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { fetchModel, isDownloaded, sourceOf } from "../../models/hub/install.ts";
import { createNeuralModel } from "../../models/network/neural-model.ts";
import { createSubwordEncoder } from "../../models/network/subwords.ts";
import { createNgramModel } from "../../models/ngram/ngram-model.ts";
import type { NgramTables } from "../../models/ngram/ngram-tables.ts";
import type { RuntimeName } from "../../models/runtime/choose-runtime.ts";

export const DEFAULT_MODEL = SMOLLM2_135M.name;
/** Runs when the default model cannot be had, and in the server while any other model works. */
export const FALLBACK_MODEL = "ngram";
export const EMBEDDED_MODELS = [FALLBACK_MODEL, "unigram"];
export const MODEL_NAMES = [...HUB_MODELS.map(({ name }) => name), ...EMBEDDED_MODELS];
export const CHANNEL_NAMES = ["learned", "flat"] as const;

export interface ModelChoice {
  /** A name, or the absolute path of a folder. */
  readonly model: string;
  readonly channel: (typeof CHANNEL_NAMES)[number];
  readonly runtime?: RuntimeName;
}

type OpenOptions = Partial<Omit<RunOptions, "runtime">> & Pick<NlmspellParts, "pause">;

/** What stands in for a model that cannot run, the best first. The last one always runs. */
export function fallbacksFor({ channel }: ModelChoice): ModelChoice[] {
  return [{ model: FALLBACK_MODEL, channel }];
}

/** Whether a choice runs a network, whose native code needs a process of its own. */
export function runsNetwork({ model }: ModelChoice): boolean {
  return !EMBEDDED_MODELS.includes(model);
}

/** The settings that decide which search runs. */
export function choiceOf({ model = DEFAULT_MODEL, channel = "learned", runtime }: Partial<ModelChoice>): ModelChoice {
  return { model, channel, runtime };
}

export function hubModelNamed(name: string): HubModel | undefined {
  return HUB_MODELS.find((model) => model.name === name);
}

export function isFolder(model: string): boolean {
  return !MODEL_NAMES.includes(model);
}

/** Whether a model can run without a download. */
export function isAtHand(model: string): boolean {
  const hubModel = hubModelNamed(model);
  return !hubModel || isDownloaded(hubModel);
}

/** A model from the hub is downloaded and converted first, if it is not in the cache. */
export async function openCorrector(choice: ModelChoice, options: OpenOptions = {}): Promise<Corrector> {
  const { model, channel, runtime } = choice;
  if (model === "unigram") return createUnigramSpell(embeddedLexicon());
  if (isFolder(model) && kindOf(model) === "translation") {
    if (runtime === "onnx") throw new Error("TranslationSpell runs only on tfjs");
    return createTranslationSpell(await openTranslator(model), embeddedLexicon());
  }
  return searchWith(
    await openLanguageModel(choice, options),
    channel === "flat" ? embeddedFlatChannel(model) : embeddedChannel(),
    options.pause,
  );
}

export function searchWith(
  model: LanguageModel,
  channel: Channel = embeddedChannel(),
  pause?: NlmspellParts["pause"],
): Corrector {
  return createNlmspell({ lexicon: embeddedLexicon(), channel, model, ngram: embeddedNgramModel(), pause });
}

export async function openLanguageModel(
  { model, runtime = "auto" }: Omit<ModelChoice, "channel">,
  { onProgress = () => {}, threads }: OpenOptions = {},
): Promise<LanguageModel> {
  const open = async (source: NetworkSource): Promise<LanguageModel> =>
    createNeuralModel(
      await openNetwork(source, { runtime, threads, onProgress }),
      createSubwordEncoder(readTokenizer(source.folder)),
    );
  if (model === FALLBACK_MODEL) return embeddedNgramModel();
  const hubModel = hubModelNamed(model);
  if (hubModel) {
    await fetchModel(hubModel, onProgress, runtime === "tfjs");
    return open(sourceOf(hubModel));
  }
  const kind = isFolder(model) ? kindOf(model) : model;
  if (kind === "ngram") return createNgramModel(unpack<NgramTables>(readFileSync(join(model, FILES.ngram))));
  if (kind === "norma" || kind === "seq2seq") throw new Error('it is a model for "nlmspell normalize"');
  if (kind === "translation" || kind === "unigram") throw new Error("it is a corrector without a language model");
  return open(localSource(model));
}

/** A fitted decision step holds only for the model and the channel that it was fitted with. */
export function decisionFor({ model, channel }: ModelChoice): DecisionModel {
  if (model === "unigram" || channel === "flat") return BEST_SCORE_WINS;
  if (!isFolder(model)) return embeddedDecision(model);
  if (kindOf(model) === "translation") return BEST_SCORE_WINS;
  // A model of unknown strength borrows the default one's, whose probabilities are then too uncertain for a sure fix.
  return readDecision(model) ?? { ...embeddedDecision(DEFAULT_MODEL), sureAt: undefined };
}

export function fallbackNotice(model: string, reason: string): string {
  return `${model} is not available, so the less accurate ${FALLBACK_MODEL} model runs: ${reason}`;
}
