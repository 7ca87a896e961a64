// Fits the decision steps for languages other than English, on noise that is added to translated manuals.
import { languagesFor } from "../../api/engine/languages.ts";
import { choiceOf, NGRAM_MODEL } from "../../api/engine/model-choice.ts";
import { againstStaying, type DecisionModel, oddsOf } from "../../core/decision/decision-model.ts";
import { NO_PREFERENCES } from "../../core/preferences.ts";
import { cachedCorrector } from "../evaluation/search-cache.ts";
import { noisyManuals } from "../evaluation/translated-manuals.ts";
import { fitDecisionModel } from "./decision.ts";
import { examplesOf } from "./examples.ts";
import type { Example } from "./fit-decision.ts";

const WORDS = 100_000;
/** How often a word is offered to the noise, for each document in turn. About a fifth of the offers are taken. */
const RATES = [0.02, 0.05, 0.02, 0.1, 0.03, 0.25];
/** The probability from which one counts as such. Nearly every non-word that only lacks an accent is a typo. */
const UNFIXED_TYPO = { accent: 0.1, other: 0.5 };

export async function fitForLanguages(locales: readonly string[], model: string): Promise<DecisionModel> {
  const corrector = await cachedCorrector(choiceOf({ model }));
  const examples: Example[] = [];
  for (const locale of locales) {
    const languages = await languagesFor({ ...NO_PREFERENCES, locales: [locale] });
    const documents = await noisyManuals(locale, "fit", WORDS, RATES);
    // A word that is wrong in some other way has no good neighbour, and is left alone.
    for (const one of await examplesOf(documents, corrector, languages))
      examples.push(one.outcome === "other" ? { ...one, outcome: "typed" } : one);
  }
  // The translations have typos of their own, which would teach the step to pass over the very ones that people make.
  const kind = model === NGRAM_MODEL ? "plainHunspell" : "neuralHunspell";
  const first = fitDecisionModel(kind, examples);
  return fitDecisionModel(
    kind,
    examples.filter((example) => !isUnfixedTypo(example, first)),
  );
}

/** A non-word of the clean text, used once in its document, that a first fit finds likely to be wrong. */
function isUnfixedTypo({ features, alternatives, outcome }: Example, first: DecisionModel): boolean {
  const [{ unknown, typedUses, edits, nameLike }] = features;
  if (outcome !== "typed" || !unknown || typedUses > 0 || nameLike) return false;
  const likeliest = Math.max(...againstStaying(oddsOf(first, features, alternatives)).slice(1));
  return likeliest > (edits === 0 ? UNFIXED_TYPO.accent : UNFIXED_TYPO.other);
}
