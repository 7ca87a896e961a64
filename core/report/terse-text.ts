// The models expect sentences. Strings and comments often are none, so less is believed of what they find there.
import type { DocumentWindow } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import { LONGEST_WINDOW, sentencesOf } from "../prose/windows.ts";
import { contains } from "../span.ts";

const FULL_SENTENCE = /^\p{Lu}\S*(?: \S+){4,}[.!?]$/u;
/** The least confidence of a finding in a string, and in a comment outside a full sentence. */
const LEAST_CONFIDENCE = {
  string: { "non-word": 0.5, "real-word": 0.9, spacing: 0.9, grammar: 0 },
  comment: { "non-word": 0, "real-word": 0.75, spacing: 0.85, grammar: 0 },
};
/** Shorter words in strings are mostly codes and units. */
const SHORTEST_IN_STRINGS = 3;

export function isCredible(flag: Flag, { placed: { text, paragraph }, isAmidForeign }: DocumentWindow): boolean {
  const { where } = paragraph;
  if (where === "prose" || where === "identifier") return true;
  if (flag.rule) return where === "comment" || flag.rule === "banned" || flag.rule === "dialect";
  if (where === "comment") {
    const sentence = sentencesOf(text, LONGEST_WINDOW).find((span) => contains(span, flag));
    if (sentence && FULL_SENTENCE.test(text.slice(sentence.start, sentence.end))) return true;
  }
  if (flag.slip) return flag.slip === "doubled" || flag.slip === "article";
  // In a translation, a short string looks like misspelled English.
  if (
    where === "string" &&
    (isAmidForeign || flag.suggestions.length === 0 || flag.end - flag.start < SHORTEST_IN_STRINGS)
  )
    return false;
  return flag.confidence >= LEAST_CONFIDENCE[where][flag.kind];
}
