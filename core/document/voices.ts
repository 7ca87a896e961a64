// Whether a story's speakers, or its narrator too, speak in a vernacular that the author spells out.
import { countEach } from "../helpers/counts.ts";
import type { PlacedWindow } from "../prose/windows.ts";
import type { Word } from "../prose/words.ts";
import { type Span, SpanSet } from "../span.ts";
import { type UnlistedWord, useKey, type WindowAnalysis } from "./analysis.ts";

export interface Voices {
  /** Whether a span of the document is in such a vernacular. */
  isVernacular(span: Span): boolean;
  /** The `useKey` of each odd word that a speaker keeps using, or that marks the vernacular. */
  readonly ownSpellings: ReadonlySet<string>;
}

/** The speech in a document, or all the rest. */
interface Voice {
  words: number;
  readonly unlisted: UnlistedWord[];
  /** The words that pass `marksVernacular`. */
  readonly marks: Word[];
}

/** One word may be a name or a habit, and three are a manner of speaking. */
const FEWEST_ODD_WORDS = 3;
const FEWEST_MARKS = { uses: 4, words: 2, perWord: 0.001 };
/** Typos fall evenly on speech and narration, so speech is in vernacular if it has this many times the rate of odd words. */
const ODD_SPEECH = { factor: 2.5, perWord: 0.01 };
/** With more known misspellings than this for each mark, the writer is just a poor speller. */
const MISSPELLINGS_PER_MARK = 3;
/** The text counts as beginning with some clean words, so that one typo in a short note is not a rate. */
const LEARNERS_TYPOS = { perWord: 0.03, cleanWords: 60 };

export function voicesOf(
  windows: readonly PlacedWindow[],
  analyses: readonly WindowAnalysis[],
  quotations: readonly Span[],
): Voices {
  const quoted = new SpanSet(quotations);
  const [speech, narration]: Voice[] = [0, 1].map(() => ({ words: 0, unlisted: [], marks: [] }));
  windows.forEach((window, index) => {
    const { words, unlisted, vernacularMarks } = analyses[index];
    const hasSpeech = quoted.overlaps(window.source);
    const voiceAt = ({ start, end }: Span): Voice =>
      hasSpeech &&
      quoted.overlaps(window.paragraph.toSource({ start: window.offset + start, end: window.offset + end }))
        ? speech
        : narration;
    // Only a rate is needed, so the words are taken to be evenly spaced.
    const step = (window.source.end - window.source.start) / words.length;
    let spoken = 0;
    for (let start = window.source.start + step / 2; hasSpeech && start < window.source.end; start += step)
      if (quoted.overlaps({ start, end: start + 1 })) spoken++;
    speech.words += spoken;
    narration.words += words.length - spoken;
    for (const word of unlisted) voiceAt(word).unlisted.push(word);
    for (const word of vernacularMarks) voiceAt(word).marks.push(word);
  });

  const narratorHasVernacular = isMarked(narration);
  // One who misspells the narration also misplaces the apostrophes of speech, and means no vernacular by it.
  const isLearner = misspellsOften(narration);
  const speechHasVernacular = narratorHasVernacular || (!isLearner && (isMarked(speech) || isOdder(speech, narration)));
  const narrated = new Set(narratorHasVernacular ? [] : narration.unlisted.map(({ text }) => useKey(text)));
  const spoken = [...speech.unlisted, ...(narratorHasVernacular ? narration.unlisted : [])];
  const uses = countEach(spoken.map(({ text }) => useKey(text)));
  const isOwn = ({ text, isKnownMisspelling }: UnlistedWord): boolean =>
    !narrated.has(useKey(text)) &&
    (uses.get(useKey(text)) ?? 0) >= (isKnownMisspelling ? 3 : 2) &&
    (speechHasVernacular || !isKnownMisspelling);
  const marks = [...(speechHasVernacular ? speech.marks : []), ...(narratorHasVernacular ? narration.marks : [])];
  return {
    isVernacular: (span) => narratorHasVernacular || (speechHasVernacular && quoted.overlaps(span)),
    ownSpellings: new Set([...spoken.filter(isOwn), ...marks].map(({ text }) => useKey(text))),
  };
}

function misspellsOften({ words, unlisted }: Voice): boolean {
  // A word that recurs is more likely jargon, so each counts only twice.
  const counts = countEach(unlisted.filter(({ looksMistyped }) => looksMistyped).map(({ text }) => text));
  const typos = [...counts.values()].reduce((sum, uses) => sum + Math.min(uses, 2), 0);
  return typos >= LEARNERS_TYPOS.perWord * (words + LEARNERS_TYPOS.cleanWords);
}

function isMarked({ words, unlisted, marks }: Voice): boolean {
  return (
    marks.length >= Math.max(FEWEST_MARKS.uses, FEWEST_MARKS.perWord * words) &&
    distinct(marks) >= FEWEST_MARKS.words &&
    unlisted.filter(({ isKnownMisspelling }) => isKnownMisspelling).length <= MISSPELLINGS_PER_MARK * marks.length
  );
}

function isOdder(speech: Voice, narration: Voice): boolean {
  const oddIn = ({ unlisted, marks }: Voice): Word[] => [
    ...marks,
    ...unlisted.filter(({ looksMistyped, isKnownMisspelling }) => looksMistyped && !isKnownMisspelling),
  ];
  const rateIn = (voice: Voice): number => oddIn(voice).length / Math.max(1, voice.words);
  return (
    distinct(oddIn(speech)) >= FEWEST_ODD_WORDS &&
    rateIn(speech) >= Math.max(ODD_SPEECH.perWord, ODD_SPEECH.factor * rateIn(narration))
  );
}

function distinct(words: readonly Word[]): number {
  return new Set(words.map(({ text }) => useKey(text))).size;
}
