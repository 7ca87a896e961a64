// What a document's own words, and its project's, say of each of them.
import { countEach } from "../helpers/counts.ts";
import type { Steps } from "../helpers/steps.ts";
import type { Dialect } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { WordSet } from "../lexicon/word-set.ts";
import type { Preferences } from "../preferences.ts";
import { isFromCode, type Prose } from "../prose/prose.ts";
import type { PlacedWindow } from "../prose/windows.ts";
import { UNCOMMON_WORD } from "../vocabulary/file-words.ts";
import { partsOf } from "../vocabulary/name-parts.ts";
import { useKey, type WindowAnalysis, withoutPossessive } from "./analysis.ts";
import { countUses, type WordUses } from "./word-uses.ts";

export interface Vocabulary {
  readonly uses: WordUses;
  /** The `useKey` of each word that stands in its code. */
  readonly inCode: ReadonlySet<string>;
  /** Whether a `useKey` stands in its code, or is a term of its project, so that it needs no dictionary. */
  isName(key: string): boolean;
  /** Whether a listed word that most text lacks is in the names that it defines, or in common use in its project. */
  isOwnWord(key: string): boolean;
  /** The unlisted words that it uses often. */
  readonly terms: WordSet;
  /** The names and acronyms that it uses often. */
  readonly properNames: WordSet;
  /** How many words show each dialect. */
  readonly dialectCounts: ReadonlyMap<Dialect, number>;
  /** How many words it has to check. */
  readonly wordCount: number;
}

/** An unlisted word is a term of the document from this many uses on, and is then offered for its rarer neighbours. */
export const TERM_USES = 3;
/** Comments and strings may use a word that so many packages have in their names. */
export const JARGON_PACKAGES = 4;

/** `inPhrases` are the words of foreign phrases, which are context as code is. */
export function* vocabularyOf(
  { source, prose, preferences, lexicon }: { source: string; prose: Prose; preferences: Preferences; lexicon: Lexicon },
  windows: readonly PlacedWindow[],
  analyses: readonly WindowAnalysis[],
  inPhrases: ReadonlySet<string>,
): Steps<Vocabulary> {
  const inContext = analyses.flatMap(({ contextWords }) => contextWords).filter((word) => !inPhrases.has(word));
  const inCode = new Set([...prose.names, ...inContext].map(useKey));
  const defined = new Set(prose.identifiers?.map(({ start, end }) => source.slice(start, end)));
  const inNames = new Set([...defined].flatMap(partsOf).map(({ text }) => text.toLowerCase()));
  const isCode = isFromCode(prose);
  const isJargon = (key: string): boolean => isCode && (lexicon.packagesWith?.(key) ?? 0) >= JARGON_PACKAGES;
  const uses = yield* countUses(windows, analyses);
  const terms = analyses
    .flatMap(({ unlisted }) => unlisted)
    .filter(
      ({ text, isKnownMisspelling }) =>
        !isKnownMisspelling && (inCode.has(useKey(text)) || uses.of(useKey(text)) >= TERM_USES),
    );
  const names = new Set(analyses.flatMap((one) => one.properNames).map(({ text }) => withoutPossessive(text)));
  return {
    uses,
    inCode,
    isName: (key) => inCode.has(key) || isJargon(key) || (preferences.projectWords?.isTerm(key) ?? false),
    isOwnWord: (key) =>
      (lexicon.find(key)?.logFrequency ?? 0) < UNCOMMON_WORD &&
      (inCode.has(key) || inNames.has(key) || (preferences.projectWords?.isCommon(key) ?? false)),
    terms: new WordSet(spellingsOf(terms.map(({ text }) => text))),
    properNames: new WordSet([...names].filter((name) => uses.inProse(useKey(name)) >= TERM_USES)),
    dialectCounts: countEach(analyses.flatMap(({ dialects }) => dialects)),
    wordCount: analyses.reduce((sum, { words }) => sum + words.length, 0),
  };
}

/** One for each term. Lower case wins, since a capital may only come from opening a sentence or a heading. */
function spellingsOf(words: readonly string[]): string[] {
  const spellings = new Map<string, string>();
  for (const text of words) {
    const key = useKey(text);
    if (spellings.get(key) !== key) spellings.set(key, withoutPossessive(text));
  }
  return [...spellings.values()];
}
