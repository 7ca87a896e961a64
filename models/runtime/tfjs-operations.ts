import { type AttentionShape, type Inputs, type RecurrentOperations, rotaryWaves } from "../network/operations.ts";
import type { Tensor, Tfjs } from "./tfjs-native.ts";

/** A weight by its name. */
export type Parameters = (name: string) => Tensor;

/** How a batch's tokens are arranged: as a tree when checking, and as separate sequences when training. */
export interface Layout extends Inputs {
  attend(queries: Tensor, keys: Tensor, values: Tensor, shape: AttentionShape): Tensor;
  lstm(gates: Tensor, recurrent: Tensor): Tensor;
}

export function eagerOperations(tf: Tfjs, weight: Parameters, layout: Layout): RecurrentOperations<Tensor> {
  const count = layout.tokens.length;
  const normalized = (x: Tensor, epsilon: number): Tensor =>
    tf.mul(x, tf.rsqrt(tf.add(tf.mean(tf.square(x), -1, true), epsilon)));
  let waves: Tensor[] | undefined;
  return {
    embed: (table, input = "tokens") => gatherRows(tf, weight(table), layout[input] as Int32Array),
    linear(x, name, bias) {
      const product = tf.matMul(x, weight(name), false, true);
      return bias ? tf.add(product, weight(bias)) : product;
    },
    linearInBlocks: (x, name, size) =>
      tf.reshape(tf.matMul(tf.reshape(x, [-1, size]), weight(name), false, true), [count, -1]),
    rmsNorm: (x, scale, epsilon) => tf.mul(normalized(x, epsilon), weight(scale)),
    layerNorm: (x, scale, bias, epsilon) =>
      tf.add(tf.mul(normalized(tf.sub(x, tf.mean(x, -1, true)), epsilon), weight(scale)), weight(bias)),
    add: (a, b) => tf.add(a, b),
    multiply: (a, b) => tf.mul(a, b),
    silu: (x) => tf.mul(x, tf.sigmoid(x)),
    gelu: (x) =>
      tf.mul(
        x,
        tf.sigmoid(tf.mul(x, tf.add(tf.mul(tf.square(x), 0.044715 * Math.sqrt(8 / Math.PI)), Math.sqrt(8 / Math.PI)))),
      ),
    relu: (x) => tf.relu(x),
    rotary(x, frequencies) {
      waves ??= rotaryWaves(layout.positions, frequencies).map(({ data, columns }) =>
        tf.tensor(data, [count, 1, columns]),
      );
      const [cos, sin] = waves;
      const [low, high] = tf.split(tf.reshape(x, [count, -1, 2 * frequencies.length]), 2, 2);
      const turned = [tf.sub(tf.mul(low, cos), tf.mul(high, sin)), tf.add(tf.mul(high, cos), tf.mul(low, sin))];
      return tf.reshape(tf.concat(turned, 2), [count, -1]);
    },
    attend: layout.attend,
    asked: (x) => x,
    lstm: (gates, name) => layout.lstm(gates, weight(name)),
  };
}

/** Each input has a row for each step, which holds its heads side by side. So has the result. */
export function attention(
  tf: Tfjs,
  [queries, keys, values]: readonly Tensor[],
  mask: Tensor,
  { heads, keyValueHeads, headWidth }: AttentionShape,
): Tensor {
  const byHead = (x: Tensor): Tensor => tf.transpose(tf.reshape(x, [x.shape[0], -1, headWidth]), [1, 0, 2]);
  const owners = Array.from({ length: heads }, (_, head) => Math.floor((head * keyValueHeads) / heads));
  const shared = (x: Tensor): Tensor => (heads === keyValueHeads ? byHead(x) : tf.gather(byHead(x), owners));
  const scores = tf.matMul(byHead(tf.mul(queries, headWidth ** -0.5)), shared(keys), false, true);
  const mixed = tf.matMul(tf.softmax(tf.add(scores, mask)), shared(values));
  return tf.reshape(tf.transpose(mixed, [1, 0, 2]), queries.shape);
}

/** tfjs would compute its gradient several times more slowly, or not at all on WebAssembly. */
export function gatherRows(tf: Tfjs, table: Tensor, rows: Int32Array): Tensor {
  return tf.customGrad(() => ({
    value: tf.gather(table, tf.tensor1d(rows, "int32")),
    gradFunc: (slope) => tf.scatterND(tf.tensor2d(rows, [rows.length, 1], "int32"), slope, table.shape),
  }))(table);
}
