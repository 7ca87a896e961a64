// A text that is thick with errors may have them on purpose, as an exercise or a transcription does.
import type { ProseDocument } from "../document/document.ts";
import type { Finding } from "../finding.ts";
import { increase } from "../helpers/counts.ts";
import { cached } from "../helpers/memo.ts";
import { countUpTo } from "../span.ts";

/** It has so many errors, or one fewer that are sure and in different paragraphs of prose, and one in so many words. */
const THICK = { errors: 3, words: 25 };

/** Takes the sureness from the findings of each such section, and from the rest if that is such a text as a whole. */
export function unsureWhereThick<T extends Finding>(findings: readonly T[], document: ProseDocument): T[] {
  const errors = findings.filter(
    (one) =>
      ["prose", "comment"].includes(one.where) &&
      !one.rule &&
      one.suggestions[0] &&
      !document.protectedSpans.overlaps(one),
  );
  const windows = errors.length > 1 ? document.windows.map(({ placed }) => placed) : [];
  const starts = windows.map(({ source }) => source.start);
  const paragraphOf = ({ start }: Finding): unknown => windows[countUpTo(starts, start) - 1]?.paragraph;
  const isThick = (some: readonly T[], words = 0): boolean =>
    some.length * THICK.words >= words &&
    (some.length >= THICK.errors ||
      new Set(some.filter((one) => one.sure && one.where === "prose").map(paragraphOf)).size > 1);

  const [wordsUnder, errorsUnder] = [new Map<string | undefined, number>(), new Map<string | undefined, T[]>()];
  for (const { text, source } of windows)
    increase(wordsUnder, document.headingAt(source.start), text.split(" ").length);
  for (const error of errors) cached(errorsUnder, error.heading, () => []).push(error);
  const thick = new Set(
    [...errorsUnder].flatMap(([heading, own]) => (isThick(own, wordsUnder.get(heading)) ? own : [])),
  );
  const words = [...wordsUnder.values()].reduce((sum, count) => sum + count, 0);
  const isRestThick = isThick(
    errors.filter((one) => !thick.has(one)),
    words,
  );
  return findings.map((one) => (one.sure && (isRestThick || thick.has(one)) ? { ...one, sure: false } : one));
}
