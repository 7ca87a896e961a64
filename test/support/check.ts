import { fixesOf } from "../../core/finding.ts";
import { Overlay } from "../../core/lexicon/overlay.ts";
import { NO_RULES } from "../../core/rules.ts";
import { applyReplacements } from "../../core/span.ts";
import { type Checker, checkDocument, openDocument } from "../../workspace/checker.ts";
import { DEFAULT_MODEL, decisionFor, type ModelChoice, openCorrector } from "../../workspace/models.ts";
import { readerFor } from "./words.ts";

const checkers = new Map<string, Checker>();

export async function checkerFor({ model = DEFAULT_MODEL, channel = "learned" }: Partial<ModelChoice> = {}) {
  const key = `${model} ${channel}`;
  const checker = checkers.get(key) ?? {
    model,
    corrector: await openCorrector({ model, channel }),
    decision: decisionFor({ model, channel }),
  };
  checkers.set(key, checker);
  return checker;
}

export async function findings(
  text: string,
  { language = "markdown", userWords = [] as string[], rules = {}, ...choice } = {},
) {
  const document = openDocument(text, await readerFor(language), {
    ...NO_RULES,
    words: new Overlay(userWords),
    ...rules,
  });
  return checkDocument(await checkerFor(choice), document);
}

/** The text with every first suggestion applied. */
export async function corrected(text: string, options = {}) {
  return applyReplacements(text, fixesOf(await findings(text, options), true));
}
