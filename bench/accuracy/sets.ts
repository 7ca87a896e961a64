// Correction F on the parallel sets, and false alarms on the clean ones.

import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { ERROR_TYPES } from "../../research/evaluation/alignment.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { ERROR_CLASSES, type Evaluation, tokensOf } from "../../research/evaluation/metrics.ts";
import { addNoise, artificialNoise } from "../../research/evaluation/noise.ts";
import { seededRandom } from "../../research/evaluation/random.ts";
import { CLEAN_SETS, printTable, reportedSet, SET_NAMES, type System, score } from "./systems.ts";

const ROBUSTNESS_RATES = [0.1, 0.2, 0.5];
const ROBUSTNESS_LINES = 100;

/** Returns each system's result on each set. */
export async function reportSets(
  data: DataFolder,
  systems: readonly System[],
  names = SET_NAMES,
): Promise<Evaluation[][]> {
  const results: Evaluation[][] = [];
  for (const system of systems) {
    const own: Evaluation[] = [];
    for (const name of names) own.push(await score(system, reportedSet(data, name)));
    results.push(own);
  }
  for (const metric of ["correction", "detection"] as const) {
    printTable(
      `F of ${metric}`,
      ["", ...names],
      systems.map(({ name }, index) => [name, ...results[index].map((result) => result[metric].f)]),
    );
  }
  return results;
}

export function reportErrorTypes(systems: readonly System[], results: readonly Evaluation[][]): void {
  const rows = SET_NAMES.flatMap((set, at) =>
    systems.map(({ name }, index) => {
      const { byType, byClass, sequenceAccuracy } = results[index][at];
      const cells = Object.values({ ...byType, ...byClass }).map((one) =>
        one.truePositives + one.falseNegatives < 10 ? "–" : one.f,
      );
      return [`${set}, ${name}`, ...cells, sequenceAccuracy];
    }),
  );
  printTable("Correction F by error type and class", ["", ...ERROR_TYPES, ...ERROR_CLASSES, "lines right"], rows);
}

/** Returns each system's alarms per 1,000 words over all the clean sets. */
export async function reportAlarms(data: DataFolder, systems: readonly System[], list: boolean): Promise<number[]> {
  const rows: string[][] = [];
  const overall: number[] = [];
  for (const system of systems) {
    const counts: { alarms: number; words: number }[] = [];
    for (const set of CLEAN_SETS) {
      const count = { alarms: 0, words: 0 };
      for (const { name, text } of data.files(set)) {
        const findings = await system.check(text, readMarkdown, true);
        count.alarms += findings.length;
        count.words += tokensOf(text).length;
        for (const { start, end, suggestions, confidence, sure } of list ? findings : []) {
          const context =
            `${text.slice(start - 30, start)}[${text.slice(start, end)}]${text.slice(end, end + 20)}`.replace(
              /\s+/g,
              " ",
            );
          console.log(
            `${system.name}, ${set}/${name}: ${context} → ${suggestions[0]} (${confidence}${sure ? ", sure" : ""})`,
          );
        }
      }
      counts.push(count);
    }
    counts.push(counts.reduce((a, b) => ({ alarms: a.alarms + b.alarms, words: a.words + b.words })));
    const rates = counts.map(({ alarms, words }) => (1000 * alarms) / words);
    rows.push([system.name, ...rates.map((rate, index) => `${rate.toFixed(2)} (${counts[index].alarms})`)]);
    overall.push(rates[rates.length - 1]);
  }
  printTable("Alarms per 1,000 words (and their number)", ["", ...CLEAN_SETS, "all"], rows);
  return overall;
}

/** §7.6: the same lines with more or less artificial noise. */
export async function reportRobustness(data: DataFolder, systems: readonly System[]): Promise<void> {
  const { correct } = data.half("wiki-artificial", "report", ROBUSTNESS_LINES);
  const rows: (string | number)[][] = systems.map(({ name }) => [name]);
  for (const rate of ROBUSTNESS_RATES) {
    const random = seededRandom(1);
    const corrupt = correct.map((line) => addNoise(line, artificialNoise, rate, random));
    for (const [index, system] of systems.entries()) {
      const { correction, sequenceAccuracy } = await score(system, {
        name: "",
        corrupt,
        correct,
        isMarkdown: false,
        ignoreCase: false,
      });
      rows[index].push(
        [correction.precision, correction.recall, correction.f, sequenceAccuracy]
          .map((value) => value.toFixed(1))
          .join(" / "),
      );
    }
  }
  printTable(
    "Precision / recall / F / lines right, by noise",
    ["", ...ROBUSTNESS_RATES.map((rate) => `p = ${rate}`)],
    rows,
  );
}
