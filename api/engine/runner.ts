// Where a model runs: in child processes, or in this thread if it is embedded and has little to read.
import { availableParallelism } from "node:os";
import type { Correction, CorrectionRequest, Corrector } from "../../core/corrector.ts";
import type { InstallProgress } from "../../models/progress.ts";
import { runsOnGpu } from "../../models/runtime/choose-runtime.ts";
import { type ModelChoice, openCorrector, runsNetwork } from "./model-choice.ts";
import { ModelPool } from "./model-process/pool.ts";
import type { Pause } from "./time-slices.ts";

export interface Runner {
  correct(request: CorrectionRequest, signal?: AbortSignal): Promise<Correction>;
  unload(error: Error): void;
}

/** The size of a run's whole input in bytes, 0 if that is unknown, or "editor" where someone types while it works. */
export type Workload = number | "editor";

/** From this much input on, several processes are faster than one. */
const LARGE_INPUT_BYTES = { network: 15_000, embedded: 150_000 };
/** Up to this much, loading a network takes longer than all its runs. */
const BRIEF_INPUT_BYTES = 5000;

export async function openRunner(
  choice: ModelChoice,
  workload: Workload,
  pause: Pause,
  onLoading: (progress?: InstallProgress) => void,
): Promise<Runner> {
  const isNetwork = runsNetwork(choice);
  const isLarge = workload !== "editor" && workload >= LARGE_INPUT_BYTES[isNetwork ? "network" : "embedded"];
  if (!isNetwork && !isLarge) {
    const own = inThread(await openCorrector(choice, { pause }), pause);
    return workload === "editor" ? withHunspellApart(own, new ModelPool({ choice, threads: 1 }, false, () => {})) : own;
  }
  // Half of a larger machine stays free for the user's own work.
  const all = availableParallelism();
  const cores = workload === "editor" ? Math.max(Math.min(all, 2), Math.floor(all / 2)) : all;
  // Each process would open the GPU, or load all of tfjs, for itself.
  const isAlone = !isLarge || (isNetwork && (choice.runtime === "tfjs" || (await runsOnGpu(choice.runtime))));
  const isBrief = workload !== "editor" && workload > 0 && workload < BRIEF_INPUT_BYTES;
  return new ModelPool({ choice, threads: cores, isBrief, isResident: workload === "editor" }, !isAlone, onLoading);
}

/** Hunspell cannot pause while it suggests, which would hold up the editor. The process starts when it is needed. */
function withHunspellApart(own: Runner, apart: Runner): Runner {
  return {
    correct: (request, signal) => (request.dictionary ? apart : own).correct(request, signal),
    unload: (error) => apart.unload(error),
  };
}

/** One window at a time, since many would all run between two pauses. */
function inThread(corrector: Corrector, pause: Pause): Runner {
  let last: Promise<unknown> = Promise.resolve();
  return {
    correct(request, signal) {
      const result = last.then(pause).then(() => {
        signal?.throwIfAborted();
        return corrector.correct(request);
      });
      last = result.catch(() => {});
      return result;
    },
    unload() {},
  };
}
