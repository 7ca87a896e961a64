// A text that is thick with errors may have them on purpose, as an exercise or a transcription does.
import type { ProseDocument } from "../document/document.ts";
import type { Finding } from "../finding.ts";
import { cached } from "../helpers/memo.ts";

/** It has so many errors, or two sure ones in different paragraphs of prose, and one in so many words. */
const THICK = { errors: 3, words: 25 };

/** No fix stays sure in such a section, nor in the others if they are such a text together. */
export function unsureWhereThick<T extends Finding>(findings: readonly T[], document: ProseDocument): T[] {
  if (!findings.some(({ sure }) => sure)) return [...findings];
  type Section = { words: number; errors: T[] };
  const sections = new Map<string | undefined, Section>();
  const under = (heading?: string): Section => cached(sections, heading, () => ({ words: 0, errors: [] }));
  const windows = document.windows.map(({ placed }) => placed);
  for (const { text, source } of windows) under(document.headingAt(source.start)).words += text.split(" ").length;
  for (const one of findings.filter(({ where }) => where === "prose" || where === "comment"))
    if (!one.rule && one.suggestions[0] && !document.protectedSpans.overlaps(one)) under(one.heading).errors.push(one);

  const paragraphOf = ({ start }: T): unknown => windows.findLast(({ source }) => source.start <= start)?.paragraph;
  const areApart = (two: T[]): boolean =>
    new Set(two.filter(({ sure, where }) => sure && where === "prose").map(paragraphOf)).size > 1;
  const isThick = ({ words, errors }: Section): boolean =>
    errors.length * THICK.words >= words && (errors.length >= THICK.errors || areApart(errors));
  const all = [...sections.values()];
  const errors = all.filter((one) => !isThick(one)).flatMap((one) => one.errors);
  const isRestThick = isThick({ errors, words: all.reduce((sum, { words }) => sum + words, 0) });
  return findings.map((one) =>
    one.sure && (isRestThick || isThick(under(one.heading))) ? { ...one, sure: false } : one,
  );
}
