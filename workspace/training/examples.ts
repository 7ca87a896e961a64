import type { Corrector } from "../../core/corrector.ts";
import { featuresOf } from "../../core/decision/features.ts";
import type { Example } from "../../core/decision/fit.ts";
import type { ParallelLines } from "../../core/evaluation/pairs.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { type LabelledDoubt, labelDoubts } from "./labels.ts";

export async function examplesOf(document: ParallelLines, corrector: Corrector, weight = 1): Promise<Example[]> {
  return (await labelDoubts(document, corrector))
    .filter((one) => !isUnfixedTypo(one))
    .map(({ doubt, windowText, document: traits, outcome }) => ({
      features: featuresOf(doubt, windowText, traits, embeddedLexicon()),
      alternatives: doubt.alternatives.length,
      outcome,
      weight,
    }));
}

/** The correct side of the data has typos of its own, which would teach the model to doubt the list of misspellings. */
function isUnfixedTypo({ doubt: { typed, opensSentence }, outcome }: LabelledDoubt): boolean {
  const lexicon = embeddedLexicon();
  const word = typed.toLowerCase();
  const couldBeName = typed !== word && !opensSentence;
  return (
    outcome === "typed" && word.length > 4 && !couldBeName && !lexicon.findListed(word) && lexicon.isMisspelling(word)
  );
}
