import type { CorrectionRequest } from "../corrector.ts";
import type { Notice } from "../finding.ts";
import { increase } from "../helpers/counts.ts";
import { cached } from "../helpers/memo.ts";
import { flatMapInSteps, runAtOnce, type Steps } from "../helpers/steps.ts";
import type { Dialect } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { readDirectives } from "../prose/directives.ts";
import { machineMade } from "../prose/generated.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { headingFinder, type Prose } from "../prose/prose.ts";
import { type PlacedWindow, windowsOf } from "../prose/windows.ts";
import { overlongWords } from "../prose/words.ts";
import { parseBanned, type Rules, wordsIn } from "../rules.ts";
import { byPosition, type Span, SpanSet } from "../span.ts";
import { type UnlistedWord, useKey, type WindowAnalysis } from "./analysis.ts";
import { noiseLevelOf } from "./noise-level.ts";
import { foreignAnalysis, languageNotices, underUnlistedMarks } from "./other-languages.ts";
import { quotationsIn } from "./quotations.ts";
import { type Voices, voicesOf } from "./voices.ts";
import { type Choice, chooseLanguages, type Languages, marksAround, withLanguages } from "./window-languages.ts";

/** A document as the correctors and the decision step need it. */
export interface ProseDocument extends Vocabulary, Voices {
  readonly dialect?: Dialect;
  readonly apostrophe: string;
  /** The `useKey` of each word that stands in its code. */
  readonly inCode: ReadonlySet<string>;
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

export interface DocumentWindow {
  readonly placed: PlacedWindow;
  readonly request: CorrectionRequest;
  /** That of its language. */
  readonly lexicon: Lexicon;
  /** Equal requests have equal keys, so that they can share a result. */
  readonly key: string;
  /** Whether its words may as well belong to the other language around them. */
  readonly isAmidForeign: boolean;
}

/** What the whole document adds to the request for each window. */
interface Vocabulary extends Pick<Voices, "ownSpellings"> {
  /** How often each word occurs, by its `useKey`. */
  readonly uses: Pick<ReadonlyMap<string, number>, "get">;
  /** As `noiseLevelOf` gives it. */
  readonly noiseLevel: number;
  /** The user's rules, with what the document's own directives add. */
  readonly rules: Rules;
  /** Whether a `useKey` stands in its code, or is a term of its project. */
  isName(key: string): boolean;
  readonly terms: WordSet;
  readonly isMostlyForeign: boolean;
}

/** An unlisted word is a term of the document from this many uses on, and is then offered for its rarer neighbours. */
export const TERM_USES = 3;
/** Comments and strings may use a word that so many packages have in their names. */
export const JARGON_PACKAGES = 4;

/** `earlier` is the document before an edit, whose analyses of unchanged windows still hold. */
export function* readDocumentInSteps(
  source: string,
  prose: Prose,
  available: Languages,
  given: Rules,
  earlier?: ProseDocument,
): Steps<ProseDocument> {
  const directives = readDirectives(source, prose.comments);
  const silenced = new SpanSet([...directives.silenced, ...(given.ignoredText?.spansIn(source) ?? [])]);
  const rules = {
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
  const isChanged = choices.some((choice, index) => choice !== guessed[index]);
  const { analyses, known } = isChanged ? yield* analyzeAll(placed, choices, first.known) : first;

  // A word that also stands in code is the name of something. A foreign phrase is context too, but no code.
  const inPhrases = new Set(analyses.flatMap(({ words }, index) => (marks[index]?.extent === "phrase" ? words : [])));
  const inContext = analyses.flatMap(({ contextWords }) => contextWords).filter((word) => !inPhrases.has(word));
  const inCode = new Set([...prose.names, ...inContext].map(useKey));
  const isCode = prose.paragraphs.some(({ where }) => where !== "prose");
  const isJargon = (key: string): boolean =>
    isCode && (languages.english.lexicon.packagesWith?.(key) ?? 0) >= JARGON_PACKAGES;
  const isName = (key: string): boolean =>
    inCode.has(key) || isJargon(key) || (rules.projectWords?.isTerm(key) ?? false);
  const uses = yield* usesIn(analyses);
  const quotations = yield* quotationsIn(prose.paragraphs);
  const voices = voicesOf(placed, analyses, isCode ? [] : quotations);
  const isOpen = (word: UnlistedWord): boolean => !isAccepted(word, { ...voices, rules, isName });
  const isTerm = ({ text, isKnownMisspelling }: UnlistedWord): boolean =>
    !isKnownMisspelling && (inCode.has(useKey(text)) || (uses.get(useKey(text)) ?? 0) >= TERM_USES);
  const terms = new WordSet(termSpellings(analyses.flatMap(({ unlisted }) => unlisted.filter(isTerm))));
  const checkedWords = analyses.reduce((sum, { words }) => sum + words.length, 0);
  const isMostlyForeign = analyses.reduce((sum, { foreign }) => sum + foreign.length, 0) > checkedWords;
  const noise = analyses.flatMap((one, index) =>
    one.unlisted.filter(
      (word) => isOpen(word) && (word.isKnownMisspelling || !voices.isEyeDialect(placed[index].source)),
    ),
  );
  const vocabulary = {
    ...voices,
    uses,
    rules,
    isName,
    terms,
    isMostlyForeign,
    noiseLevel: noiseLevelOf(noise, checkedWords),
  };

  return {
    ...vocabulary,
    windows: yield* flatMapInSteps(placed, (window, index) =>
      toCheck(window, choices[index], analyses[index], vocabulary),
    ),
    notices: [...languageNotices(placed, choices, analyses, languages, given.locales), ...directives.notices],
    analyses: known,
    languages,
    choiceNear: choiceFinder(placed, choices),
    isSilenced: silenced.overlaps.bind(silenced),
    source,
    inCode,
    headingAt: headingFinder(prose),
    isOwn: !rules.isBorrowed && !machineMade(source),
    protectedSpans: new SpanSet([prose.protectedSpans ?? [], prose.headings ?? [], quotations].flat()),
    dialect: rules.dialect ?? leadingDialect(analyses.flatMap(({ dialects }) => dialects)),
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
  const own = runAtOnce(usesIn(analyses));
  const uses = { get: (key: string): number | undefined => whole.uses.get(key) ?? own.get(key) };
  const windows = placed.flatMap((window, index) =>
    toCheck(window, choices[index], analyses[index], { ...whole, uses }),
  );
  return { ...whole, uses, windows, isSilenced: () => false, isOwn: false };
}

function toCheck(
  placed: PlacedWindow,
  choice: Choice,
  { words, unlisted, foreign, exempt, sentenceCased }: WindowAnalysis,
  vocabulary: Vocabulary,
): DocumentWindow[] {
  if (typeof choice === "string" || (words.length === 0 && overlongWords(placed).length === 0)) return [];
  const { uses, rules, isName, terms, isMostlyForeign, noiseLevel } = vocabulary;
  const usesOf = (word: string): number => uses.get(useKey(word)) ?? 0;
  const accepted = unlisted.filter((word) => isAccepted(word, vocabulary));
  const near = unlisted.flatMap((word) => {
    const key = useKey(word.text);
    if (accepted.includes(word)) return [];
    const commoner = terms.near(key).filter((term) => isName(useKey(term)) || usesOf(term) >= TERM_USES * usesOf(key));
    const own = terms.has(key) ? [withoutPossessive(word.text)] : [];
    return [...rules.words.near(key), ...(rules.projectWords?.termsNear(key) ?? []), ...commoner, ...own];
  });
  const skipped = [...foreign, ...exempt, ...accepted].map(({ start, end }) => ({ start, end }));
  const request = {
    text: sentenceCased,
    locked: [...placed.locked, ...skipped].sort(byPosition),
    terms: [...new Set(near)].sort(),
    noiseLevel,
    ...(choice.dictionary && { dictionary: choice.dictionary }),
  };
  const isAmidForeign = isMostlyForeign || foreign.length > 0;
  return [{ placed, request, lexicon: choice.lexicon, key: JSON.stringify(request), isAmidForeign }];
}

function isAccepted(
  { text, isKnownMisspelling }: UnlistedWord,
  { rules, isName, ownSpellings }: Pick<Vocabulary, "rules" | "isName" | "ownSpellings">,
): boolean {
  const key = useKey(text);
  return rules.words.has(text.toLowerCase()) || ownSpellings.has(key) || (!isKnownMisspelling && isName(key));
}

function* usesIn(analyses: readonly WindowAnalysis[]): Steps<Map<string, number>> {
  const uses = new Map<string, number>();
  for (const { words, contextWords } of analyses) {
    for (const key of words) increase(uses, key);
    for (const word of contextWords) increase(uses, word);
    yield;
  }
  return uses;
}

/** What `useKey` keeps of a word, in the case that it was typed in. */
export function withoutPossessive(word: string): string {
  return word.slice(0, useKey(word).length);
}

/** One spelling for each term. Lower case wins, since a capital may only come from opening a sentence or a heading. */
function termSpellings(words: readonly UnlistedWord[]): string[] {
  const spellings = new Map<string, string>();
  for (const { text } of words) {
    const key = useKey(text);
    if (spellings.get(key) !== key) spellings.set(key, withoutPossessive(text));
  }
  return [...spellings.values()];
}

function leadingDialect(shown: readonly Dialect[]): Dialect | undefined {
  const lead = shown.reduce((sum, dialect) => sum + (dialect === "american" ? 1 : -1), 0);
  if (lead === 0) return undefined;
  return lead > 0 ? "american" : "british";
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
