import {
  againstStaying,
  type DecisionModel,
  type Features,
  logOdds,
  type OddsModel,
  type Tree,
} from "../../core/decision/decision-model.ts";
import { createTreeGrower, type Slopes, type TreeOptions, type Trends } from "./fit-trees.ts";

/** A detection whose outcome is known. */
export interface Example {
  /** As `featuresOf` gives them. */
  readonly features: readonly Features[];
  readonly alternatives: number;
  /** The index of the right alternative, or that the text is right as typed, or wrong in some other way. */
  readonly outcome: number | "typed" | "other";
  readonly weight: number;
  /** What is added to its log-odds for the rate of errors in its document, so that the trees need not learn that. */
  readonly shift?: number;
}

export interface FitOptions extends TreeOptions {
  readonly rounds: number;
  readonly trends: Trends;
  /** Another language model's decision step to start from. It needs far fewer examples than a fresh fit. */
  readonly start?: DecisionModel;
}

/** The rows of one of the two odds models, with what has been fitted so far. */
interface Part extends Slopes {
  readonly rows: readonly Features[];
  readonly startingOdds: Float64Array;
  readonly odds: Float64Array;
}

const LINEAR_STEPS = 300;
const EVEN_ODDS: OddsModel = { bias: 0, weights: {}, trees: [] };

/** Maximizes the likelihood of the outcomes, which also calibrates the probabilities. */
export function fitDecision(
  examples: readonly Example[],
  options: FitOptions,
): Pick<DecisionModel, "alternative" | "other"> {
  const starts = [options.start?.alternative ?? EVEN_ODDS, options.start?.other ?? EVEN_ODDS];
  const parts = [
    toPart(
      examples.flatMap(({ features, alternatives }) => features.slice(0, alternatives)),
      starts[0],
    ),
    toPart(
      examples.map(({ features }) => features[0]),
      starts[1],
    ),
  ];
  const differentiate = (): void => setSlopes(examples, parts[0], parts[1]);

  const lines = parts.map((part, index) => createLinearFit(part, starts[index], options.trends));
  for (let step = 1; step <= LINEAR_STEPS; step++) {
    differentiate();
    for (const line of lines) line.step(0.2 * (1 - step / LINEAR_STEPS));
  }

  const trees: Tree[][] = starts.map((start) => [...start.trees]);
  const growers = parts.map(({ rows }, index) => createTreeGrower(rows, index === 0 ? options.trends : {}, options));
  for (let round = 0; round < options.rounds; round++) {
    differentiate();
    parts.forEach((part, index) => {
      // The rarer outcome has less to learn from.
      if (index === 1 && round % 3 !== 0) return;
      const tree = growers[index](part);
      trees[index].push(tree);
      part.rows.forEach((row, at) => {
        part.odds[at] += leafOf(tree, row);
      });
    });
  }
  const [alternative, other] = lines.map((line, index): OddsModel => ({ ...line.result(), trees: trees[index] }));
  return { alternative, other };
}

function leafOf(tree: Tree, features: Features): number {
  let node = tree;
  while (typeof node !== "number") node = (features[node[0]] ?? 0) < node[1] ? node[2] : node[3];
  return node;
}

function toPart(rows: readonly Features[], start: OddsModel): Part {
  const zeros = (): Float64Array => new Float64Array(rows.length);
  const startingOdds = Float64Array.from(rows, (row) => logOdds(start, row));
  return { rows, startingOdds, odds: startingOdds.slice(), gradients: zeros(), curvatures: zeros() };
}

function setSlopes(examples: readonly Example[], alternative: Part, other: Part): void {
  let first = 0;
  examples.forEach(({ alternatives, outcome, weight, shift = 0 }, index) => {
    const odds = [other.odds[index], ...alternative.odds.subarray(first, first + alternatives)];
    const probabilities = againstStaying(odds.map((one) => one + shift));
    probabilities.forEach((probability, at) => {
      const [part, row, isRight] =
        at === 0 ? [other, index, outcome === "other"] : [alternative, first + at - 1, outcome === at - 1];
      part.gradients[row] = weight * (probability - Number(isRight));
      part.curvatures[row] = weight * probability * (1 - probability);
    });
    first += alternatives;
  });
}

/** Adam on standardized features. The last column is the bias. */
function createLinearFit(
  part: Part,
  start: OddsModel,
  trends: Trends,
): { step(rate: number): void; result(): Pick<OddsModel, "bias" | "weights"> } {
  const [count, names] = [part.rows.length, Object.keys(part.rows[0])];
  const columns = [
    ...names.map((feature) => standardize(Float64Array.from(part.rows, (row) => row[feature]))),
    { mean: 0, spread: 1, values: new Float64Array(count).fill(1) },
  ];
  const [weights, momenta, energies] = [0, 1, 2].map(() => new Float64Array(columns.length));
  return {
    step(rate) {
      part.odds.set(part.startingOdds);
      columns.forEach(({ values, spread }, index) => {
        let gradient = index < names.length ? 2 * weights[index] : 0;
        for (let row = 0; row < count; row++) gradient += part.gradients[row] * values[row];
        momenta[index] = 0.9 * momenta[index] + 0.1 * gradient;
        energies[index] = 0.95 * energies[index] + 0.05 * gradient * gradient;
        weights[index] -= (rate * momenta[index]) / (Math.sqrt(energies[index]) + 1e-9);
        const before = (start.weights[names[index]] ?? 0) * spread;
        if (trends[names[index]] * (before + weights[index]) < 0) weights[index] = -before;
        for (let row = 0; row < count; row++) part.odds[row] += weights[index] * values[row];
      });
    },
    result() {
      const scaled = names.map((_, index) => Number((weights[index] / columns[index].spread).toFixed(4)));
      const bias = scaled.reduce((sum, weight, index) => sum - weight * columns[index].mean, weights[names.length]);
      const summed = names.map((name, index) => [
        name,
        Number(((start.weights[name] ?? 0) + scaled[index]).toFixed(4)),
      ]);
      return { bias: Number((start.bias + bias).toFixed(4)), weights: Object.fromEntries(summed) };
    },
  };
}

function standardize(raw: Float64Array): { mean: number; spread: number; values: Float64Array } {
  const mean = raw.reduce((sum, value) => sum + value, 0) / raw.length;
  const spread = Math.sqrt(raw.reduce((sum, value) => sum + (value - mean) ** 2, 0) / raw.length) || 1;
  return { mean, spread, values: raw.map((value) => (value - mean) / spread) };
}
