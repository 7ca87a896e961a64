// Slips of the keyboard around marks, which need no model.
import type { DocumentWindow } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { overlaps } from "../span.ts";

interface Mark {
  readonly reason: string;
  readonly pattern: RegExp;
  /** What a match should read, if it is wrong. */
  repair(match: RegExpExecArray, lexicon: Lexicon): string | undefined | false;
}

/** Any other word after a full stop may be part of a name, as in "time.Sleep" and ".Net". */
const OPENER =
  `I It We You He She They The This That These Those There A An If In On At But And So Then However Please Thank
  Thanks My Our Your His Her Their When What Why How`.replace(/\s+/g, "|");
const SPACE_AFTER = "a space belongs after the mark.";
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** A quick test that most text fails. */
const ANY_MARK = /;[a-z]|\d(?:st|nd|rd|th)|[.!?][A-Z]|,[^ \d]| [.,]/;

const MARKS: readonly Mark[] = [
  {
    reason: "a semicolon stands for the apostrophe.",
    pattern: words(String.raw`(\p{L}+);(t|s|m|d|ll|re|ve)`),
    repair: ([, stem, ending], lexicon) => areListed(lexicon, `${stem}'${ending}`) && `${stem}'${ending}`,
  },
  {
    reason: "this number takes another ending.",
    pattern: words(String.raw`([1-9]\d{0,3})(?:st|nd|rd|th)`),
    repair: ([, number]) => number + (ENDINGS[ORDINALS.select(Number(number))] ?? "th"),
  },
  {
    reason: SPACE_AFTER,
    pattern: words(String.raw`(\p{L}\p{Ll}+) ?([.!?])((?:${OPENER})(?:'\p{L}+)?)(?=,? \p{L})`),
    repair: ([, first, mark, second], lexicon) => areListed(lexicon, first) && `${first}${mark} ${second}`,
  },
  {
    reason: SPACE_AFTER,
    pattern: words(String.raw`(\p{L}{2,}) ?,(I|\p{L}{2,}(?:'\p{L}+)?|a(?= ))(?= \p{L})`),
    repair: ([, first, second], lexicon) => areListed(lexicon, first, second) && `${first}, ${second}`,
  },
  {
    reason: "no space belongs before the mark.",
    pattern: words(String.raw`(\p{L}{2,}) (,(?= \p{L})|\.(?= \p{Lu}\p{Ll}|$))`),
    // Some writers, and text that is split into tokens, set every mark apart.
    repair: ({ 1: word, 2: mark, input }) => /\p{L}[.,](?: |$)/u.test(input) && word + mark,
  },
];

export function punctuationFlags({ placed: { text, locked }, request, lexicon }: DocumentWindow): Flag[] {
  if (request.dictionary || request.skipKinds?.includes("punctuation") || !ANY_MARK.test(text)) return [];
  return MARKS.flatMap(({ reason, pattern, repair }) =>
    Array.from(text.matchAll(pattern)).flatMap((match): Flag | [] => {
      const [span, right] = [{ start: match.index, end: match.index + match[0].length }, repair(match, lexicon)];
      if (!right || right === match[0] || locked.some((lock) => overlaps(lock, span))) return [];
      return { ...span, kind: "punctuation", reason, confidence: 0.9, suggestions: [right] };
    }),
  );
}

/** Matches only between spaces and ordinary marks, and so not in a path or in code. */
function words(pattern: string): RegExp {
  return new RegExp(`(?<![^ (])${pattern}(?=[.,;:!?)"]*(?: |$))`, "gu");
}

function areListed(lexicon: Lexicon, ...typed: string[]): boolean {
  return typed.every((word) => lexicon.statusOf(word) === "known");
}
