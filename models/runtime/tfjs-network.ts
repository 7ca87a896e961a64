import { setImmediate as nextTurn } from "node:timers/promises";
import { cached } from "../../core/helpers/memo.ts";
import type { Batch, Encoder, Network } from "../network/network.ts";
import type { EncoderDefinition, RecurrentDefinition, Weights } from "../network/operations.ts";
import { lstmStep } from "./tfjs-lstm.ts";
import type { Tensor, Tfjs } from "./tfjs-native.ts";
import { attention, eagerOperations, type Layout, type Parameters } from "./tfjs-operations.ts";

/** Runs a network on whichever build of TensorFlow.js is passed in. */
export function createTfjsNetwork(tf: Tfjs, definition: RecurrentDefinition, weights: Weights): Network {
  const { stateWidth, positions, vocabularySize } = definition;
  const parameters = keptParameters(tf, weights);
  return {
    stateWidth,
    positions,
    async forward(batch) {
      const [logProbabilities, states] = await compute(tf, () => {
        const states: Tensor[] = [];
        const all = tf.logSoftmax(
          definition.logits(eagerOperations(tf, parameters, treeLayout(tf, batch, stateWidth, states))),
        );
        const picks = batch.pickedRows.map((row, index) => row * vocabularySize + batch.pickedTokens[index]);
        return [tf.gather(tf.reshape(all, [-1]), tf.tensor1d(picks, "int32")), tf.concat(states, 1)];
      });
      return { logProbabilities, states };
    },
  };
}

export function createTfjsEncoder(tf: Tfjs, definition: EncoderDefinition, weights: Weights): Encoder {
  const parameters = keptParameters(tf, weights);
  const attend: Layout["attend"] = (queries, keys, values, shape) =>
    attention(tf, [queries, keys, values], tf.scalar(0), shape);
  return (inputs) => compute(tf, () => definition(eagerOperations(tf, parameters, { ...inputs, attend } as Layout)));
}

async function compute(tf: Tfjs, work: () => Tensor[]): Promise<Float32Array[]> {
  // tfjs computes synchronously, and timers must get their turn between batches.
  await nextTurn();
  const outputs = tf.tidy(work);
  const values = await Promise.all(outputs.map((output) => output.data<"float32">()));
  tf.dispose(outputs);
  return values;
}

/** Each weight becomes a tensor when it is first needed, and stays one. */
export function keptParameters(tf: Tfjs, weights: Weights): Parameters {
  const kept = new Map<string, Tensor>();
  return (name) =>
    cached(kept, name, () => {
      const { data, rows, columns } = weights(name);
      return tf.keep(tf.tensor2d(data, [rows, columns]));
    });
}

function treeLayout(tf: Tfjs, batch: Batch, stateWidth: number, states: Tensor[]): Layout {
  const count = batch.tokens.length;
  const earlier = batch.past.length / stateWidth;
  const past = tf.tensor2d(batch.past, [earlier, stateWidth]);
  const mask = tf.tensor2d(batch.mask, [count, earlier + count]);
  let taken = 0;

  /** Puts this layer's columns of the cached states above the batch's own rows. */
  function belowPast(rows: Tensor): Tensor {
    const width = rows.shape[1] as number;
    taken += width;
    return earlier === 0 ? rows : tf.concat([tf.slice(past, [0, taken - width], [-1, width]), rows]);
  }

  return {
    tokens: batch.tokens,
    positions: batch.positions,
    attend(queries, keys, values, shape) {
      states.push(keys, values);
      return attention(tf, [queries, belowPast(keys), belowPast(values)], mask, shape);
    },
    // The tokens at one depth below the past take their step together.
    lstm(gates, recurrent) {
      const units = recurrent.shape[1] as number;
      const levels = levelsOf(batch.parents, earlier);
      const pastAndZeros = belowPast(tf.zeros([1, 2 * units]));
      const results: Tensor[] = [];
      for (const [depth, rows] of levels.entries()) {
        const parents = rows.map((row) => batch.parents[row]);
        const step = tf.tidy(() => {
          const before =
            depth === 0
              ? tf.gather(
                  pastAndZeros,
                  parents.map((parent) => (parent < 0 ? earlier : parent)),
                )
              : tf.gather(
                  results[depth - 1],
                  parents.map((parent) => levels[depth - 1].indexOf(parent - earlier)),
                );
          const [hidden, cell] = tf.split(before, 2, 1);
          const next = lstmStep(tf, tf.gather(gates, rows), recurrent, { hidden, cell });
          return tf.concat([next.hidden, next.cell], 1);
        });
        results.push(step);
      }
      const order = levels.flat();
      const state = tf.gather(
        tf.concat(results),
        order.map((_, row) => order.indexOf(row)),
      );
      states.push(state);
      return tf.slice(state, [0, 0], [-1, units]);
    },
  };
}

function levelsOf(parents: Int32Array, earlier: number): number[][] {
  const depths: number[] = [];
  // The depth is found by recursion, since a row may come before its parent in the batch.
  const depthOf = (row: number): number => {
    depths[row] ??= parents[row] < earlier ? 0 : depthOf(parents[row] - earlier) + 1;
    return depths[row];
  };
  const levels: number[][] = [];
  for (const row of parents.keys()) {
    levels[depthOf(row)] ??= [];
    levels[depthOf(row)].push(row);
  }
  return levels;
}
