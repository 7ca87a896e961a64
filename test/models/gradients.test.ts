import { expect, test } from "vitest";
import { loadTfjs } from "../../models/runtime/choose-runtime.ts";
import { lstmStep } from "../../models/runtime/tfjs-lstm.ts";
import { gatherRows } from "../../models/runtime/tfjs-operations.ts";
import { crossEntropy, lstmSequence, NO_TARGET } from "../../research/training/gradients.ts";

const tf = await loadTfjs();
const random = (seed: number, ...shape: number[]) => tf.randomUniform(shape, -1, 1, "float32", seed);

function expectSameSlopes(own, plain, inputs) {
  const [found, expected] = [own, plain].map((compute) => {
    const { value, grads } = tf.valueAndGrads((...given) => tf.sum(tf.sin(compute(...given))))(inputs);
    return [value, ...grads].flatMap((tensor) => [...tensor.dataSync()]);
  });
  expect(found).toEqual(expected.map((value) => expect.closeTo(value, 4)));
}

test("the LSTM's gradients are those that tfjs derives", () => {
  function stepByStep(gates, recurrent, hidden) {
    let state = { hidden, cell: tf.zerosLike(hidden) };
    return tf.concat(
      tf.split(gates, 4).map((own) => {
        state = lstmStep(tf, own, recurrent, state);
        return state.hidden;
      }),
    );
  }
  expectSameSlopes((...given) => lstmSequence(tf, ...given), stepByStep, [
    random(1, 8, 12),
    random(2, 12, 3),
    random(3, 2, 3),
  ]);
});

test("so are those of the loss, which leaves padding out, and of a row that is looked up twice", () => {
  const picks = tf.tensor2d([
    [0, 0, 1],
    [0, 0, 0],
    [0, 0, 1],
    [1, 0, 0],
  ]);
  const plainLoss = (logits) => tf.div(tf.sum(tf.mul(tf.logSoftmax(logits), picks)), -3);
  expectSameSlopes((logits) => crossEntropy(tf, logits, Int32Array.of(2, NO_TARGET, 2, 0)), plainLoss, [
    random(4, 4, 3),
  ]);
  const rows = tf.gather(picks, [0, 2, 3]);
  expectSameSlopes(
    (table) => gatherRows(tf, table, Int32Array.of(2, 2, 0)),
    (table) => tf.matMul(rows, table),
    [random(5, 3, 5)],
  );
});
