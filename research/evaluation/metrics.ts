// The metrics of §7.3, on tokens between spaces.
import { ERROR_TYPES, type ErrorType, type Group, groupTokens, matchTokens } from "./alignment.ts";

export const ERROR_CLASSES = ["non-word", "real-word"] as const;
export type ErrorClass = (typeof ERROR_CLASSES)[number];

export interface Sequence {
  readonly corrupt: string;
  readonly correct: string;
  readonly predicted: string;
}

interface Counts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

/** Rates are in percent. */
export interface Scores extends Counts {
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

export interface Evaluation {
  readonly correction: Scores;
  readonly detection: Scores;
  readonly sequenceAccuracy: number;
  /** Of the correction metric. */
  readonly byType: Record<ErrorType, Scores>;
  readonly byClass: Record<ErrorClass, Scores>;
}

export function evaluate(sequences: readonly Sequence[], isWord: (word: string) => boolean): Evaluation {
  const rows = ["correction", "detection", ...ERROR_TYPES, ...ERROR_CLASSES] as const;
  const counts = Object.fromEntries(
    rows.map((row) => [row, { truePositives: 0, falsePositives: 0, falseNegatives: 0 }]),
  ) as Record<(typeof rows)[number], Counts>;
  let perfect = 0;

  for (const sequence of sequences) {
    const [corrupt, correct, predicted] = [sequence.corrupt, sequence.correct, sequence.predicted].map(tokensOf);
    const errors = groupTokens(corrupt, correct).filter(({ error }) => error);
    const changes = groupTokens(corrupt, predicted).filter(({ error }) => error);
    const matches = matchTokens(correct, predicted);
    const restored = new Set(matches.map(([index]) => index));
    const wellPredicted = new Set(matches.map(([, index]) => index));
    const record = (group: Group, outcome: keyof Counts, tokens: number): void => {
      const isRealWord = group.source.every((index) => isWord(corrupt[index].replace(/^\P{L}+|\P{L}+$/gu, "")));
      for (const row of ["correction", group.error as ErrorType, isRealWord ? "real-word" : "non-word"] as const) {
        counts[row][outcome] += tokens;
      }
    };

    for (const error of errors) {
      for (const index of error.target) record(error, restored.has(index) ? "truePositives" : "falseNegatives", 1);
    }
    for (const change of changes) {
      const isRight = change.target.length > 0 && change.target.every((index) => wellPredicted.has(index));
      if (!isRight) record(change, "falsePositives", change.source.length);
    }
    const misspelled = new Set(errors.flatMap(({ source }) => source));
    const changed = new Set(changes.flatMap(({ source }) => source));
    for (const index of misspelled) counts.detection[changed.has(index) ? "truePositives" : "falseNegatives"]++;
    for (const index of changed) if (!misspelled.has(index)) counts.detection.falsePositives++;
    if (correct.join(" ") === predicted.join(" ")) perfect++;
  }

  const scoresOfEach = <Row extends keyof typeof counts>(names: readonly Row[]): Record<Row, Scores> =>
    Object.fromEntries(names.map((name) => [name, scoresOf(counts[name])])) as Record<Row, Scores>;
  return {
    ...scoresOfEach(["correction", "detection"]),
    sequenceAccuracy: percent(perfect, sequences.length),
    byType: scoresOfEach(ERROR_TYPES),
    byClass: scoresOfEach(ERROR_CLASSES),
  };
}

export function tokensOf(line: string): string[] {
  return line.match(/\S+/g) ?? [];
}

function scoresOf(counts: Counts): Scores {
  const { truePositives, falsePositives, falseNegatives } = counts;
  return {
    precision: percent(truePositives, truePositives + falsePositives),
    recall: percent(truePositives, truePositives + falseNegatives),
    f: percent(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives),
    ...counts,
  };
}

/** To two decimals, and 0 of nothing. */
export function percent(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((10_000 * part) / whole) / 100;
}
