// The documents that the decision step is fitted on: of several kinds and sizes at each level of noise.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Confusions } from "../../core/channel/learned-channel.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import { embeddedChannel, embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { DataFolder } from "../evaluation/data-folder.ts";
import { manualPages, unpackDebianPackage } from "../evaluation/debian.ts";
import { tokensOf } from "../evaluation/metrics.ts";
import { addNoise, artificialNoise, type Corruptor } from "../evaluation/noise.ts";
import { pickWeighted, seededRandom } from "../evaluation/random.ts";
import { withHabits } from "../evaluation/typos.ts";
import {
  articleNoise,
  countedNoise,
  doubledWordNoise,
  errorKindOf,
  extraWordNoise,
  formNoise,
  missingWordNoise,
  realWordNoise,
  swappedWordsNoise,
} from "../evaluation/word-errors.ts";
import { inGroups } from "./adapt-decision.ts";
import { distinctPairs } from "./channel.ts";
import { rareWordNoise, renamed } from "./coinages.ts";
import type { WeightedLines } from "./examples.ts";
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
  };

  function noised(
    supply: keyof typeof supplies,
    name: string,
    words: number,
    corruptor: () => Corruptor,
    edit = (line: string): string => line,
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
        corrupt: correct.map((line) => addNoise(line, corrupt, 1, random)),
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
    [missingWordNoise, 7],
    [extraWordNoise(), 2],
    [swappedWordsNoise, 1.2],
    [doubledWordNoise, 1.2],
    [articleNoise, 10],
  ];
  const slips = (): Corruptor => withHabits((run, random) => pickWeighted(slipKinds, random)(run, random), 0.12);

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
  ];
  // These errors are far denser here than in real text, so each counts for less.
  const withRealWords = [
    ...noised("manuals", "real words", 50_000, realWords),
    ...noised("wikipedia", "real words", 15_000, realWords),
    ...noised("technical", "real words", 45_000, realWords),
    ...noised("science", "real words", 25_000, realWords),
    ...noised("fiction", "real words", 25_000, realWords),
  ].map((document) => ({ ...document, weight: 0.5 }));
  const withSlips = [
    ...real("git-slips", Number.POSITIVE_INFINITY, 3),
    ...noised("manuals", "slips", 55_000, slips),
    ...noised("wikipedia", "slips", 12_000, slips),
    ...noised("technical", "slips", 45_000, slips),
    ...noised("science", "slips", 25_000, slips),
    ...noised("fiction", "slips", 25_000, slips),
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
