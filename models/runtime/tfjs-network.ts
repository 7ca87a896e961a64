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
      const rows = [...batch.parents.keys()];
      const levels = [belowPast(tf.zeros([1, 2 * units]))];
      const order: number[] = [];
      // The mask's columns of the last level's rows. The zeros stand for the parent of a first token.
      let columns = [...Array(earlier).keys(), -1];
      while (order.length < count) {
        const own = rows.filter((row) => columns.includes(batch.parents[row]));
        const parents = own.map((row) => columns.indexOf(batch.parents[row]));
        const level = tf.tidy(() => {
          const [hidden, cell] = tf.split(tf.gather(levels[levels.length - 1], parents), 2, 1);
          const next = lstmStep(tf, tf.gather(gates, own), recurrent, { hidden, cell });
          return tf.concat([next.hidden, next.cell], 1);
        });
        levels.push(level);
        order.push(...own);
        columns = own.map((row) => earlier + row);
      }
      const places = rows.map((row) => order.indexOf(row));
      const state = tf.gather(tf.concat(levels.slice(1)), places);
      states.push(state);
      return tf.slice(state, [0, 0], [-1, units]);
    },
  };
}
