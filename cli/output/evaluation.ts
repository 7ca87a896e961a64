import type { Evaluation, Scores } from "../../research/evaluation/metrics.ts";

export function evaluationAsText({ correction, detection, sequenceAccuracy, byType, byClass }: Evaluation): string {
  const row = (name: string, cells: readonly string[]): string =>
    `${name.padEnd(18)}${cells.map((cell) => cell.padStart(10)).join("")}\n`;
  const scores = (name: string, { precision, recall, f, truePositives, falseNegatives }: Scores): string =>
    row(name, [...[precision, recall, f].map((rate) => rate.toFixed(1)), String(truePositives + falseNegatives)]);
  return [
    row("", ["precision", "recall", "F", "errors"]),
    scores("detection", detection),
    scores("correction", correction),
    ...Object.entries({ ...byType, ...byClass }).map(([name, own]) => scores(`  ${name}`, own)),
    row("sequence accuracy", [sequenceAccuracy.toFixed(1)]),
  ].join("");
}
