import type { Channel } from "../core/channel/channel.ts";
import type { Corrector } from "../core/corrector.ts";
import { BEST_SCORE_WINS, type DecisionModel } from "../core/decision/decision-model.ts";
import { createNlmspell } from "../core/search/nlmspell.ts";
import { createUnigramSpell } from "../core/search/unigram-spell.ts";
import {
  embeddedChannel,
  embeddedDecision,
  embeddedFlatChannel,
  embeddedLexicon,
  embeddedNgramModel,
} from "../models/embedded/embedded.ts";
import { HUB_MODELS, type HubModel, SMOLLM2_135M } from "../models/hub/catalog.ts";
import { type OnProgress, openHubModel } from "../models/hub/install.ts";

export const DEFAULT_MODEL = SMOLLM2_135M.name;
/** Runs when the default model cannot be had, and in the server while any neural model works. */
export const FALLBACK_MODEL = "ngram";
export const EMBEDDED_MODELS = [FALLBACK_MODEL, "unigram"];
export const MODEL_NAMES = [...HUB_MODELS.map(({ name }) => name), ...EMBEDDED_MODELS];
export const CHANNEL_NAMES = ["learned", "flat"] as const;

export interface ModelChoice {
  readonly model: string;
  readonly channel: (typeof CHANNEL_NAMES)[number];
}

export function hubModelNamed(name: string): HubModel | undefined {
  return HUB_MODELS.find((model) => model.name === name);
}

/** A neural model is downloaded and converted first, if it is not in the cache. */
export async function openCorrector({ model, channel }: ModelChoice, onProgress?: OnProgress): Promise<Corrector> {
  if (model === "unigram") return createUnigramSpell(embeddedLexicon());
  return openSearch(model, channel === "flat" ? embeddedFlatChannel(model) : embeddedChannel(), onProgress);
}

export async function openSearch(
  name: string,
  channel: Channel,
  onProgress: OnProgress = () => {},
): Promise<Corrector> {
  const guide = embeddedNgramModel();
  const hubModel = hubModelNamed(name);
  const model = hubModel ? await openHubModel(hubModel, onProgress) : guide;
  return createNlmspell({ lexicon: embeddedLexicon(), channel, model, guide });
}

/** A fitted decision step holds only for the model and the channel that it was fitted with. */
export function decisionFor({ model, channel }: ModelChoice): DecisionModel {
  return model === "unigram" || channel === "flat" ? BEST_SCORE_WINS : embeddedDecision(model);
}

export function fallbackNotice(model: string, reason: string): string {
  return `${model} is not available, so the less accurate ${FALLBACK_MODEL} model runs: ${reason}`;
}
