import type { Tensor, Tfjs } from "./tfjs-native.ts";

type LstmStep = Record<"input" | "forget" | "output" | "candidate" | "cell" | "hidden", Tensor>;

/** `gates` is what the step's input adds to the gates, which lie in the order input, forget, output, candidate. */
export function lstmStep(
  tf: Tfjs,
  gates: Tensor,
  recurrent: Tensor,
  before: Pick<LstmStep, "hidden" | "cell">,
): LstmStep {
  const units = recurrent.shape[1] as number;
  const [openings, content] = tf.split(
    tf.add(gates, tf.matMul(before.hidden, recurrent, false, true)),
    [3 * units, units],
    1,
  );
  const [input, forget, output] = tf.split(tf.sigmoid(openings), 3, 1);
  const candidate = tf.tanh(content);
  const cell = tf.add(tf.mul(forget, before.cell), tf.mul(input, candidate));
  return { input, forget, output, candidate, cell, hidden: tf.mul(output, tf.tanh(cell)) };
}

/** The steps of whole sequences. Rows lie step by step, as many for each step as `initial` has. */
export function lstmSteps(tf: Tfjs, gates: Tensor, recurrent: Tensor, initial: Tensor): LstmStep[] {
  const steps: LstmStep[] = [];
  const start = { hidden: initial, cell: tf.zerosLike(initial) };
  for (const own of tf.split(gates, gates.shape[0] / initial.shape[0]))
    steps.push(tf.tidy(() => lstmStep(tf, own, recurrent, steps.at(-1) ?? start)));
  return steps;
}
