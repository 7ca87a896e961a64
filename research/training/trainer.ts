// Adam on any network, with held-out perplexity and checkpoints.
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Scalar } from "@tensorflow/tfjs";
import { WEIGHTS_FILE } from "../../models/network/safetensors.ts";
import type { Tfjs } from "../../models/runtime/tfjs-native.ts";
import type { Parameters } from "../../models/runtime/tfjs-operations.ts";
import { Optimizer, type Trainable } from "./optimizer.ts";

/** What a network is to learn. The examples come in parts, of which one at a time is in memory. */
export interface Task<Batch> extends Trainable {
  readonly parts: number;
  /** The same for the same arguments, so that a run can resume. */
  batchesOf(part: number, epoch: number): readonly Batch[];
  readonly heldOut: readonly Batch[];
  /** The mean over the batch's targets. */
  loss(tf: Tfjs, batch: Batch, parameters: Parameters, isTraining: boolean): Scalar;
  targetsIn(batch: Batch): number;
}

/** Training ends at the first of these. */
export interface Limits {
  readonly epochs: number;
  readonly minutes: number;
  readonly steps: number;
}

/** The learning rate at a step, when a share of the training is done. */
export type Schedule = (step: number, share: number) => number;

export interface TrainingState {
  step: number;
  /** Counted over all epochs. */
  part: number;
  batch: number;
  epochs: number;
  seconds: number;
  /** How many targets it has been trained on. */
  targets: number;
  /** A running mean, in nats for each target. */
  loss?: number;
  /** For each target of the held-out text: the latest, and that of the weights that are kept. */
  perplexity?: number;
  bestPerplexity?: number;
}

export interface TrainingRun {
  /** For the checkpoint, and for the weights with the best held-out perplexity. */
  readonly folder: string;
  readonly limits: Limits;
  /** Ends the run at a checkpoint, by throwing its reason. */
  readonly interruption: AbortSignal;
  onProgress(state: Readonly<TrainingState>, share: number, event: "resumed" | "step" | "checkpoint"): void;
}

const CHECKPOINT_FILE = "checkpoint.safetensors";
const CHECKPOINT_SECONDS = 60;
/** Training goes on for at least this many times as long as a checkpoint took. */
const WORK_PER_CHECKPOINT = 20;

export async function train<Batch>(
  tf: Tfjs,
  task: Task<Batch>,
  schedule: Schedule,
  run: TrainingRun,
): Promise<TrainingState> {
  const { folder, limits, interruption, onProgress } = run;
  const optimizer = new Optimizer(tf, task);
  const saved = await optimizer.restore<TrainingState>(join(folder, CHECKPOINT_FILE));
  const state = saved ?? { step: 0, part: 0, batch: 0, epochs: 0, seconds: 0, targets: 0 };
  const share = (): number =>
    Math.min(1, Math.max(state.epochs / limits.epochs, state.seconds / 60 / limits.minutes, state.step / limits.steps));
  if (saved) onProgress(state, share(), "resumed");
  let due = state.seconds + CHECKPOINT_SECONDS;

  async function checkpoint(): Promise<void> {
    const began = performance.now();
    state.perplexity = perplexityOf(tf, task, optimizer.parameters);
    if (state.perplexity < (state.bestPerplexity ?? Number.POSITIVE_INFINITY)) {
      state.bestPerplexity = state.perplexity;
      optimizer.saveWeights(join(folder, WEIGHTS_FILE));
    }
    await optimizer.saveAll(join(folder, CHECKPOINT_FILE), state);
    due = state.seconds + Math.max(CHECKPOINT_SECONDS, (WORK_PER_CHECKPOINT * (performance.now() - began)) / 1000);
    onProgress(state, share(), "checkpoint");
  }

  try {
    for (let batches: readonly Batch[] | undefined; share() < 1 && !interruption.aborted; await nextTurn()) {
      if (state.seconds >= due) await checkpoint();
      const began = performance.now();
      batches ??= task.batchesOf(state.part % task.parts, Math.floor(state.part / task.parts));
      const batch = batches[state.batch++];
      if (batch) {
        const loss = optimizer.learn(
          () => task.loss(tf, batch, optimizer.parameters, true),
          schedule(++state.step, share()),
        );
        if (!Number.isFinite(loss)) throw new Error(`training diverged at step ${state.step}`);
        state.loss = loss + (1 - Math.max(0.02, 2 / (state.step + 1))) * ((state.loss ?? loss) - loss);
        state.targets += task.targetsIn(batch);
      }
      if (state.batch >= batches.length) [state.part, state.batch, batches] = [state.part + 1, 0, undefined];
      state.epochs = (state.part + state.batch / (batches?.length ?? 1)) / task.parts;
      state.seconds += (performance.now() - began) / 1000;
      onProgress(state, share(), "step");
    }
    await checkpoint();
    interruption.throwIfAborted();
    return state;
  } finally {
    optimizer.dispose();
  }
}

function perplexityOf<Batch>(tf: Tfjs, task: Task<Batch>, parameters: Parameters): number {
  let [sum, targets] = [0, 0];
  for (const batch of task.heldOut) {
    sum += tf.tidy(() => task.loss(tf, batch, parameters, false).dataSync()[0]) * task.targetsIn(batch);
    targets += task.targetsIn(batch);
  }
  return Math.exp(sum / targets);
}
