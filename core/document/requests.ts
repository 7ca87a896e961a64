// What the search is asked about each window, in the light of the whole document.
import type { CorrectionRequest } from "../corrector.ts";
import type { FindingKind } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { type Preferences, skippedKinds } from "../preferences.ts";
import type { PlacedWindow } from "../prose/windows.ts";
import { overlongWords } from "../prose/words.ts";
import { byPosition, type SpanSet } from "../span.ts";
import { type UnlistedWord, useKey, type WindowAnalysis, withoutPossessive } from "./analysis.ts";
import { TERM_USES, type Vocabulary } from "./vocabulary.ts";
import type { Voices } from "./voices.ts";
import type { Choice } from "./window-languages.ts";

export interface DocumentWindow {
  readonly placed: PlacedWindow;
  readonly request: CorrectionRequest;
  /** That of its language. */
  readonly lexicon: Lexicon;
  /** Equal requests have equal keys, so that they can share a result. */
  readonly key: string;
  /** Whether its words may as well belong to the other language around them. */
  readonly isAmidForeign: boolean;
  readonly analysis: WindowAnalysis;
}

/** What the whole document adds to the request for each window. */
export interface RequestContext extends Vocabulary, Voices {
  /** The user's preferences, with what the document's own directives add. */
  readonly preferences: Preferences;
  readonly isMostlyForeign: boolean;
  /** Whether it has sentences of a writer who uses capitals. */
  readonly isFormal: boolean;
  readonly headings: SpanSet;
}

/** These are for sentences of prose. */
export const SENTENCE_KINDS: readonly FindingKind[] = ["capital", "hyphen", "punctuation"];

/** None if the window has nothing to check. */
export function toCheck(
  placed: PlacedWindow,
  choice: Choice,
  analysis: WindowAnalysis,
  context: RequestContext,
): DocumentWindow[] {
  const { words, unlisted, foreign, exempt, sentenceCased } = analysis;
  if (typeof choice === "string" || (words.length === 0 && overlongWords(placed).length === 0)) return [];
  const { uses, preferences, isName, terms, isMostlyForeign } = context;
  const accepted = unlisted.filter((word) => isAccepted(word, context));
  const near = unlisted.flatMap((word) => {
    const key = useKey(word.text);
    if (accepted.includes(word)) return [];
    const commoner = terms
      .near(key)
      .filter((term) => isName(useKey(term)) || uses.of(useKey(term)) >= TERM_USES * uses.of(key));
    const own = terms.has(key) ? [withoutPossessive(word.text)] : [];
    return [...preferences.words.near(key), ...(preferences.projectWords?.termsNear(key) ?? []), ...commoner, ...own];
  });
  const skipped = [...foreign, ...exempt, ...accepted].map(({ start, end }) => ({ start, end }));
  const request = {
    text: sentenceCased,
    locked: [...placed.locked, ...skipped].sort(byPosition),
    terms: [...new Set(near)].sort(),
    skipKinds: [...new Set([...skippedKinds(preferences), ...kindsThatMisfit(placed, sentenceCased, context)])].sort(),
    ...(choice.dictionary && { dictionary: choice.dictionary }),
  };
  const isAmidForeign = isMostlyForeign || foreign.length > 0;
  return [{ placed, request, analysis, lexicon: choice.lexicon, key: JSON.stringify(request), isAmidForeign }];
}

function isAccepted(
  { text, isKnownMisspelling }: UnlistedWord,
  { preferences, isName, ownSpellings }: RequestContext,
): boolean {
  const key = useKey(text);
  return preferences.words.has(text.toLowerCase()) || ownSpellings.has(key) || (!isKnownMisspelling && isName(key));
}

function kindsThatMisfit(
  { text, paragraph, source }: PlacedWindow,
  sentenceCased: string,
  { isFormal, headings }: RequestContext,
): readonly FindingKind[] {
  if (paragraph.where !== "prose") return [...SENTENCE_KINDS, "apostrophe", "consistency"];
  if (!isFormal || headings.overlaps(source) || !/[.!?]/.test(text)) return SENTENCE_KINDS;
  return sentenceCased === text ? [] : ["capital"];
}
