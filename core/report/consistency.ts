// One thing that a document spells in two ways. The rare spelling is flagged, beside its much commoner twin.
import { editDistance } from "../channel/edit-distance.ts";
import { useKey, withoutPossessive } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { TERM_USES } from "../document/vocabulary.ts";
import type { Flag } from "../finding.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { dialectShownBy, strictSpelling } from "../lexicon/dialect.ts";
import { findWords, isWrittenAsName, type Word } from "../prose/words.ts";

/** Shorter names are one edit from another by chance. */
const SHORTEST_NAME = 6;
const SHORTEST_PART = 3;
/** In uses. */
const RARE = 2;
/** With one of these, a compound means something else when it is written apart, as "log out" and "every day" do. */
const PARTICLES_AND_PRONOUNS = new Set(
  `off out down away over under through around with for not the and every some any all may can how who what when where there
  here ever never her him his its your our them other self`.split(/\s+/),
);

export function consistencyFlags(window: DocumentWindow, document: ProseDocument): Flag[] {
  const { request, placed, lexicon, analysis } = window;
  // Nothing is much commoner than anything else in a few words.
  if (request.dictionary || request.skipKinds?.includes("consistency") || document.wordCount <= TERM_USES) return [];
  const isRare = (uses: number, twinUses: number): boolean => uses <= RARE && twinUses >= TERM_USES * Math.max(1, uses);
  const { uses, properNames, dialectCounts } = document;

  function otherName({ start, text }: Word): Flag[] {
    const [key, name] = [useKey(text), withoutPossessive(text)];
    const twin = (key.length < SHORTEST_NAME || uses.of(key) > RARE ? [] : properNames.near(key)).find((other) => {
      const lower = other.toLowerCase();
      // Two names often differ at an end, as "Daniel" and "Daniela" do.
      const isWithin = lower[0] === key[0] && lower.at(-1) === key.at(-1);
      const isAlike = isWithin && casingOf(other) === casingOf(name) && editDistance(key, lower) === 1;
      return isAlike && isRare(uses.of(key), uses.inProse(lower));
    });
    return twin ? [twinFlag(start, start + name.length, twin)] : [];
  }

  function otherDialect(typed: string): string | undefined {
    const key = typed.toLowerCase();
    const own = analysis.dialects.length === 0 || uses.of(key) > RARE ? undefined : dialectShownBy(lexicon, key);
    const other = own === "american" ? "british" : "american";
    const twin = own && strictSpelling(lexicon, key, other)?.word;
    if (!twin || document.preferences.dialect || uses.inProse(twin) === 0) return undefined;
    const isOutnumbered =
      isRare(uses.of(key), uses.inProse(twin)) || isRare(dialectCounts.get(own) ?? 0, dialectCounts.get(other) ?? 0);
    return isOutnumbered ? inCasing(casingOf(typed), twin) : undefined;
  }

  function joined(first: Word, second: Word | undefined): Flag[] {
    const gap = placed.text[first.end];
    if (second?.start !== first.end + 1 || (gap !== "-" && !second.followsWord) || isWrittenAsName(second)) return [];
    const twin = first.text + second.text;
    const twinUses = uses.inProse(twin.toLowerCase());
    if (twinUses < TERM_USES || !canPart(first.text, gap, second.text)) return [];
    return isRare(uses.ofPhrase(first.text + gap + second.text), twinUses)
      ? [twinFlag(first.start, second.end, twin)]
      : [];
  }

  function parted(typed: string): string | undefined {
    const key = typed.toLowerCase();
    if (uses.of(key) > RARE) return undefined;
    for (let cut = 1; cut <= key.length - SHORTEST_PART; cut++) {
      if (uses.inProse(key.slice(cut)) < TERM_USES || uses.inProse(key.slice(0, cut)) < TERM_USES) continue;
      const [first, second] = [typed.slice(0, cut), typed.slice(cut)];
      const gap = [" ", "-"].find(
        (one) => canPart(first, one, second) && isRare(uses.of(key), uses.ofPhrase(first + one + second)),
      );
      if (gap) return first + gap + second;
    }
    return undefined;
  }

  function respelled(word: Word, twinOf: (typed: string) => string | undefined): Flag[] {
    const twin = !isWrittenAsName(word) && twinOf(word.text);
    return twin ? [twinFlag(word.start, word.end, twin)] : [];
  }

  // The analysis has the words' keys, but for foreign words and possessives. They spare most windows a second reading.
  const mayHaveTwin = (key: string, index: number, keys: readonly string[]): boolean =>
    Boolean(otherDialect(key) ?? parted(key)) || uses.inProse(key + keys[index + 1]) >= TERM_USES;
  const isInDoubt = analysis.foreign.length > 0 || /'s\b/i.test(placed.text) || analysis.words.some(mayHaveTwin);
  const words = isInDoubt ? findWords(placed) : [];
  return [
    ...analysis.properNames.flatMap(otherName),
    ...words.flatMap((word) => respelled(word, otherDialect)),
    ...words.flatMap((word, index) => [...joined(word, words[index + 1]), ...respelled(word, parted)]),
  ];
}

export function twinFlag(start: number, end: number, twin: string, where = "this document"): Flag {
  const reason = `${where} mostly spells it another way.`;
  return { start, end, kind: "consistency", reason, confidence: 0.75, suggestions: [twin] };
}

/** Whether two words mean the same with this gap between them as with none. */
function canPart(first: string, gap: string, second: string): boolean {
  const isPlain = (word: string): boolean =>
    word.length >= SHORTEST_PART && !PARTICLES_AND_PRONOUNS.has(word.toLowerCase());
  return gap === "-" || (isPlain(first) && isPlain(second) && second !== "back");
}
