// A key in quotes that stands once, one edit from a name that the project uses often, is likely a bug.
import { singleEdits } from "../channel/edit-distance.ts";
import type { ProseDocument } from "../document/document.ts";
import { JARGON_PACKAGES } from "../document/vocabulary.ts";
import { countEach } from "../helpers/counts.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { Paragraph } from "../prose/paragraph.ts";
import { twinFlag } from "../report/consistency.ts";
import { SpanSet } from "../span.ts";
import { OFTEN, QUOTED_KEY, quotedKey } from "../vocabulary/file-words.ts";
import { partsOf } from "../vocabulary/name-parts.ts";
import { flaggedWindow, type IdentifierWindow } from "./identifier-windows.ts";

/** Shorter parts are abbreviations, which are one edit from another by chance. */
const SHORTEST_PART = 5;

export function loneKeyWindows({ source, preferences, windows, languages }: ProseDocument): IdentifierWindow[] {
  const { lexicon } = languages.english;
  const isOdd = (word: string): boolean =>
    lexicon.isMisspelling(word) ||
    (word.length >= SHORTEST_PART &&
      lexicon.statusOf(word) === "unknown" &&
      (lexicon.packagesWith?.(word) ?? 0) < JARGON_PACKAGES);
  const odd = Array.from(source.matchAll(QUOTED_KEY)).flatMap(({ 0: key, index }) =>
    partsOf(key).flatMap((part) => (isOdd(part.text.toLowerCase()) ? { ...part, key, index } : [])),
  );
  if (odd.length === 0) return [];
  const inFile = countEach(source.match(/\w+/g) ?? []);
  const read = new SpanSet(windows.map(({ placed }) => placed.source));
  const usesOf = (name: string): number =>
    (inFile.get(name) ?? 0) + (preferences.projectWords?.filesWith(quotedKey(name)) ?? 0);

  return odd.flatMap(({ text, start, end, key, index }) => {
    const [word, span] = [text.toLowerCase(), { start: index + start, end: index + end }];
    if (inFile.get(key) !== 1 || usesOf(key) > 1 || read.overlaps(span)) return [];
    // A letter more or less at either end makes another name.
    const twin = singleEdits(word)
      .filter((other) => lexicon.isMisspelling(word, other) || !(other.includes(word) || word.includes(other)))
      .map((other) => inCasing(casingOf(text), other))
      .find((other) => usesOf(key.slice(0, start) + other + key.slice(end)) >= OFTEN);
    if (!twin) return [];
    const paragraph = Object.assign(new Paragraph(source, source), { where: "string" as const, isQuoted: true });
    paragraph.addProse(span.start, span.end);
    return flaggedWindow(paragraph, [twinFlag(0, text.length, twin, "this project")], lexicon);
  });
}
