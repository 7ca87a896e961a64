// One thing that a document spells in two ways. The rare spelling is flagged, beside its much commoner twin.
import { editDistance } from "../channel/edit-distance.ts";
import { useKey, withoutPossessive } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { TERM_USES } from "../document/vocabulary.ts";
import type { Flag } from "../finding.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { dialectShownBy, strictSpelling } from "../lexicon/dialect.ts";
import { findWords, isWrittenAsName, type Word } from "../prose/words.ts";
import type { Replacement } from "../span.ts";

/** Shorter names are one edit from another by chance. */
const SHORTEST_NAME = 6;
const SHORTEST_PART = 3;
/** With one of these, a compound means something else when it is written apart, as "log out" and "every day" do. */
const PARTICLES_AND_PRONOUNS = new Set(
  `off out down away over under through around with for not the and every some any all may can how who what when where there
  here ever never her him his its your our them other self`.split(/\s+/),
);

export function consistencyFlags(window: DocumentWindow, document: ProseDocument): Flag[] {
  const { request, placed, lexicon, analysis } = window;
  // Nothing is much commoner than anything else in a few words.
  if (request.dictionary || request.skipKinds?.includes("consistency") || document.wordCount <= TERM_USES) return [];
  const isRare = (uses: number, twinUses: number): boolean => uses <= 2 && twinUses >= TERM_USES * Math.max(1, uses);
  const { uses, properNames, dialectCounts } = document;

  function otherName({ start, text }: Word): Replacement[] {
    const [key, name] = [useKey(text), withoutPossessive(text)];
    const twin = (key.length < SHORTEST_NAME || uses.of(key) > 2 ? [] : properNames.near(key)).find((other) => {
      const lower = other.toLowerCase();
      // Two names often differ at an end, as "Daniel" and "Daniela" do.
      const isWithin = lower[0] === key[0] && lower.at(-1) === key.at(-1);
      return (
        isWithin &&
        casingOf(other) === casingOf(name) &&
        editDistance(key, lower) === 1 &&
        isRare(uses.of(key), uses.inProse(lower))
      );
    });
    return twin ? [{ start, end: start + name.length, text: twin }] : [];
  }

  function otherDialect(word: Word): Replacement[] {
    const key = word.text.toLowerCase();
    const own = uses.of(key) > 2 || isWrittenAsName(word) ? undefined : dialectShownBy(lexicon, key);
    const other = own === "american" ? "british" : "american";
    const twin = own && strictSpelling(lexicon, key, other)?.word;
    if (!twin || document.preferences.dialect || uses.inProse(twin) === 0) return [];
    const isOutnumbered =
      isRare(uses.of(key), uses.inProse(twin)) || isRare(dialectCounts.get(own) ?? 0, dialectCounts.get(other) ?? 0);
    return isOutnumbered ? [{ ...word, text: inCasing(casingOf(word.text), twin) }] : [];
  }

  function joined(first: Word, second: Word | undefined): Replacement[] {
    const gap = placed.text[first.end];
    if (second?.start !== first.end + 1 || (gap !== "-" && !second.followsWord)) return [];
    const twin = (first.text + second.text).toLowerCase();
    if (uses.inProse(twin) < TERM_USES || !canPart(first.text, gap, second.text)) return [];
    const isOutnumbered = isRare(uses.ofPhrase(first.text + gap + second.text), uses.inProse(twin));
    return isOutnumbered && !isWrittenAsName(second)
      ? [{ start: first.start, end: second.end, text: first.text + second.text }]
      : [];
  }

  function parted(word: Word): Replacement[] {
    const key = word.text.toLowerCase();
    if (uses.of(key) > 2 || isWrittenAsName(word)) return [];
    for (let cut = 1; cut <= key.length - SHORTEST_PART; cut++) {
      if (uses.inProse(key.slice(cut)) < TERM_USES || uses.inProse(key.slice(0, cut)) < TERM_USES) continue;
      const [first, second] = [word.text.slice(0, cut), word.text.slice(cut)];
      const gap = [" ", "-"].find(
        (one) => canPart(first, one, second) && isRare(uses.of(key), uses.ofPhrase(first + one + second)),
      );
      if (gap) return [{ ...word, text: first + gap + second }];
    }
    return [];
  }

  const words = findWords(placed);
  const twins = [
    ...analysis.properNames.flatMap(otherName),
    ...(analysis.dialects.length > 0 ? words.flatMap(otherDialect) : []),
    ...words.flatMap((word, index) => [...joined(word, words[index + 1]), ...parted(word)]),
  ];
  return twins.map(({ start, end, text }) => twinFlag(start, end, text, "this document"));
}

export function twinFlag(start: number, end: number, twin: string, where: string): Flag {
  const reason = `${where} mostly spells it another way.`;
  return { start, end, kind: "consistency", reason, confidence: 0.75, suggestions: [twin] };
}

/** Whether two words mean the same with this gap between them as with none. */
function canPart(first: string, gap: string, second: string): boolean {
  const isPlain = (word: string): boolean =>
    word.length >= SHORTEST_PART && !PARTICLES_AND_PRONOUNS.has(word.toLowerCase());
  return gap === "-" || (isPlain(first) && isPlain(second) && second !== "back");
}
