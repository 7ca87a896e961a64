import { checkDocument, openDocument } from "../../api/engine/check-document.ts";
import { choiceOf, decisionFor, type ModelChoice, openCorrector } from "../../api/engine/model-choice.ts";
import { fixesOf } from "../../core/finding.ts";
import { WordSet } from "../../core/lexicon/word-set.ts";
import { NO_PREFERENCES } from "../../core/preferences.ts";
import { applyReplacements } from "../../core/span.ts";
import { ProjectWords } from "../../core/vocabulary/project-words.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { readerFor } from "./words.ts";

const checkers = new Map();

export async function checkerFor(settings: Partial<ModelChoice> = {}) {
  const choice = choiceOf(settings);
  const key = JSON.stringify(choice);
  const checker = checkers.get(key) ?? {
    model: choice.model,
    corrector: await openCorrector(choice),
    decision: decisionFor(choice),
  };
  checkers.set(key, checker);
  return checker;
}

export async function findings(
  text: string,
  { language = "markdown", userWords = [] as string[], preferences = {}, ...choice } = {},
) {
  const document = openDocument(text, await readerFor(language), {
    ...NO_PREFERENCES,
    words: new WordSet(userWords),
    ...preferences,
  });
  return checkDocument(await checkerFor(choice), document);
}

/** The text with every first suggestion applied. */
export async function corrected(text: string, options = {}) {
  return applyReplacements(text, fixesOf(await findings(text, options), true));
}

/** As if many other files had this word. */
export function projectWordsOf(word: string) {
  return new ProjectWords((key) => (key === word ? 10 : 0), embeddedLexicon());
}
