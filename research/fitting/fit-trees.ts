import type { Features, Tree } from "../../core/decision/decision-model.ts";

/** 1 or -1 for each feature that may move the odds in only that direction. */
export type Trends = Readonly<Record<string, number>>;

export interface TreeOptions {
  readonly depth: number;
  readonly learningRate: number;
  /** Added to the sum of curvatures in each leaf, which shrinks those with little evidence. */
  readonly regularization: number;
  /** The share of the features that each split may choose from. */
  readonly featureShare: number;
  readonly random: () => number;
}

/** The first and second derivative of the loss for each row. */
export interface Slopes {
  readonly gradients: Float64Array;
  readonly curvatures: Float64Array;
}

interface Column {
  readonly feature: string;
  readonly trend: number;
  readonly thresholds: number[];
  /** For each row, how many thresholds it reaches. */
  readonly bins: Uint8Array;
}

interface Split {
  readonly column: Column;
  readonly bin: number;
  readonly gain: number;
  readonly middle: number;
}

const BINS = 48;
const LEAST_CURVATURE = 1;

/** Returns a function that grows one regression tree by a Newton step. */
export function createTreeGrower(
  rows: readonly Features[],
  trends: Trends,
  options: TreeOptions,
): (slopes: Slopes) => Tree {
  const columns = Object.keys(rows[0])
    .map((feature) => toColumn(feature, rows, trends[feature] ?? 0))
    .filter(({ thresholds }) => thresholds.length > 0);

  function grow(members: readonly number[], slopes: Slopes, depth: number, low: number, high: number): Tree {
    const value = (gradient: number, curvature: number): number =>
      Math.max(low, Math.min(high, -gradient / (curvature + options.regularization)));
    const improvement = (gradient: number, curvature: number): number => {
      const step = value(gradient, curvature);
      return -gradient * step - ((curvature + options.regularization) * step * step) / 2;
    };
    let [gradient, curvature] = [0, 0];
    for (let index = 0; index < members.length; index++) {
      gradient += slopes.gradients[members[index]];
      curvature += slopes.curvatures[members[index]];
    }

    let best: Split | undefined;
    for (const column of depth < options.depth ? columns : []) {
      if (options.random() > options.featureShare) continue;
      const { gradients, curvatures } = histogram(column, members, slopes);
      for (let bin = 0, leftGradient = 0, leftCurvature = 0; bin < column.thresholds.length; bin++) {
        leftGradient += gradients[bin];
        leftCurvature += curvatures[bin];
        const [rightGradient, rightCurvature] = [gradient - leftGradient, curvature - leftCurvature];
        const [left, right] = [value(leftGradient, leftCurvature), value(rightGradient, rightCurvature)];
        if (Math.min(leftCurvature, rightCurvature) < LEAST_CURVATURE || column.trend * (right - left) < 0) continue;
        const gain =
          improvement(leftGradient, leftCurvature) +
          improvement(rightGradient, rightCurvature) -
          improvement(gradient, curvature);
        if (gain > (best?.gain ?? 0)) best = { column, bin, gain, middle: (left + right) / 2 };
      }
    }
    if (!best) return Number((options.learningRate * value(gradient, curvature)).toFixed(3));

    const { column, bin, middle } = best;
    const subtree = (above: boolean): Tree => {
      const side = column.trend * (above ? 1 : -1);
      const own = members.filter((row) => column.bins[row] > bin === above);
      return grow(own, slopes, depth + 1, side > 0 ? middle : low, side < 0 ? middle : high);
    };
    return [column.feature, column.thresholds[bin], subtree(false), subtree(true)];
  }

  // Rows that are already predicted all but perfectly cannot change a split.
  const everyRow = [...rows.keys()];
  return (slopes) =>
    grow(
      everyRow.filter((row) => Math.abs(slopes.gradients[row]) > 1e-5),
      slopes,
      0,
      -Infinity,
      Infinity,
    );
}

function toColumn(feature: string, rows: readonly Features[], trend: number): Column {
  const sorted = Float64Array.from(rows, (row) => row[feature]).sort();
  const rounded = (value: number): number => Math.floor(value * 100) / 100;
  const distinct = [...new Set(sorted.map(rounded))];
  const values = distinct.length <= BINS ? distinct : sorted.map(rounded);
  const quantiles = Array.from(
    { length: BINS },
    (_, index) => values[Math.floor(((index + 1) * (values.length - 1)) / BINS)],
  );
  const thresholds = [...new Set(quantiles)].filter((threshold) => threshold > sorted[0]);
  const bins = Uint8Array.from(rows, (row) => thresholds.findLastIndex((threshold) => row[feature] >= threshold) + 1);
  return { feature, trend, thresholds, bins };
}

function histogram({ bins }: Column, members: readonly number[], slopes: Slopes): Slopes {
  const sums = { gradients: new Float64Array(BINS + 1), curvatures: new Float64Array(BINS + 1) };
  for (let index = 0; index < members.length; index++) {
    const row = members[index];
    sums.gradients[bins[row]] += slopes.gradients[row];
    sums.curvatures[bins[row]] += slopes.curvatures[row];
  }
  return sums;
}
