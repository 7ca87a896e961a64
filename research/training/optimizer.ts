import { existsSync } from "node:fs";
import type { AdamOptimizer, Scalar, Variable } from "@tensorflow/tfjs";
import { hashText } from "../../core/lexicon/word-table.ts";
import type { Matrix, Shapes } from "../../models/network/operations.ts";
import { readSafetensors } from "../../models/network/safetensors.ts";
import type { Tensor, Tfjs } from "../../models/runtime/tfjs-native.ts";
import type { Parameters } from "../../models/runtime/tfjs-operations.ts";
import { seededRandom } from "../evaluation/random.ts";
import { writeSafetensors } from "./write-safetensors.ts";

const LONGEST_GRADIENT = 1;

export interface Trainable {
  readonly shapes: Shapes;
  /** The values that a weight starts from, if not from random ones. */
  pretrained?(name: string): Float32Array | undefined;
  /** The weights that stay as they start. */
  readonly frozen?: readonly string[];
}

/** A network's weights while they are trained, with Adam's state. */
export class Optimizer {
  readonly #tf: Tfjs;
  readonly #variables: Map<string, Variable>;
  readonly #adam: AdamOptimizer;

  constructor(tf: Tfjs, { shapes, pretrained, frozen = [] }: Trainable) {
    this.#tf = tf;
    this.#adam = tf.train.adam(0, 0.9, 0.98, 1e-9);
    this.#variables = new Map(
      Object.entries(shapes).map(([name, [rows, columns]]) => [
        name,
        tf.tidy(() =>
          tf.variable(
            tf.tensor2d(pretrained?.(name) ?? initialValues(name, rows, columns), [rows, columns]),
            !frozen.includes(name),
            name,
          ),
        ),
      ]),
    );
  }

  readonly parameters: Parameters = (name) => this.#variables.get(name) as Variable;

  /** Takes one step, and returns the loss before it. */
  learn(loss: () => Scalar, rate: number): number {
    const tf = this.#tf;
    return tf.tidy(() => {
      const trained = [...this.#variables.values()].filter(({ trainable }) => trainable);
      const { value, grads } = tf.variableGrads(loss, trained);
      const length = tf.sqrt(tf.addN(Object.values(grads).map((gradient) => tf.sum(tf.square(gradient)))));
      const scale = tf.minimum(1, tf.div(LONGEST_GRADIENT, length));
      // tfjs has no schedules, and reads this field at each step.
      Object.assign(this.#adam, { learningRate: rate });
      this.#adam.applyGradients(trained.map(({ name }) => ({ name, tensor: tf.mul(grads[name], scale) })));
      return value.dataSync()[0];
    });
  }

  saveWeights(path: string): void {
    writeSafetensors(path, [...this.#variables].map(toEntry));
  }

  /** In one file, so that a killed run never leaves weights and state that disagree. */
  async saveAll(path: string, state: object): Promise<void> {
    const [iterations, ...moments] = await this.#adam.getWeights();
    const tensors = [...this.#variables, ...moments.map(({ name, tensor }): [string, Tensor] => [name, tensor])];
    const adam = { iterations: iterations.tensor.dataSync()[0], moments: moments.map(({ name }) => name) };
    iterations.tensor.dispose();
    writeSafetensors(path, tensors.map(toEntry), { run: JSON.stringify({ state, ...adam }) });
  }

  /** Returns the state that was saved with the weights, if there is a checkpoint. */
  async restore<State>(path: string): Promise<State | undefined> {
    if (!existsSync(path)) return undefined;
    const tf = this.#tf;
    const { weights, notes } = readSafetensors(path);
    const { state, iterations, moments }: { state: State; iterations: number; moments: string[] } = JSON.parse(
      notes.run,
    );
    const tensorOf = (name: string): Tensor => {
      const { data, rows, columns } = weights(name);
      return tf.tensor2d(data, [rows, columns]);
    };
    for (const [name, variable] of this.#variables) tf.tidy(() => variable.assign(tensorOf(name)));
    const stored = [
      { name: "iter", tensor: tf.scalar(iterations, "int32") },
      ...moments.map((name) => ({ name, tensor: tensorOf(name) })),
    ];
    await this.#adam.setWeights(stored);
    tf.dispose(stored.map(({ tensor }) => tensor));
    return state;
  }

  dispose(): void {
    this.#adam.dispose();
    this.#tf.dispose([...this.#variables.values()]);
  }
}

function toEntry([name, tensor]: readonly [string, Tensor]): [string, Matrix] {
  return [name, { rows: tensor.shape[0], columns: tensor.shape[1] as number, data: tensor.dataSync<"float32">() }];
}

/** Uniform, and scaled so that a layer keeps the size of its input. */
function initialValues(name: string, rows: number, columns: number): Float32Array {
  const values = new Float32Array(rows * columns);
  if (name.endsWith("norm.weight")) return values.fill(1);
  // An LSTM that starts by remembering learns long dependencies sooner.
  if (/^(lstm|forward|backward|decoder)\.bias$/.test(name)) return values.fill(1, columns / 4, columns / 2);
  if (name.endsWith("bias")) return values;
  const random = seededRandom(hashText(name));
  // What writes to a Transformer's stream starts small, so that the embeddings are not drowned.
  const gain = /(o|down)_proj/.test(name) ? 0.1 : 1;
  const spread = name.endsWith(".embed") ? 0.5 : gain / Math.sqrt(columns);
  return values.map(() => (2 * random() - 1) * Math.sqrt(3) * spread);
}
