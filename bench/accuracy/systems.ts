import { checkDocument, openDocument } from "../../api/engine/check-document.ts";
import { languagesFor } from "../../api/engine/languages.ts";
import { decisionFor, type ModelChoice } from "../../api/engine/model-choice.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { type Finding, PROOFREADING_KINDS } from "../../core/finding.ts";
import { NO_PREFERENCES } from "../../core/preferences.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { readPlainText } from "../../core/prose/formats/plain-text.ts";
import type { Reader } from "../../core/prose/prose.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { lineDocument, predictedLines } from "../../research/evaluation/line-document.ts";
import type { Evaluation } from "../../research/evaluation/metrics.ts";
import type { ParallelLines } from "../../research/evaluation/pairs.ts";
import { cachedCorrector } from "../../research/evaluation/search-cache.ts";

/** A spell checker under test. Only nlmspell can use `read`; the others get `isMarkdown`. */
export interface System {
  readonly name: string;
  check(source: string, read: Reader, isMarkdown: boolean): Promise<Finding[]>;
}

export interface ReportedSet extends ParallelLines {
  readonly name: string;
  readonly isMarkdown: boolean;
  readonly ignoreCase: boolean;
}

/** How many lines of each set's second half are scored. The large sets are cut, to keep a run to minutes. */
const REPORTED_LINES = {
  "git-typos": Number.POSITIVE_INFINITY,
  jfleg: Number.POSITIVE_INFINITY,
  "wiki-artificial": 400,
  "wiki-realistic": 400,
  bea4660: 1000,
  bea322: Number.POSITIVE_INFINITY,
  holbrook: Number.POSITIVE_INFINITY,
};
export const SET_NAMES = Object.keys(REPORTED_LINES) as (keyof typeof REPORTED_LINES)[];
export const SPELLING_ALONE = { ...NO_PREFERENCES, skipKinds: PROOFREADING_KINDS };
export const CLEAN_SETS = ["clean-markdown", "clean-general", "clean-british"];

export function reportedSet(data: DataFolder, name: keyof typeof REPORTED_LINES): ReportedSet {
  return {
    name,
    isMarkdown: name === "git-typos",
    ignoreCase: name.startsWith("bea"),
    ...data.half(name, "report", REPORTED_LINES[name]),
  };
}

/** The gold of the spelling sets mends spelling alone, so the other kinds are measured apart. */
export async function nlmspellSystem(
  name: string,
  choice: ModelChoice,
  decision: DecisionModel = decisionFor(choice),
): Promise<System> {
  const checker = { model: choice.model, corrector: await cachedCorrector(choice), decision };
  return { name, check: (source, read) => checkDocument(checker, openDocument(source, read, SPELLING_ALONE)) };
}

/** With the default settings. */
export async function proofreadingSystem(name: string, choice: ModelChoice): Promise<System> {
  const checker = { corrector: await cachedCorrector(choice), decision: decisionFor(choice) };
  return { name, check: (source, read) => checkDocument(checker, openDocument(source, read)) };
}

export async function nlmspellSystemIn(locale: string, name: string, choice: ModelChoice): Promise<System> {
  const preferences = { ...NO_PREFERENCES, locales: [locale] };
  const [corrector, languages] = [await cachedCorrector(choice), await languagesFor(preferences)];
  // This throws if the dictionary is missing, where a check would pass over the text.
  languages.open(locale);
  const checker = { corrector, decision: decisionFor(choice, locale) };
  return { name, check: (source, read) => checkDocument(checker, openDocument(source, read, preferences, languages)) };
}

/** As `nlmspell eval` does. */
export async function score(system: System, set: ReportedSet): Promise<Evaluation> {
  const document = lineDocument(set.corrupt, set.isMarkdown ? readMarkdown : readPlainText);
  const predicted = predictedLines(document, await system.check(document.source, document.read, set.isMarkdown));
  return evaluateLines({ ...set, predicted }, set.ignoreCase);
}

export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell)).join(" | ")} |`;
  console.log([`\n${title}\n`, line(header), `|---|${"--:|".repeat(header.length - 1)}`, ...rows.map(line)].join("\n"));
}
