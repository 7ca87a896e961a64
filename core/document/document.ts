import type { Notice } from "../finding.ts";
import { cached } from "../helpers/memo.ts";
import { flatMapInSteps, runAtOnce, type Steps } from "../helpers/steps.ts";
import type { Dialect } from "../lexicon/dialect.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { type Preferences, parseBanned, wordsIn } from "../preferences.ts";
import { readDirectives } from "../prose/directives.ts";
import { machineMade } from "../prose/generated.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { headingFinder, isFromCode, type Prose } from "../prose/prose.ts";
import { type PlacedWindow, windowsOf } from "../prose/windows.ts";
import { type Span, SpanSet } from "../span.ts";
import type { WindowAnalysis } from "./analysis.ts";
import { quotationsIn } from "./quotations.ts";
import { type DocumentWindow, type RequestContext, toCheck } from "./requests.ts";
import { foreignAnalysis, languageNotices, underUnlistedMarks } from "./unlisted-languages.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { voicesOf } from "./voices.ts";
import { type Choice, chooseLanguages, type Languages, marksAround, withLanguages } from "./window-languages.ts";
import { countUses } from "./word-uses.ts";

export type { DocumentWindow };

/** A document as the correctors and the decision step need it. */
export interface ProseDocument extends RequestContext {
  readonly dialect?: Dialect;
  readonly apostrophe: string;
  readonly paragraphs: readonly Paragraph[];
  /** The windows that have a word to check. */
  readonly windows: readonly DocumentWindow[];
  readonly analyses: ReadonlyMap<string, WindowAnalysis>;
  readonly notices: readonly Notice[];
  readonly languages: Languages;
  /** What the window at an offset, or the one before, is read as. */
  choiceNear(offset: number): Choice | undefined;
  /** Whether a directive covers any of a span. */
  isSilenced(span: Span): boolean;
  readonly source: string;
  headingAt(offset: number): string | undefined;
  /** Whether the file is known to be the project's own writing. */
  readonly isOwn: boolean;
  /** Those of its reader, and its quotations. */
  readonly protectedSpans: SpanSet;
}

/** `earlier` is the document before an edit, whose analyses of unchanged windows still hold. */
export function* readDocumentInSteps(
  source: string,
  prose: Prose,
  available: Languages,
  given: Preferences,
  earlier?: ProseDocument,
): Steps<ProseDocument> {
  const directives = readDirectives(source, prose.comments);
  const silenced = new SpanSet([...directives.silenced, ...(given.ignoredText?.spansIn(source) ?? [])]);
  const preferences = {
    ...given,
    words: directives.words.length > 0 ? new WordSet(directives.words.flatMap(wordsIn), given.words) : given.words,
    banned:
      directives.banned.length > 0 ? new Map([...parseBanned([], directives.banned), ...given.banned]) : given.banned,
  };
  const placed = (yield* flatMapInSteps(prose.paragraphs, windowsOf)).filter((one) => !silenced.contains(one.source));
  const asked = directives.languageMarks.map(({ locale }) => locale);
  const languages = withLanguages(available, asked);
  const marks = marksAround(placed, [...(prose.languageMarks ?? []), ...directives.languageMarks]);
  const guessed = yield* chooseLanguages(placed, marks, languages);
  const first = yield* analyzeAll(placed, guessed, earlier?.analyses);
  const choices = underUnlistedMarks(guessed, marks, first.analyses, [...given.locales, ...asked]);
  const { analyses, known } = choices === guessed ? first : yield* analyzeAll(placed, choices, first.known);

  const inPhrases = new Set(analyses.flatMap(({ words }, index) => (marks[index]?.extent === "phrase" ? words : [])));
  const { lexicon } = languages.english;
  const vocabulary = yield* vocabularyOf({ source, prose, preferences, lexicon }, placed, analyses, inPhrases);
  const quotations = yield* quotationsIn(prose.paragraphs);
  const isCode = isFromCode(prose);
  const context = {
    ...vocabulary,
    ...voicesOf(placed, analyses, isCode ? [] : quotations),
    preferences,
    isMostlyForeign: analyses.reduce((sum, { foreign }) => sum + foreign.length, 0) > vocabulary.wordCount,
    isFormal: !prose.isInformal && placed.some(({ text }) => /(?<![`\w])\p{Lu}/u.test(text)),
    headings: new SpanSet(prose.headings ?? []),
  };
  const [american, british] = (["american", "british"] as const).map((one) => vocabulary.dialectCounts.get(one) ?? 0);

  return {
    ...context,
    paragraphs: prose.paragraphs,
    windows: yield* flatMapInSteps(placed, (window, index) =>
      toCheck(window, choices[index], analyses[index], context),
    ),
    notices: [...languageNotices(placed, choices, analyses, languages, given.locales), ...directives.notices],
    analyses: known,
    languages,
    choiceNear: choiceFinder(placed, choices),
    isSilenced: silenced.overlaps.bind(silenced),
    source,
    headingAt: headingFinder(prose),
    isOwn: !preferences.isBorrowed && !machineMade(source),
    protectedSpans: new SpanSet([prose.protectedSpans ?? [], prose.headings ?? [], quotations].flat()),
    dialect: preferences.dialect ?? (american === british ? undefined : american > british ? "american" : "british"),
    apostrophe: source.includes("’") && count(source, /\p{L}’\p{L}/gu) > count(source, /\p{L}'\p{L}/gu) ? "’" : "'",
  };
}

/** This is a function of its own so that no closure of the new document keeps the earlier one in memory. */
function* analyzeAll(
  windows: readonly PlacedWindow[],
  choices: readonly Choice[],
  earlier?: ReadonlyMap<string, WindowAnalysis>,
): Steps<{ analyses: WindowAnalysis[]; known: Map<string, WindowAnalysis> }> {
  const known = new Map<string, WindowAnalysis>();
  const analyses = yield* flatMapInSteps(windows, (window, index) => {
    const choice = choices[index];
    const language = typeof choice === "string" ? choice : choice.dictionary;
    const key =
      window.locked.length === 0 && !language ? window.text : JSON.stringify([window.text, window.locked, language]);
    return [cached(known, key, () => earlier?.get(key) ?? analyze(window, choice))];
  });
  return { analyses, known };
}

function analyze(window: PlacedWindow, choice: Choice): WindowAnalysis {
  return typeof choice === "string" ? foreignAnalysis(window) : choice.analyze(window);
}

function choiceFinder(windows: readonly PlacedWindow[], choices: readonly Choice[]): ProseDocument["choiceNear"] {
  return (offset) => choices[windows.findLastIndex(({ source }) => source.start <= offset)] ?? choices[0];
}

/**
 * Reads some edited paragraphs of a long document with the vocabulary of the whole, until that is read again.
 * No fix in them is sure, since a quotation may open further up.
 */
export function readPart(paragraphs: readonly Paragraph[], whole: ProseDocument): ProseDocument {
  const placed = paragraphs.flatMap(windowsOf);
  // Each keeps the language of its place, since the marks and the neighbours that chose it lie outside.
  const choices = placed.map(({ source }) => whole.choiceNear(source.start) ?? whole.languages.english);
  const analyses = placed.map((window, index) => analyze(window, choices[index]));
  const own = runAtOnce(countUses(placed, analyses));
  const uses = { ...whole.uses, of: (key: string): number => whole.uses.of(key) || own.of(key) };
  const windows = placed.flatMap((window, index) =>
    toCheck(window, choices[index], analyses[index], { ...whole, uses }),
  );
  return { ...whole, uses, windows, isSilenced: () => false, isOwn: false };
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
