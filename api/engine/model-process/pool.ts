import { freemem, totalmem } from "node:os";
import type { Correction, CorrectionRequest } from "../../../core/corrector.ts";
import { downloadBytes } from "../../../models/hub/catalog.ts";
import type { InstallProgress } from "../../../models/progress.ts";
import { hubModelNamed, isFolder, isInstalled } from "../model-choice.ts";
import { type Job, ModelClient, UnavailableError } from "./client.ts";
import type { ModelLaunch } from "./messages.ts";

/** Another process is worth its start only if this many windows wait for each that runs. */
const WINDOWS_PER_PROCESS = 12;
const MOST_PROCESSES = 16;
/** A process is given some windows ahead, so that it does not wait while this one reads a file. */
const MOST_AHEAD = 48;
const PROCESS_BYTES = 250_000_000;
const UNKNOWN_MODEL_BYTES = 1_000_000_000;

/** The processes of one model. One for each core is faster than threads, since the search itself is not parallel. */
export class ModelPool {
  readonly #clients: ModelClient[];
  readonly #queue: (Job & { readonly signal?: AbortSignal })[] = [];
  readonly #isInstalled: boolean;
  #started = 1;

  /** Unless it `mayGrow`, one process has all the threads. */
  constructor(
    launch: ModelLaunch & { threads: number },
    mayGrow: boolean,
    onLoading: (progress?: InstallProgress) => void,
  ) {
    const { choice, threads: cores } = launch;
    const fitting = Math.floor(spareMemory() / memoryFor(choice.model));
    const count = mayGrow ? Math.max(1, Math.min(cores, MOST_PROCESSES, fitting)) : 1;
    this.#isInstalled = isInstalled(choice.model);
    const threads = Math.floor(cores / count);
    this.#clients = Array.from({ length: count }, () => new ModelClient({ ...launch, threads }, onLoading));
  }

  /** A request that is aborted while it is in the queue never reaches a process. */
  correct(request: CorrectionRequest, signal?: AbortSignal): Promise<Correction> {
    return new Promise<Correction>((resolve, reject) => {
      this.#queue.push({ request, signal, resolve, reject });
      this.#deal();
    })
      .catch((error: Error) => {
        if (error instanceof UnavailableError) this.unload(error);
        throw error;
      })
      .finally(() => this.#deal());
  }

  /** Ends the processes, and fails what waits for them. A later request starts them again. */
  unload(error: Error): void {
    this.#started = 1;
    for (const job of this.#queue.splice(0)) job.reject(error);
    for (const client of this.#clients) client.unload(error);
  }

  #deal(): void {
    const queue = this.#queue;
    // The first process installs the model, or finds that it cannot be had, before others try the same.
    if (this.#isInstalled || this.#clients[0].isLoaded)
      this.#started = Math.max(this.#started, 1 + Math.floor(queue.length / WINDOWS_PER_PROCESS));
    const clients = this.#clients.slice(0, this.#started);
    const ahead = Math.min(MOST_AHEAD, 1 + Math.floor(queue.length / (3 * clients.length)));
    for (const client of clients) {
      while (client.waiting < (client.isLoaded ? ahead : 1) && queue.length > 0) {
        const [job] = queue.splice(0, 1);
        if (job.signal?.aborted) job.reject(job.signal.reason);
        else client.add(job);
      }
    }
  }
}

/** macOS fills its memory with caches that it gives up on demand, and calls none of that free. */
function spareMemory(): number {
  const free = process.platform === "darwin" ? Math.max(freemem(), totalmem() / 2) : freemem();
  return 0.8 * Math.min(free, process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

function memoryFor(model: string): number {
  const hubModel = hubModelNamed(model);
  return PROCESS_BYTES + (hubModel ? 1.3 * downloadBytes(hubModel) : isFolder(model) ? UNKNOWN_MODEL_BYTES : 0);
}
