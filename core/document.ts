import type { CorrectionRequest } from "./corrector.ts";
import { countEach } from "./counts.ts";
import type { Dialect } from "./lexicon/dialect.ts";
import { Overlay } from "./lexicon/overlay.ts";
import { readDirectives } from "./prose/directives.ts";
import type { Prose } from "./prose/prose.ts";
import { type PlacedWindow, windowsOf } from "./prose/windows.ts";
import { type Rules, wordsIn } from "./rules.ts";
import { byPosition, contains, countUpTo, overlaps, type Span } from "./span.ts";
import type { Survey, UnlistedWord } from "./survey.ts";

/** A document as the correctors and the decision step need it. */
export interface ProseDocument extends DocumentTraits {
  /** Those with a word to check. */
  readonly windows: readonly DocumentWindow[];
  /** The words of its prose that neither a dictionary nor the user lists, as typed, once for each use. */
  readonly unknownWords: readonly string[];
  /** Whether a directive covers any of a span. */
  isSilenced(span: Span): boolean;
}

export interface DocumentWindow {
  readonly placed: PlacedWindow;
  readonly request: CorrectionRequest;
  /** The same for equal requests. */
  readonly key: string;
  /** Whether its English words may as well belong to the other language around them. */
  readonly isAmidForeign: boolean;
}

export interface DocumentTraits {
  /** How often each word occurs, by its lower-case form without a possessive ending. */
  readonly uses: ReadonlyMap<string, number>;
  /** 0 for edited text, 1 for a learner's, 2 where a tenth of the words are wrong. */
  readonly noiseLevel: number;
  readonly dialect?: Dialect;
  readonly apostrophe: string;
  /** With the words of the document's own directives. */
  readonly rules: Rules;
}

/** Coarse on purpose: given an exact rate, the decision step would learn which data set it is reading. */
const NOISE_STEPS = [0.03, 0.085];
/** Every document counts as beginning with this many clean words, so that one typo in a short note is not a rate. */
const CLEAN_START = 60;
/** An unlisted word is a term of the document from this many uses on, and is then offered for its rarer neighbours. */
export const TERM_USES = 3;

export function readDocument(
  source: string,
  prose: Prose,
  survey: (window: PlacedWindow) => Survey,
  given: Rules,
): ProseDocument {
  const { silenced, words: ownWords } = readDirectives(source, prose.comments);
  const silencedStarts = silenced.map(({ start }) => start);
  const silenceNear = ({ end }: Span): Span => silenced[countUpTo(silencedStarts, end - 1) - 1] ?? { start: 0, end: 0 };
  const rules = { ...given, words: new Overlay(ownWords.flatMap(wordsIn), given.words) };
  const placed = prose.paragraphs.flatMap(windowsOf).filter(({ source: span }) => !contains(silenceNear(span), span));
  const surveys = placed.map(survey);
  // A word that also stands in code is the name of something.
  const names = new Set([...prose.names, ...surveys.flatMap(({ contextWords }) => contextWords)].map(useKey));
  const allUnlisted = surveys.flatMap((one) => one.unlisted);
  const named = allUnlisted.filter((word) => names.has(useKey(word.text)) && !word.isKnownMisspelling);
  const userWords = new Overlay(new Set(named.map(({ text }) => withoutPossessive(text))), rules.words);
  const uses = countEach(surveys.flatMap(({ words, contextWords }) => [...words, ...contextWords].map(useKey)));
  const usesOf = (word: string): number => uses.get(useKey(word)) ?? 0;
  const isAccepted = ({ text }: UnlistedWord): boolean => userWords.has(text.toLowerCase());
  const unlisted = allUnlisted.filter((word) => !isAccepted(word));
  const terms = new Overlay(
    termSpellings(unlisted.filter(({ text, isKnownMisspelling }) => !isKnownMisspelling && usesOf(text) >= TERM_USES)),
  );

  const englishWords = surveys.reduce((sum, { words }) => sum + words.length, 0);
  const isMostlyForeign = surveys.reduce((sum, { foreign }) => sum + foreign.length, 0) > englishWords;

  const windows = placed.flatMap((window, index) => {
    const { words, unlisted: own, foreign } = surveys[index];
    if (words.length === 0) return [];
    const near = own.flatMap((word) => {
      const key = useKey(word.text);
      if (isAccepted(word)) return [];
      const commoner = terms.near(key).filter((term) => usesOf(term) >= TERM_USES * usesOf(key));
      return [...userWords.near(key), ...commoner, ...(terms.has(key) ? [withoutPossessive(word.text)] : [])];
    });
    const accepted = own.filter(isAccepted).map(({ start, end }) => ({ start, end }));
    const request = {
      text: window.text,
      locked: [...window.locked, ...foreign, ...accepted].sort(byPosition),
      terms: [...new Set(near)].sort(),
    };
    return {
      placed: window,
      request,
      key: JSON.stringify(request),
      isAmidForeign: isMostlyForeign || foreign.length > 0,
    };
  });

  return {
    windows,
    unknownWords: unlisted.map(({ text }) => withoutPossessive(text)),
    isSilenced: (span) => overlaps(silenceNear(span), span),
    rules,
    uses,
    noiseLevel: noiseLevelOf(unlisted, englishWords),
    dialect: rules.dialect ?? leadingDialect(surveys.flatMap(({ dialects }) => dialects)),
    apostrophe: count(source, /\p{L}’\p{L}/gu) > count(source, /\p{L}'\p{L}/gu) ? "’" : "'",
  };
}

export function useKey(word: string): string {
  return word.toLowerCase().replace(/(?<=.{3}|^(?!it|he)..)'s$/, "");
}

/** What `useKey` keeps of a word, in the case that it was typed in. */
export function withoutPossessive(word: string): string {
  return word.slice(0, useKey(word).length);
}

/** A term that is ever written in lower case has its other capitals from sentences and headings. */
function termSpellings(words: readonly UnlistedWord[]): string[] {
  const spellings = new Map<string, string>();
  for (const { text } of words) {
    const key = useKey(text);
    if (spellings.get(key) !== key) spellings.set(key, withoutPossessive(text));
  }
  return [...spellings.values()];
}

function noiseLevelOf(unlisted: readonly UnlistedWord[], words: number): number {
  // A word that recurs is more likely jargon than noise, so each counts only so often.
  const most = Math.max(2, words / 2000);
  const counts = countEach(unlisted.filter(({ looksMistyped }) => looksMistyped).map(({ text }) => text));
  const typos = [...counts.values()].reduce((sum, uses) => sum + Math.min(uses, most), 0);
  return NOISE_STEPS.filter((step) => typos / (words + CLEAN_START) >= step).length;
}

function leadingDialect(shown: readonly Dialect[]): Dialect | undefined {
  const lead = shown.reduce((sum, dialect) => sum + (dialect === "american" ? 1 : -1), 0);
  if (lead === 0) return undefined;
  return lead > 0 ? "american" : "british";
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
