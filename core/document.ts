import type { CorrectionRequest } from "./corrector.ts";
import { countEach } from "./counts.ts";
import type { Dialect } from "./lexicon/dialect.ts";
import { Overlay } from "./lexicon/overlay.ts";
import type { Paragraph } from "./prose/paragraph.ts";
import { type PlacedWindow, windowsOf } from "./prose/windows.ts";
import { byPosition, type Span } from "./span.ts";
import type { Survey, UnlistedWord } from "./survey.ts";

/** A document as the correctors and the decision step need it. */
export interface ProseDocument extends DocumentTraits {
  /** Those with a word to check. */
  readonly windows: readonly DocumentWindow[];
}

export interface DocumentWindow {
  readonly placed: PlacedWindow;
  readonly source: Span;
  readonly request: CorrectionRequest;
  /** The same for equal requests. */
  readonly key: string;
}

export interface DocumentTraits {
  /** How often each word occurs, by its lower-case form without a possessive ending. */
  readonly uses: ReadonlyMap<string, number>;
  /** 0 for edited text, 1 for a learner's, 2 where a tenth of the words are wrong. */
  readonly noiseLevel: number;
  readonly dialect?: Dialect;
  readonly apostrophe: string;
}

/** Coarse on purpose: given an exact rate, the decision step would learn which data set it is reading. */
const NOISE_STEPS = [0.03, 0.085];
/** Every document counts as beginning with this many clean words, so that one typo in a short note is not a rate. */
const CLEAN_START = 60;
/** An unlisted word is a term of the document from this many uses on, and is then offered for its rarer neighbours. */
export const TERM_USES = 3;

export function readDocument(
  source: string,
  paragraphs: readonly Paragraph[],
  survey: (window: PlacedWindow) => Survey,
  userWords: Overlay,
): ProseDocument {
  const placed = paragraphs.flatMap(windowsOf);
  const surveys = placed.map(survey);
  const uses = countEach(surveys.flatMap(({ words, contextWords }) => [...words, ...contextWords].map(useKey)));
  const usesOf = (word: string): number => uses.get(useKey(word)) ?? 0;
  const isAccepted = ({ text }: UnlistedWord): boolean => userWords.has(text.toLowerCase());
  const unlisted = surveys.flatMap((one) => one.unlisted).filter((word) => !isAccepted(word));
  const terms = new Overlay(
    termSpellings(unlisted.filter(({ text, isKnownMisspelling }) => !isKnownMisspelling && usesOf(text) >= TERM_USES)),
  );

  const windows = placed.flatMap((window, index) => {
    const { words, unlisted: own, foreign } = surveys[index];
    if (words.length === 0) return [];
    const near = own.flatMap((word) => {
      const key = useKey(word.text);
      if (isAccepted(word)) return [];
      const commoner = terms.near(key).filter((term) => usesOf(term) >= TERM_USES * usesOf(key));
      return [...userWords.near(key), ...commoner, ...(terms.has(key) ? [word.text.slice(0, key.length)] : [])];
    });
    const accepted = own.filter(isAccepted).map(({ start, end }) => ({ start, end }));
    const request = {
      text: window.text,
      locked: [...window.locked, ...foreign, ...accepted].sort(byPosition),
      terms: [...new Set(near)].sort(),
    };
    const { paragraph, offset, text } = window;
    const start = paragraph.toSource({ start: offset, end: offset + 1 }).start;
    const end = paragraph.toSource({ start: offset + text.length - 1, end: offset + text.length }).end;
    return { placed: window, source: { start, end }, request, key: JSON.stringify(request) };
  });

  return {
    windows,
    uses,
    noiseLevel: noiseLevelOf(
      unlisted,
      surveys.reduce((sum, { words }) => sum + words.length, 0),
    ),
    dialect: leadingDialect(surveys.flatMap(({ dialects }) => dialects)),
    apostrophe: count(source, /\p{L}’\p{L}/gu) > count(source, /\p{L}'\p{L}/gu) ? "’" : "'",
  };
}

export function useKey(word: string): string {
  return word.toLowerCase().replace(/(?<=.{3})'s$/, "");
}

/** A term that is ever written in lower case has its other capitals from sentences and headings. */
function termSpellings(words: readonly UnlistedWord[]): string[] {
  const spellings = new Map<string, string>();
  for (const { text } of words) {
    const key = useKey(text);
    if (spellings.get(key) !== key) spellings.set(key, text.slice(0, key.length));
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
