import type { OnProgress } from "../../models/progress.ts";
import { loadTfjs } from "../../models/runtime/choose-runtime.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { Recipe, Size } from "./recipes.ts";
import { type Limits, type Task, type TrainingRun, train } from "./trainer.ts";

export interface Training {
  readonly output: OutputFolder;
  readonly size: Size;
  /** If any is given, the recipe's own do not apply. */
  readonly limits: Partial<Limits>;
  readonly interruption: AbortSignal;
  readonly onStep: TrainingRun["onProgress"];
  /** Of the work before and after the steps. */
  readonly onProgress: OnProgress;
}

/** Returns what the manifest records. */
export async function trainNetwork<Batch>(
  task: Task<Batch>,
  recipe: Recipe,
  training: Training,
): Promise<Record<string, unknown>> {
  const { output, size, limits: given, interruption, onStep } = training;
  const none = Number.POSITIVE_INFINITY;
  const limits = Object.keys(given).length > 0 ? { epochs: none, minutes: none, steps: none, ...given } : recipe.limits;
  const state = await train(await loadTfjs(), task, recipe.schedule, {
    folder: output.folder,
    limits,
    interruption,
    onProgress: onStep,
  });
  return {
    size,
    parameters: Object.values(task.shapes).reduce((sum, [rows, columns]) => sum + rows * columns, 0),
    steps: state.step,
    tokens: state.targets,
    epochs: Number(state.epochs.toFixed(2)),
    seconds: Math.round(state.seconds),
    heldOutPerplexity: Number(state.bestPerplexity?.toPrecision(4)),
  };
}
