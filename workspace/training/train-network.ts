import type { OnProgress } from "../../models/progress.ts";
import { loadTfjs } from "../../models/runtime/choose-runtime.ts";
import type { Recipe, Size } from "../../models/training/recipes.ts";
import { type Lesson, type Limits, type TrainingRun, train } from "../../models/training/trainer.ts";
import type { Workshop } from "./workshop.ts";

export interface Training {
  readonly workshop: Workshop;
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
  lesson: Lesson<Batch>,
  recipe: Recipe,
  training: Training,
): Promise<Record<string, unknown>> {
  const { workshop, size, limits: given, interruption, onStep } = training;
  const none = Number.POSITIVE_INFINITY;
  const limits = Object.keys(given).length > 0 ? { epochs: none, minutes: none, steps: none, ...given } : recipe.limits;
  const state = await train(await loadTfjs(), lesson, recipe.schedule, {
    folder: workshop.folder,
    limits,
    interruption,
    onProgress: onStep,
  });
  return {
    size,
    parameters: Object.values(lesson.shapes).reduce((sum, [rows, columns]) => sum + rows * columns, 0),
    steps: state.step,
    tokens: state.targets,
    epochs: Number(state.epochs.toFixed(2)),
    seconds: Math.round(state.seconds),
    heldOutPerplexity: Number(state.bestPerplexity?.toPrecision(4)),
  };
}
