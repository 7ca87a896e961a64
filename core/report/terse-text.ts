// The models expect sentences. Strings and comments often are none, so less is believed of what they find there.
import type { DocumentWindow } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import { isFullSentence, sentenceAround } from "../prose/windows.ts";

/** The least confidence of a finding in a string, and in a comment outside a full sentence. */
const LEAST_CONFIDENCE = {
  string: { "non-word": 0.5, "real-word": 0.9, spacing: 0.9, grammar: 0 },
  comment: { "non-word": 0, "real-word": 0.75, spacing: 0.85, grammar: 0 },
};
/** Shorter words in strings are mostly codes and units. */
const SHORTEST_IN_STRINGS = 3;

export function isCredible(
  flag: Flag,
  { placed: { text, paragraph }, lexicon, isAmidForeign }: DocumentWindow,
): boolean {
  const { where } = paragraph;
  if (where !== "comment" && where !== "string") return true;
  if (flag.rule) return where === "comment" || flag.rule === "banned" || flag.rule === "dialect";
  if (flag.slip === "doubled" || flag.slip === "article") return true;
  const sentence = sentenceAround(text, flag);
  // Even a whole sentence there leaves out articles, and uses the words of its program.
  if (where === "comment" && isFullSentence(text.slice(sentence.start, sentence.end)))
    return (!flag.slip && flag.kind !== "real-word") || flag.confidence >= LEAST_CONFIDENCE.comment["real-word"];
  if (flag.slip) return false;
  // In a translation, a short string looks like misspelled English.
  if (
    where === "string" &&
    (isAmidForeign || flag.suggestions.length === 0 || flag.end - flag.start < SHORTEST_IN_STRINGS)
  )
    return false;
  const isKnownTypo = flag.kind === "non-word" && lexicon.isMisspelling(text.slice(flag.start, flag.end).toLowerCase());
  return isKnownTypo || flag.confidence >= LEAST_CONFIDENCE[where][flag.kind];
}
