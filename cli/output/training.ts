import type { TrainingRun } from "../../research/training/trainer.ts";
import { showProgress, tell } from "../terminal.ts";

const BAR = 20;
/** A log gets the first steps and then ever fewer, besides the checkpoints. */
const LOGGED_STEPS = [1, 10, 20, 30, 40, 50, 100];

export const showTraining: TrainingRun["onProgress"] = ({ step, epochs, seconds, loss, perplexity }, share, event) => {
  const figures = [
    `${Math.floor(100 * share)}%`,
    `step ${step}`,
    `epoch ${epochs.toFixed(2)}`,
    `${(seconds / 60).toFixed(1)} min`,
    ...(loss === undefined ? [] : [`loss ${loss.toFixed(2)}`]),
    ...(perplexity === undefined ? [] : [`held-out perplexity ${perplexity.toFixed(perplexity < 10 ? 3 : 1)}`]),
  ].join(", ");
  if (event === "resumed") tell(`resuming from the checkpoint at step ${step}`);
  else if (event === "checkpoint" || (!process.stderr.isTTY && LOGGED_STEPS.includes(step))) tell(figures);
  else showProgress(`${"█".repeat(Math.floor(BAR * share)).padEnd(BAR, "░")} ${figures}`);
};
