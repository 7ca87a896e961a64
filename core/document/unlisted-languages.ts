// The text of a document that is in none of the user's languages.
import type { Notice } from "../finding.ts";
import { counted } from "../helpers/counts.ts";
import { matchLocale, nameOfLocale } from "../lexicon/locales.ts";
import type { LanguageMark } from "../prose/prose.ts";
import type { PlacedWindow, Window } from "../prose/windows.ts";
import { ANY_SCRIPT, findWords } from "../prose/words.ts";
import { EMPTY_ANALYSIS, type WindowAnalysis } from "./analysis.ts";
import type { Choice, Languages } from "./window-languages.ts";

/** From this share of its words on, the user is told that a document is in another language. */
const LARGELY_FOREIGN = 0.4;
const FEWEST_FOREIGN_WORDS = 3;
/** In a document that is not, a paragraph is named if most of it is, and these many words. */
const FOREIGN_PARAGRAPH = 5;
/** A window is plainly in the language that it was read in with this many words, if no more than this share is odd. */
const PLAIN = { words: 4, oddShare: 0.25 };
const SAMPLED_WINDOWS = 50;

/** For a window that is not checked. */
export function foreignAnalysis(window: Window): WindowAnalysis {
  return { ...EMPTY_ANALYSIS, foreign: findWords(window, ANY_SCRIPT), sentenceCased: window.text };
}

/**
 * Where a document says that it is in a language that is not listed, only the windows that are plainly in another stay
 * to be checked. Templates often name a language that the text is not in, so the mark is ignored if most windows are.
 */
export function underUnlistedMarks(
  choices: readonly Choice[],
  marks: readonly (LanguageMark | undefined)[],
  analyses: readonly WindowAnalysis[],
  locales: readonly string[],
): readonly Choice[] {
  const isMarked = marks.map((mark) => mark !== undefined && !matchLocale(mark.locale, locales));
  if (!isMarked.includes(true)) return choices;
  const isPlain = analyses.map(({ words, unlisted, foreign, otherScript }) => {
    const odd = unlisted.length + foreign.length + otherScript;
    return words.length >= PLAIN.words && odd <= PLAIN.oddShare * words.length;
  });
  const lead = analyses.reduce(
    (sum, { words, foreign, otherScript }, at) =>
      sum + (isMarked[at] ? (isPlain[at] ? 1 : -1) * (words.length + foreign.length + otherScript) : 0),
    0,
  );
  return lead > 0
    ? choices
    : choices.map((choice, at) => (isMarked[at] && !isPlain[at] && marks[at]?.locale) || choice);
}

/** `wanted` are the user's locales, with any whose dictionary is missing. */
export function languageNotices(
  windows: readonly PlacedWindow[],
  choices: readonly Choice[],
  analyses: readonly WindowAnalysis[],
  { listed, guesser }: Languages,
  wanted: readonly string[],
): Notice[] {
  const passedOver = analyses.map(({ foreign, otherScript }) => foreign.length + otherScript);
  const others = passedOver.reduce((sum, count) => sum + count, 0);
  const share = others / analyses.reduce((sum, { words }) => sum + words.length, others);
  const skipped = windows.filter((_, at) => passedOver[at] >= Math.max(FOREIGN_PARAGRAPH, analyses[at].words.length));
  if (others < FEWEST_FOREIGN_WORDS || (share < LARGELY_FOREIGN && !skipped[0])) return [];

  const sample = [...windows.keys()].sort((a, b) => passedOver[b] - passedOver[a]).slice(0, SAMPLED_WINDOWS);
  const words = sample
    .filter((at) => passedOver[at] >= LARGELY_FOREIGN * analyses[at].words.length)
    .flatMap((at) => findWords(windows[at], ANY_SCRIPT).map(({ text }) => text.toLowerCase()));
  const longest = choices[sample[0]];
  const locale = typeof longest === "string" ? longest : guesser.languageOf(words);
  const count = new Set(skipped.map(({ paragraph }) => paragraph)).size;
  const [amount, span] =
    share < LARGELY_FOREIGN
      ? [`The text of ${counted(count, "paragraph")}`, skipped[0].source]
      : [`About ${Math.round(10 * share) * 10}% of the text`];
  const notice = (message: string): Notice => ({ kind: "other-language", message: `${amount} ${message}`, span });
  const checked = listed.map((one) => one.locale);
  if (!locale || matchLocale(locale, checked))
    return [
      notice(`seems to be in another language than ${wanted.map(nameOfLocale).join(" or ")}, and was not checked.`),
    ];
  const seems = `seems to be in another language, ${nameOfLocale(locale)}, and was not checked`;
  if (matchLocale(locale, wanted)) return [notice(`${seems}, since its dictionary is missing.`)];
  const remedy = `add "${locale}" to the setting "locales", or pass --locale ${[locale, ...wanted].join(",")}`;
  return [{ ...notice(`${seems}. To check it, ${remedy}.`), locale }];
}
