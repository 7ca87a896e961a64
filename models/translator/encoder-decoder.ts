// The network of TranslationSpell (§5.2.2) and of Bochum-2: a bidirectional LSTM, and an LSTM that attends to it.
import * as v from "valibot";
import { MASKED } from "../network/network.ts";
import { lstmStep, lstmSteps } from "../runtime/tfjs-lstm.ts";
import type { Tensor, Tfjs } from "../runtime/tfjs-native.ts";
import { gatherRows, type Parameters } from "../runtime/tfjs-operations.ts";
import { offsetsOf, type Symbols } from "./symbols.ts";

export const ENCODER_DECODER_CONFIG = v.object({
  sourceSymbols: v.number(),
  targetSymbols: v.number(),
  embedding: v.number(),
  units: v.number(),
  /**
   * What attention loses, in nats, for each symbol that it strays from where the output has got to. Input and output
   * run side by side, and a small network would spend most of its training on finding that out.
   */
  focus: v.number(),
});
export type EncoderDecoderConfig = v.InferOutput<typeof ENCODER_DECODER_CONFIG>;

export interface Encoded {
  /** [sources, longest, 2 × units] */
  readonly memory: Tensor;
  /** [sources, longest, units] */
  readonly keys: Tensor;
  /** [sources, 1, longest] */
  readonly padding: Tensor;
  /** The decoder's first hidden state. */
  readonly initial: Tensor;
}

/** Training drops some inputs, and runs whole sequences in a way whose gradient is quick. */
interface Training {
  readonly dropout: number;
  lstmSequence(tf: Tfjs, gates: Tensor, recurrent: Tensor, initial: Tensor): Tensor;
}

/** The values of sequences step by step, with `padding` where one has ended. */
export function stepByStep(sequences: readonly (readonly number[])[], padding: number): Int32Array {
  const count = sequences.length;
  const longest = Math.max(...sequences.map(({ length }) => length));
  return Int32Array.from(
    { length: longest * count },
    (_, index) => sequences[index % count][Math.floor(index / count)] ?? padding,
  );
}

export class EncoderDecoder {
  readonly #tf: Tfjs;
  readonly #config: EncoderDecoderConfig;
  readonly #weight: Parameters;
  readonly #training?: Training;

  constructor(tf: Tfjs, config: EncoderDecoderConfig, weight: Parameters, training?: Training) {
    this.#tf = tf;
    this.#config = config;
    this.#weight = weight;
    this.#training = training;
  }

  /** No source may be empty. */
  encode(sources: readonly (readonly number[])[]): Encoded {
    const tf = this.#tf;
    const count = sources.length;
    const longest = Math.max(...sources.map(({ length }) => length));
    const zeros = tf.zeros([count, this.#config.units]);
    const [forward, backward] = ["forward", "backward"].map((layer) => {
      const symbols = stepByStep(layer === "forward" ? sources : sources.map((source) => source.toReversed()), 0);
      return this.#outputs(layer, "source.embed", symbols, zeros);
    });
    const cells = <T>(value: (row: number, at: number) => T): T[] =>
      sources.flatMap((_, row) => Array.from({ length: longest }, (_, at) => value(row, at)));
    const rowsOf = (outputs: Tensor, step: (length: number, at: number) => number): Tensor => {
      const rows = cells((row, at) => Math.max(0, step(sources[row].length, at)) * count + row);
      return gatherRows(tf, outputs, Int32Array.from(rows));
    };
    const memory = tf.concat([rowsOf(forward, (_, at) => at), rowsOf(backward, (length, at) => length - 1 - at)], 1);
    const mask = cells((row, at) => (at < sources[row].length ? 0 : MASKED));
    const lasts = Int32Array.from(sources, ({ length }, row) => (length - 1) * count + row);
    const lastOutputs = tf.concat([gatherRows(tf, forward, lasts), gatherRows(tf, backward, lasts)], 1);
    return {
      memory: tf.reshape(memory, [count, longest, -1]),
      keys: tf.reshape(this.#linear(memory, "attention.key"), [count, longest, -1]),
      padding: tf.tensor(mask, [count, 1, longest]),
      initial: tf.tanh(this.#linear(lastOutputs, "gate")),
    };
  }

  /** The logits for each symbol of the targets, given those before it. They lie step by step. */
  follow(encoded: Encoded, targets: readonly (readonly number[])[], symbols: Symbols): Tensor {
    const inputs = targets.map((target) => [symbols.edge, ...target.slice(0, -1)]);
    const offsets = targets.map((target) => offsetsOf(target, symbols));
    const hidden = this.#outputs("decoder", "target.embed", stepByStep(inputs, 0), encoded.initial);
    return this.#logits(encoded, hidden, stepByStep(offsets, 0));
  }

  /** One step of that. A state is the hidden values and then the cells. */
  step(
    encoded: Omit<Encoded, "initial">,
    states: Tensor,
    symbols: Int32Array,
    offsets: Int32Array,
  ): { states: Tensor; logits: Tensor } {
    const tf = this.#tf;
    const [hidden, cell] = tf.split(states, 2, 1);
    const gates = this.#gates("decoder", "target.embed", symbols);
    const next = lstmStep(tf, gates, this.#weight("decoder.recurrent"), { hidden, cell });
    return { states: tf.concat([next.hidden, next.cell], 1), logits: this.#logits(encoded, next.hidden, offsets) };
  }

  #logits({ memory, keys, padding }: Omit<Encoded, "initial">, hidden: Tensor, offsets: Int32Array): Tensor {
    const tf = this.#tf;
    const { units, focus } = this.#config;
    const [count, longest] = memory.shape as number[];
    const bySource = (x: Tensor): Tensor => tf.transpose(tf.reshape(x, [offsets.length / count, count, -1]), [1, 0, 2]);
    const strayed = tf.abs(tf.sub(bySource(tf.tensor1d(Float32Array.from(offsets))), tf.range(0, longest)));
    const scores = tf.mul(tf.matMul(bySource(hidden), keys, false, true), 4 / Math.sqrt(units));
    const weights = tf.softmax(tf.add(scores, tf.sub(padding, tf.mul(strayed, focus))));
    const context = tf.reshape(tf.transpose(tf.matMul(weights, memory), [1, 0, 2]), [offsets.length, -1]);
    const dense = tf.relu(tf.add(this.#linear(tf.concat([context, hidden], 1), "dense"), this.#weight("dense.bias")));
    return tf.add(this.#linear(dense, "head"), this.#weight("head.bias"));
  }

  #outputs(layer: string, table: string, symbols: Int32Array, initial: Tensor): Tensor {
    const [gates, recurrent] = [this.#gates(layer, table, symbols), this.#weight(`${layer}.recurrent`)];
    if (this.#training) return this.#training.lstmSequence(this.#tf, gates, recurrent, initial);
    return this.#tf.concat(lstmSteps(this.#tf, gates, recurrent, initial).map(({ hidden }) => hidden));
  }

  #gates(layer: string, table: string, symbols: Int32Array): Tensor {
    const tf = this.#tf;
    const inputs = tf.dropout(gatherRows(tf, this.#weight(table), symbols), this.#training?.dropout ?? 0);
    return tf.add(this.#linear(inputs, `${layer}.input`), this.#weight(`${layer}.bias`));
  }

  #linear(x: Tensor, name: string): Tensor {
    return this.#tf.matMul(x, this.#weight(name), false, true);
  }
}
