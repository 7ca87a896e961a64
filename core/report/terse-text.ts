// The models expect sentences. Strings, comments and labels often are none, so less is believed of what they find there.
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { SENTENCE_KINDS } from "../document/requests.ts";
import type { FindingKind, Flag } from "../finding.ts";
import { isFullSentence, sentenceAround } from "../prose/windows.ts";

/** The least confidence of a finding in a string, and in a comment outside a full sentence. */
const LEAST_CONFIDENCE: Record<"string" | "comment", Partial<Record<FindingKind, number>>> = {
  string: { "non-word": 0.5, "real-word": 0.9, spacing: 0.9 },
  comment: { "real-word": 0.75, spacing: 0.85 },
};
/** Shorter words in strings are mostly codes and units. */
const SHORTEST_IN_STRINGS = 3;
const SENTENCE = /\S+ \S+ .*[.!?]["')\]]*$/;
/** An item of a list, or the text after a formula or a block of code, may go on with an earlier sentence. */
const AFTER_A_FINISHED_LINE = /(?:^|[.!?]["')”’]*\s*[\r\n])$/;

export function isCredible(
  flag: Flag,
  { placed, lexicon, isAmidForeign }: DocumentWindow,
  { source }: ProseDocument,
): boolean {
  const { text, paragraph } = placed;
  const { where } = paragraph;
  if (SENTENCE_KINDS.includes(flag.kind)) {
    const { start, end } = sentenceAround(text, flag);
    const opensParagraph = flag.slip === "opening" && placed.offset + flag.start === 0;
    const before = source.slice(Math.max(0, placed.source.start - 200), placed.source.start);
    return SENTENCE.test(text.slice(start, end)) && (!opensParagraph || AFTER_A_FINISHED_LINE.test(before));
  }
  if (where !== "comment" && where !== "string") return true;
  if (flag.rule) return where === "comment" || flag.rule === "banned" || flag.rule === "dialect";
  if (flag.slip === "doubled" || flag.slip === "article") return true;
  const isConfident = (kind: FindingKind): boolean => flag.confidence >= (LEAST_CONFIDENCE[where][kind] ?? 0);
  const sentence = sentenceAround(text, flag);
  // Even a whole sentence there leaves out articles, and uses the words of its program.
  if (where === "comment" && isFullSentence(text.slice(sentence.start, sentence.end)))
    return (!flag.slip && flag.kind !== "real-word") || isConfident("real-word");
  if (flag.slip) return false;
  // In a translation, a short string looks like misspelled English.
  if (
    where === "string" &&
    (isAmidForeign || flag.suggestions.length === 0 || flag.end - flag.start < SHORTEST_IN_STRINGS)
  )
    return false;
  const isKnownTypo = flag.kind === "non-word" && lexicon.isMisspelling(text.slice(flag.start, flag.end).toLowerCase());
  return isKnownTypo || isConfident(flag.kind);
}
