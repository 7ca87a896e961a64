// German, French and Spanish, and two languages that nothing was fitted for.

import type { Finding } from "../../core/finding.ts";
import { readAsciiDoc } from "../../core/prose/formats/asciidoc.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { lineDocument, predictedLines } from "../../research/evaluation/line-document.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import type { ParallelLines } from "../../research/evaluation/pairs.ts";
import { noisyManuals } from "../../research/evaluation/translated-manuals.ts";
import { printTable, type System } from "./systems.ts";

type SystemsFor = (locale: string) => Promise<System[]>;

const HANDBOOK = { words: 30_000, rate: 0.06 };

/** On real typos, and on the same book's clean chapters. Nothing was fitted on either, so all lines count. */
export async function reportRealTypos(
  data: DataFolder,
  locales: readonly string[],
  systemsFor: SystemsFor,
): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const locale of locales) {
    const [corrupt, correct] = ["corrupt", "correct"].map((name) => data.lines(`git-typos-${locale}/${name}.txt`));
    const clean = data.files(`clean-${locale}`);
    const words = clean.reduce((sum, { text }) => sum + tokensOf(text).length, 0);
    for (const system of await systemsFor(locale)) {
      const document = lineDocument(corrupt, readAsciiDoc);
      const predicted = predictedLines(document, await system.check(document.source, document.read, false));
      const { precision, recall, f } = evaluateLines({ corrupt, correct, predicted }, false).correction;
      const alarms: Finding[] = [];
      for (const { text } of clean) alarms.push(...(await system.check(text, readAsciiDoc, false)));
      if (alarms.length < 60) show(`${locale}, ${system.name}`, alarms);
      rows.push([
        `${locale}, ${system.name}`,
        precision,
        recall,
        f,
        `${alarms.length}`,
        ((1000 * alarms.length) / words).toFixed(2),
      ]);
    }
  }
  printTable("Real typos in other languages", ["", "precision", "recall", "F", "alarms", "per 1,000"], rows);
}

/** On a manual with noise added, which is large enough to tell whether sure fixes and real words are safe. */
export async function reportHandbook(locales: readonly string[], systemsFor: SystemsFor): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const locale of locales) {
    const documents = await noisyManuals(locale, "report", HANDBOOK.words, [HANDBOOK.rate]);
    const all = (side: keyof ParallelLines): string[] => documents.flatMap((one) => one[side]);
    for (const system of await systemsFor(locale)) {
      const [predicted, right, wrong, alarms]: [string[], Finding[], Finding[], Finding[]] = [[], [], [], []];
      for (const { corrupt, correct } of documents) {
        const [noisy, clean] = [corrupt, correct].map((lines) => lineDocument(lines, readMarkdown));
        const findings = await system.check(noisy.source, noisy.read, true);
        const own = await system.check(clean.source, clean.read, true);
        // What is flagged in the clean text too is counted there, and may be a typo of the translators.
        for (const finding of findings.filter(({ text }) => !own.some((other) => other.text === text)))
          (isRight(finding, noisy.source, correct) ? right : wrong).push(finding);
        predicted.push(...predictedLines(noisy, findings));
        alarms.push(...own);
      }
      const share = (isOfKind: (finding: Finding) => boolean): string =>
        `${right.filter(isOfKind).length} of ${[...right, ...wrong].filter(isOfKind).length}`;
      const { recall } = evaluateLines(
        { corrupt: all("corrupt"), correct: all("correct"), predicted },
        false,
      ).correction;
      show(`${locale}, ${system.name}`, alarms);
      show(
        "Sure and wrong",
        wrong.filter(({ sure }) => sure),
      );
      rows.push([
        `${locale}, ${system.name}`,
        recall,
        percent(right.length, right.length + wrong.length),
        share(({ sure }) => sure),
        share(({ kind }) => kind === "real-word"),
        ((1000 * alarms.length) / tokensOf(all("correct").join(" ")).length).toFixed(2),
      ]);
    }
  }
  printTable(
    "The handbook with noise",
    ["", "mended", "right", "sure fixes right", "real words right", "findings per 1,000 clean words"],
    rows,
  );
}

/** Whether the first suggestion, with the words that touch it, stands in the correct line. */
function isRight({ start, end, suggestions }: Finding, source: string, correct: readonly string[]): boolean {
  const before = source.slice(0, start).split("\n");
  const words = /\S*$/.exec(before.at(-1) as string)?.[0] + suggestions[0] + /^\S*/.exec(source.slice(end))?.[0];
  const typed =
    /\S*$/.exec(before.at(-1) as string)?.[0] + source.slice(start, end) + /^\S*/.exec(source.slice(end))?.[0];
  const usesIn = (line: string, text: string): number => ` ${line} `.split(` ${text} `).length;
  const [line, meant] = [source.split("\n")[before.length - 1], correct[before.length - 1]];
  return usesIn(meant, words) > usesIn(line, words) && usesIn(meant, typed) < usesIn(line, typed);
}

function show(title: string, findings: readonly Finding[]): void {
  const shown = findings.map(
    ({ anchor, suggestions, sure }) =>
      `${anchor.before} [${anchor.word} → ${suggestions[0]}${sure ? ", sure" : ""}] ${anchor.after}`,
  );
  console.log(`${title}: ${shown.join("; ")}\n`);
}
