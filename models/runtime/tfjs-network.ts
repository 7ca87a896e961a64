import type * as Tfjs from "@tensorflow/tfjs";
import type { Batch, Network } from "../network/network.ts";
import {
  type AttentionShape,
  type Matrix,
  type NetworkDefinition,
  type Operations,
  rotaryTable,
  type Weights,
} from "../network/operations.ts";

type Tensor = Tfjs.Tensor;
type KeepMatrix = (name: string, make?: () => Matrix) => Tensor;

/** Runs a network on whichever build of TensorFlow.js is passed in. */
export function createTfjsNetwork(tf: typeof Tfjs, definition: NetworkDefinition, weights: Weights): Network {
  const kept = new Map<string, Tensor>();
  const matrix: KeepMatrix = (name, make = () => weights(name)) => {
    let tensor = kept.get(name);
    if (!tensor) {
      const { data, rows, columns } = make();
      tensor = tf.keep(tf.tensor2d(data, [rows, columns]));
      kept.set(name, tensor);
    }
    return tensor;
  };
  return {
    stateWidth: definition.stateWidth,
    async forward(batch) {
      const outputs = tf.tidy(() => {
        const states: Tensor[] = [];
        const all = tf.logSoftmax(definition.logits(eagerOperations(tf, matrix, batch, definition.stateWidth, states)));
        const picks = batch.pickedRows.map((row, index) => row * definition.vocabularySize + batch.pickedTokens[index]);
        return [tf.gather(tf.reshape(all, [-1]), tf.tensor1d(picks, "int32")), tf.concat(states, 1)];
      });
      const [logProbabilities, states] = await Promise.all(outputs.map((output) => output.data<"float32">()));
      tf.dispose(outputs);
      return { logProbabilities, states };
    },
  };
}

function eagerOperations(
  tf: typeof Tfjs,
  matrix: KeepMatrix,
  batch: Batch,
  stateWidth: number,
  states: Tensor[],
): Operations<Tensor> {
  const count = batch.tokens.length;
  const past = tf.tensor2d(batch.past, [batch.past.length / stateWidth, stateWidth]);
  const mask = tf.tensor2d(batch.mask, [count, batch.mask.length / count]);
  const positions = tf.tensor1d(batch.positions, "int32");

  /** Returns [heads, tokens, head width], with each key-value head repeated for the heads that share it. */
  function withPast(state: Tensor, shape: AttentionShape): Tensor {
    const width = shape.keyValueHeads * shape.headWidth;
    const start = states.length * width;
    states.push(state);
    const all = batch.past.length === 0 ? state : tf.concat([tf.slice(past, [0, start], [-1, width]), state]);
    const owners = Array.from({ length: shape.heads }, (_, head) =>
      Math.floor((head * shape.keyValueHeads) / shape.heads),
    );
    return tf.gather(byHead(all, shape), owners);
  }

  function byHead(x: Tensor, shape: AttentionShape): Tensor {
    return tf.transpose(tf.reshape(x, [x.shape[0], -1, shape.headWidth]), [1, 0, 2]);
  }

  return {
    embed: (table) => tf.gather(matrix(table), tf.tensor1d(batch.tokens, "int32")),
    linear: (x, name) => tf.matMul(x, matrix(name), false, true),
    linearInBlocks: (x, name, size) =>
      tf.reshape(tf.matMul(tf.reshape(x, [-1, size]), matrix(name), false, true), [count, -1]),
    rmsNorm: (x, scale, epsilon) =>
      tf.mul(tf.mul(x, tf.rsqrt(tf.add(tf.mean(tf.square(x), -1, true), epsilon))), matrix(scale)),
    add: (a, b) => tf.add(a, b),
    multiply: (a, b) => tf.mul(a, b),
    silu: (x) => tf.mul(x, tf.sigmoid(x)),
    rotary(x, shape) {
      const [cos, sin] = [Math.cos, Math.sin].map((wave) => {
        const table = matrix(`rotary.${wave.name}`, () => rotaryTable(shape, wave));
        return tf.expandDims(tf.gather(table, positions), 1);
      });
      const [low, high] = tf.split(tf.reshape(x, [count, -1, shape.headWidth]), 2, 2);
      const turned = [tf.sub(tf.mul(low, cos), tf.mul(high, sin)), tf.add(tf.mul(high, cos), tf.mul(low, sin))];
      return tf.reshape(tf.concat(turned, 2), [count, -1]);
    },
    attend(queries, keys, values, shape) {
      const scores = tf.mul(
        tf.matMul(byHead(queries, shape), withPast(keys, shape), false, true),
        shape.headWidth ** -0.5,
      );
      const mixed = tf.matMul(tf.softmax(tf.add(scores, mask)), withPast(values, shape));
      return tf.reshape(tf.transpose(mixed, [1, 0, 2]), [count, -1]);
    },
  };
}
