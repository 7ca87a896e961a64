// Operations whose gradients tfjs would compute several times more slowly, or not at all on WebAssembly.
import type { GradSaveFunc, Scalar } from "@tensorflow/tfjs";
import { lstmSteps } from "../../models/runtime/tfjs-lstm.ts";
import type { Tensor, Tfjs } from "../../models/runtime/tfjs-native.ts";

/** Marks a row of padding. */
export const NO_TARGET = -1;

/** The mean cross-entropy of the rows that have a target. */
export function crossEntropy(tf: Tfjs, logits: Tensor, targets: Int32Array): Scalar {
  const count = targets.filter((target) => target !== NO_TARGET).length;
  const shares = Float32Array.from(targets, (target) => (target === NO_TARGET ? 0 : 1 / count));
  const cells = targets.map((target, row) => row * (logits.shape[1] as number) + Math.max(0, target));
  return tf.customGrad<Scalar>((_, save) => {
    const all = tf.reshape(tf.softmax(logits), [-1]);
    const right = tf.gather(all, tf.tensor1d(cells, "int32"));
    (save as GradSaveFunc)([all, right]);
    return {
      value: tf.neg(tf.sum(tf.mul(tf.log(tf.maximum(right, 1e-30)), shares))) as Scalar,
      gradFunc(slope, [all, right]) {
        const errors = tf.tensorScatterUpdate(all, tf.tensor2d(cells, [cells.length, 1], "int32"), tf.sub(right, 1));
        return tf.mul(tf.reshape(errors, logits.shape), tf.mul(slope, tf.tensor2d(shares, [shares.length, 1])));
      },
    };
  })(logits);
}

const STEP_PARTS = ["input", "forget", "output", "candidate", "cell", "hidden"] as const;

/** The outputs of `lstmSteps`. */
export function lstmSequence(tf: Tfjs, gates: Tensor, recurrent: Tensor, initial: Tensor): Tensor {
  const length = gates.shape[0] / initial.shape[0];
  const bySteps = (x: Tensor): Tensor[] => tf.split(x, length);
  return tf.customGrad((_gates, _recurrent, _initial, save) => {
    const steps = lstmSteps(tf, gates, recurrent, initial);
    const parts = STEP_PARTS.map((part) => tf.concat(steps.map((step) => step[part])));
    (save as GradSaveFunc)([recurrent, initial, ...parts]);
    return { value: parts[parts.length - 1], gradFunc: backwards };
  })(gates, recurrent, initial);

  function backwards(
    slope: Tensor,
    [recurrent, initial, input, forget, output, candidate, cell, hidden]: Tensor[],
  ): Tensor[] {
    const zeros = tf.zerosLike(initial);
    const earlier = (x: Tensor, first: Tensor): Tensor => tf.slice(tf.concat([first, x]), [0, 0], x.shape);
    const ofSigmoid = (y: Tensor, times: Tensor): Tensor => tf.mul(tf.mul(y, tf.sub(1, y)), times);
    const ofTanh = (y: Tensor, times: Tensor): Tensor => tf.mul(tf.sub(1, tf.square(y)), times);
    const squashed = tf.tanh(cell);
    const toGates = tf.concat(
      [
        ofSigmoid(input, candidate),
        ofSigmoid(forget, earlier(cell, zeros)),
        ofSigmoid(output, squashed),
        ofTanh(candidate, input),
      ],
      1,
    );
    const [slopes, gateFactors, cellFactors, forgets] = [slope, toGates, ofTanh(squashed, output), forget].map(bySteps);
    const gateSlopes: Tensor[] = [];
    let [laterHidden, laterCell] = [zeros, zeros];
    for (let step = length - 1; step >= 0; step--) {
      [gateSlopes[step], laterHidden, laterCell] = tf.tidy(() => {
        const ofHidden = tf.add(slopes[step], laterHidden);
        const ofCell = tf.add(tf.mul(ofHidden, cellFactors[step]), laterCell);
        const ofGates = tf.mul(tf.concat([ofCell, ofCell, ofHidden, ofCell], 1), gateFactors[step]);
        return [ofGates, tf.matMul(ofGates, recurrent), tf.mul(ofCell, forgets[step])];
      });
    }
    const all = tf.concat(gateSlopes);
    return [all, tf.matMul(all, earlier(hidden, initial), true), laterHidden];
  }
}
