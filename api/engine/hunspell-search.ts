// The search and the decision step for each language other than English.

import { setImmediate } from "node:timers/promises";
import type { Corrector, Dictionary } from "../../core/corrector.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { languageOf } from "../../core/lexicon/locales.ts";
import { HunspellCandidateFinder, type RealWords } from "../../core/search/hunspell-candidates.ts";
import { createSearch } from "../../core/search/search.ts";
import { embeddedChannel, embeddedDecision } from "../../models/embedded/embedded.ts";
import { SMOLLM2_135M, SMOLLM2_360M } from "../../models/hub/catalog.ts";
import { lexiconOpener } from "../../models/hunspell/open-lexicon.ts";
import { createUnigramModel } from "../../models/ngram/unigram-model.ts";

/**
 * The languages in which the language model was measured to help, each with the listed words that it can doubt safely.
 * docs/accuracy.md has the figures. In any other language the model does not run, and no listed word is doubted.
 */
export const MEASURED_LANGUAGES: Readonly<Record<string, RealWords>> = { de: "loans", es: "accents", fr: "loans" };
/** The other models have seen too little of other languages, or nothing is known of what they have seen. */
const MULTILINGUAL_MODELS = [SMOLLM2_135M.name, SMOLLM2_360M.name];

function readsLanguage(model: string, locale: string): boolean {
  return MULTILINGUAL_MODELS.includes(model) && languageOf(locale) in MEASURED_LANGUAGES;
}

/** Hands each request that names a dictionary to the search in that language, and the rest to the English one. */
export function withOtherLanguages(english: Corrector, name: string, model?: LanguageModel): Corrector {
  const searches = new Map<string, Promise<Corrector>>();
  async function open(dictionary: Dictionary): Promise<Corrector> {
    const lexicon = (await lexiconOpener())(dictionary);
    const reader = readsLanguage(name, dictionary.locale) ? model : undefined;
    const realWords = reader ? MEASURED_LANGUAGES[languageOf(dictionary.locale)] : "none";
    // The process's heartbeat gets through in the pauses.
    const { propose } = new HunspellCandidateFinder(lexicon, embeddedChannel(), realWords, () => setImmediate());
    const ngram = createUnigramModel((word) => lexicon.logProbabilityOf(word));
    return createSearch({ propose, ngram, model: reader ?? ngram });
  }
  return {
    async correct(request) {
      const { dictionary } = request;
      if (!dictionary) return english.correct(request);
      const search = cached(searches, JSON.stringify(dictionary), () => open(dictionary));
      return (await search).correct(request);
    },
  };
}

/** A fix is sure only with the very model and language that the step was fitted for. */
export function decisionInLanguage(model: string, locale: string): DecisionModel {
  if (!readsLanguage(model, locale)) return embeddedDecision("hunspell");
  const decision = embeddedDecision(`${SMOLLM2_135M.name}-${languageOf(locale)}`);
  return model === SMOLLM2_135M.name ? decision : { ...decision, sureAt: undefined };
}
