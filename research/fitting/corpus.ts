// The documents that the decision step is fitted on: of several kinds and sizes at each level of noise.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Confusions } from "../../core/channel/learned-channel.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import { applyReplacements } from "../../core/span.ts";
import { embeddedChannel, embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { DataFolder } from "../evaluation/data-folder.ts";
import { manualPages, unpackDebianPackage } from "../evaluation/debian.ts";
import { tokensOf } from "../evaluation/metrics.ts";
import { addNoise, artificialNoise, type Corruptor } from "../evaluation/noise.ts";
import { createProofreadingErrors, withoutClashes } from "../evaluation/proofreading-errors.ts";
import { pickWeighted, seededRandom } from "../evaluation/random.ts";
import { keyingNoise, withHabits } from "../evaluation/typos.ts";
import {
  articleNoise,
  countedNoise,
  doubledWordNoise,
  droppedArticleNoise,
  errorKindOf,
  extraWordNoise,
  formNoise,
  missingWordNoise,
  needlessWordNoise,
  realWordNoise,
  swappedWordsNoise,
} from "../evaluation/word-errors.ts";
import { inGroups } from "./adapt-decision.ts";
import { distinctPairs } from "./channel.ts";
import { rareWordNoise, renamed } from "./coinages.ts";
import type { WeightedLines } from "./examples.ts";
import { abbreviated, asFragment, createCitations } from "./odd-text.ts";
import { CONFUSED_WRITER, type ErrorMix, FLUENT_WRITER, LEARNER, typistNoise, withTics } from "./typist.ts";

export interface FittingDocument extends WeightedLines {
  readonly source: string;
  /** Whether it is only for the search with the screen, which finds errors that the full search does not look for. */
  readonly needsScreen?: boolean;
}

/** None of them is in the n-gram model's text. */
const MANUALS = [
  ["python-django-doc", "**/*.html"],
  ["git-doc", "**/*.html"],
  ["sphinx-doc", "**/*.html"],
  ["debian-handbook", "**/en-US/*.html"],
];
const EVERYDAY_FORTUNES = [
  "people",
  "wisdom",
  "work",
  "education",
  "food",
  "love",
  "medicine",
  "pets",
  "kids",
  "sports",
];
const SUBJECT = /(?<![\w-])(?:Django|Git|Sphinx|Debian)(?![\w-])/g;
const EVERYDAY = -6.5;
const COINED_PAGES = 110;
/** The priors in `SLIPS` hold for this rate of slips. */
const CARELESSNESS = 0.7;

export function fittingDocuments(data: DataFolder, confusions: Confusions): FittingDocument[] {
  const pairs = distinctPairs(data);
  const manuals = MANUALS.flatMap(([name, pattern]) => manualPages(name, pattern)).map((page) => page.slice(0, 50));
  const naming = seededRandom(3);
  const isAboutSubject = (page: readonly string[]): boolean => (page.join(" ").match(SUBJECT)?.length ?? 0) >= 3;
  const pages = shuffled(manuals);
  // They are read as Markdown, in which a paragraph that opens with a sign could be something else.
  const passages = (...names: string[]): string[][] =>
    shuffled(names.flatMap((name) => data.passages(name, "fit"))).map((lines) =>
      lines.filter((line) => /^["“]?\p{L}{2}[^<]*$/u.test(line)),
    );
  const supplies = {
    manuals: pages,
    // The other supply is used up from the other end.
    coined: pages
      .filter(isAboutSubject)
      .slice(0, COINED_PAGES)
      .map((page) =>
        renamed(
          page.filter((line, index) => index % 3 === 0 || line.search(SUBJECT) >= 0),
          SUBJECT,
          embeddedLexicon(),
          naming,
        ),
      ),
    wikipedia: inGroups(data.cleanWikipedia("fit"), seededRandom(1)),
    everyday: inGroups(shuffled(everydaySayings()), seededRandom(2)),
    technical: passages("design-documents", "government-blogs"),
    science: passages("oanc"),
    fiction: passages("fiction"),
    general: passages("business", "government"),
    books: passages("books"),
    papers: passages("science"),
  };

  function noised(
    supply: keyof typeof supplies,
    name: string,
    words: number,
    corruptor: () => Corruptor,
    edit = (line: string): string => line,
    spoil = (line: string): string => line,
  ): FittingDocument[] {
    const source = `${supply}, ${name}`;
    const random = seededRandom(hashText(source));
    const documents: FittingDocument[] = [];
    for (let left = words; left > 0 && supplies[supply].length > 0; ) {
      const correct = (supplies[supply].pop() as string[]).map(edit);
      const corrupt = corruptor();
      documents.push({
        source,
        weight: 1,
        correct,
        corrupt: correct.map((line) => addNoise(spoil(line), corrupt, 1, random)),
      });
      left -= tokensOf(correct.join(" ")).length;
    }
    return documents;
  }
  const writer = (mix: ErrorMix, rate: number): (() => Corruptor) => {
    const corrupt = typistNoise(mix, pairs, confusions);
    return () => withHabits(corrupt, rate);
  };
  const isEveryday = (word: string): boolean =>
    word.length > 2 && (embeddedLexicon().find(word)?.logFrequency ?? EVERYDAY) > EVERYDAY;
  const sparse = writer(FLUENT_WRITER, 0.02);
  const tics = (): Corruptor => withTics(sparse(), isEveryday);
  function real(set: string, lines: number, weight: number): FittingDocument[] {
    const { corrupt, correct } = data.half(set, "fit", lines);
    return inGroups([...corrupt.keys()], seededRandom(hashText(set))).map((group) => ({
      source: set,
      weight,
      corrupt: group.map((index) => corrupt[index]),
      correct: group.map((index) => correct[index]),
    }));
  }

  const anyRealWord = realWordNoise(embeddedLexicon(), embeddedChannel());
  const seenRealWord = countedNoise(
    data.minedFixes().filter((pair) => errorKindOf(pair, embeddedLexicon()) === "real word"),
    embeddedLexicon(),
  );
  const realWords = (): Corruptor =>
    withHabits((run, random) => (random() < 0.4 ? anyRealWord : seenRealWord)(run, random), 0.14);
  const rareWords = (): Corruptor => {
    const [rare, any] = [rareWordNoise(embeddedLexicon()), sparse()];
    return (run, random) => rare(run, random) ?? any(run, random);
  };
  const slipKinds: [Corruptor, number][] = [
    [formNoise(embeddedLexicon()), 8],
    [missingWordNoise, 4],
    [droppedArticleNoise, 5],
    [extraWordNoise(), 1],
    [needlessWordNoise(), 2],
    [swappedWordsNoise, 0.6],
    [doubledWordNoise, 0.5],
    [articleNoise, 5],
    [keyingNoise, 1],
  ];
  const slips = (): Corruptor => withHabits((run, random) => pickWeighted(slipKinds, random)(run, random), 0.08);
  const [drawErrors, slipping] = [createProofreadingErrors(embeddedLexicon()), seededRandom(4)];
  const proofread = (text: string): string => {
    const locked = Array.from(text.matchAll(/`[^`]*`/g), ({ 0: code, index }) => ({
      start: index,
      end: index + code.length,
    }));
    return applyReplacements(text, withoutClashes(drawErrors({ text, locked }, () => CARELESSNESS, slipping)));
  };
  const cited = createCitations(embeddedLexicon(), naming);

  const forEverySearch = [
    ...real("git-typos", Number.POSITIVE_INFINITY, 2),
    ...real("wiki-artificial", 350, 1),
    ...real("wiki-realistic", 450, 1),
    ...noised("manuals", "sparse", 80_000, writer(FLUENT_WRITER, 0.05)),
    ...noised("coined", "sparse", 40_000, writer(FLUENT_WRITER, 0.04)),
    ...noised("coined", "rare words", 20_000, rareWords),
    ...noised("science", "rare words", 40_000, rareWords),
    ...noised("fiction", "sparse", 30_000, writer(FLUENT_WRITER, 0.05)),
    ...noised("wikipedia", "sparse", 35_000, writer(FLUENT_WRITER, 0.05)),
    ...noised("everyday", "sparse", 25_000, writer(FLUENT_WRITER, 0.07)),
    ...noised("everyday", "learner", 16_000, writer(LEARNER, 0.35)),
    ...noised("wikipedia", "learner", 10_000, writer(LEARNER, 0.45)),
    ...noised("everyday", "lower case", 10_000, writer(LEARNER, 0.25), (line) => line.toLowerCase()),
    ...noised("manuals", "artificial", 4_000, () => withHabits(artificialNoise, 0.09)),
    ...noised("wikipedia", "confusions", 8_000, writer(CONFUSED_WRITER, 0.07)),
    ...noised("manuals", "confusions", 14_000, writer(CONFUSED_WRITER, 0.07)),
    ...noised("manuals", "tics", 14_000, tics),
    ...noised("wikipedia", "tics", 5_000, tics),
    ...noised("general", "names", 25_000, rareWords),
    ...noised("papers", "references", 12_000, sparse, cited),
    ...noised("manuals", "abbreviations", 16_000, writer(FLUENT_WRITER, 0.04), (line) =>
      abbreviated(line, embeddedLexicon(), naming),
    ),
    ...noised("technical", "fragments", 3_000, writer(FLUENT_WRITER, 0.05), (line) => asFragment(line, naming)),
    ...noised("wikipedia", "fragments", 2_000, writer(FLUENT_WRITER, 0.05), (line) => asFragment(line, naming)),
  ];
  const withRealWords = [
    ...noised("manuals", "real words", 45_000, realWords),
    ...noised("technical", "real words", 35_000, realWords),
    ...noised("science", "real words", 20_000, realWords),
    ...noised("fiction", "real words", 25_000, realWords),
    ...noised("general", "real words", 20_000, realWords),
  ];
  const slipWords = {
    manuals: 90_000,
    technical: 50_000,
    general: 150_000,
    papers: 60_000,
    books: 50_000,
  };
  const withSlips = [
    ...real("git-slips", Number.POSITIVE_INFINITY, 2),
    ...Object.entries(slipWords).flatMap(([supply, words]) =>
      noised(supply as keyof typeof supplies, "slips", words, slips, undefined, proofread),
    ),
  ].map((document) => ({ ...document, hasSlips: true }));
  // Only in long documents does a typo recur as often as a term does.
  const withManyTics = (["fiction", "science"] as const).flatMap((supply) => noised(supply, "tics", 16_000, tics));
  return [
    ...forEverySearch,
    ...[...withRealWords, ...withSlips, ...withManyTics].map((document) => ({ ...document, needsScreen: true })),
  ];
}

/** Sayings and jokes have the first and second person that manuals and encyclopedias lack. */
function everydaySayings(): string[] {
  const folder = join(unpackDebianPackage("fortunes"), "usr/share/games/fortunes");
  return EVERYDAY_FORTUNES.flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n%\n"))
    .map((saying) => tokensOf(saying.replace(/\n\s+-- [\s\S]*/, "")).join(" "))
    .filter((saying) => saying.length > 40 && saying.length < 600 && !/[^ -~]|[*_`<[]|in' /.test(saying));
}

function shuffled<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: hashText(String(item)) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
