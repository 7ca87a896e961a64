// Which language each window is checked in.
import type { Dictionary } from "../corrector.ts";
import { flatMapInSteps, type Steps } from "../helpers/steps.ts";
import type { LanguageGuesser } from "../lexicon/languages.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { matchLocale } from "../lexicon/locales.ts";
import type { LanguageMark } from "../prose/prose.ts";
import type { PlacedWindow } from "../prose/windows.ts";
import { ANY_SCRIPT, findWords } from "../prose/words.ts";
import { byPosition } from "../span.ts";
import type { Analyzer } from "./analysis.ts";

/** All that is needed to read a language. */
export interface Language {
  readonly locale: string;
  readonly lexicon: Lexicon;
  /** Unset for English, which is built in. */
  readonly dictionary?: Dictionary;
  readonly analyze: Analyzer;
}

/** The languages that a document may be read in. */
export interface Languages {
  /** The user's, but for any whose dictionary is missing. */
  readonly listed: readonly Language[];
  /** It is told from the others even if it is not listed. */
  readonly english: Language;
  readonly guesser: LanguageGuesser;
  /** For a language that a directive asks for. It throws if the dictionary is missing. */
  open(locale: string): Language;
}

/** A language, or the locale of one that is not to be checked. */
export type Choice = Language | string;

/** A word's log-frequency counts for no less than this, or for this if it is not listed. */
const EVIDENCE = { rarest: -14, unlisted: -20 };
/** In nats: the lead that decides a window, and what a language gains from the document's mark and from a neighbour. */
const LEAD = { decisive: 8, marked: 5, neighbouring: 3 };

/** With those of some further locales that no listed language serves for. */
export function withLanguages(languages: Languages, locales: readonly string[]): Languages {
  const own = languages.listed.map(({ locale }) => locale);
  const added = [...new Set(locales)].filter((locale) => !matchLocale(locale, own)).map(languages.open);
  return { ...languages, listed: [...new Set([...languages.listed, ...added])] };
}

/** The innermost mark around each window. */
export function marksAround(
  windows: readonly PlacedWindow[],
  marks: readonly LanguageMark[],
): (LanguageMark | undefined)[] {
  // Of two that begin together, the one that ends first is within the other.
  const sorted = marks.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const around = new Map<PlacedWindow, LanguageMark | undefined>();
  const open: LanguageMark[] = [];
  let next = 0;
  for (const window of marks.length > 0 ? windows.toSorted((a, b) => byPosition(a.source, b.source)) : []) {
    while (next < sorted.length && sorted[next].start <= window.source.start) open.push(sorted[next++]);
    while (open.length > 0 && open[open.length - 1].end <= window.source.start) open.pop();
    around.set(
      window,
      open.findLast(({ end }) => end >= window.source.end),
    );
  }
  return windows.map((window) => around.get(window));
}

/** The language whose lexicon explains a window's words best. Its mark and its neighbours settle a close call. */
export function* chooseLanguages(
  windows: readonly PlacedWindow[],
  marks: readonly (LanguageMark | undefined)[],
  { listed, english }: Pick<Languages, "listed" | "english">,
): Steps<Choice[]> {
  const rivals = listed.includes(english) ? listed : [...listed, english];
  const locales = listed.map(({ locale }) => locale);
  const scoresOf = (window: PlacedWindow): number[] => {
    const words = findWords(window, ANY_SCRIPT).map(({ text }) => text.toLowerCase());
    return rivals.map(({ lexicon }) => words.reduce((sum, word) => sum + evidenceOf(word, lexicon), 0));
  };
  const scores = rivals.length > 1 ? yield* flatMapInSteps(windows, (one) => [scoresOf(one)]) : windows.map(() => [0]);
  const decided = scores.map((own) => {
    const [best, second = Number.NEGATIVE_INFINITY] = own.toSorted((a, b) => b - a);
    return best - second >= LEAD.decisive ? own.indexOf(best) : undefined;
  });
  // A heading belongs with what follows it.
  let neighbour = decided.findLast((index) => index !== undefined) ?? 0;
  const choices: Choice[] = [];
  for (let at = windows.length - 1; at >= 0; at--) {
    neighbour = decided[at] ?? neighbour;
    const mark = marks[at];
    const marked = mark && listed[locales.indexOf(matchLocale(mark.locale, locales) as string)];
    const totals = scores[at].map(
      (score, index) => score + LEAD.marked * +(rivals[index] === marked) + LEAD.neighbouring * +(index === neighbour),
    );
    const best = rivals[totals.indexOf(Math.max(...totals))];
    // A document may quote other languages, or come from a template, so its own mark does not bind.
    choices[at] =
      mark && mark.extent !== "document" ? (marked ?? mark.locale) : listed.includes(best) ? best : best.locale;
  }
  return choices;
}

function evidenceOf(word: string, lexicon: Lexicon): number {
  const entry = lexicon.findListed(word);
  return entry ? Math.max(EVIDENCE.rarest, entry.logFrequency) : EVIDENCE.unlisted;
}
