import { availableParallelism, freemem } from "node:os";
import type { Correction, CorrectionRequest, Corrector } from "../../core/corrector.ts";
import { downloadBytes } from "../../models/hub/catalog.ts";
import type { OnProgress } from "../../models/progress.ts";
import { EMBEDDED_MODELS, hubModelNamed, type ModelChoice } from "../engine/models.ts";
import { ModelClient } from "./client.ts";

/** Another process is worth its start only if this many windows wait for each that runs. */
const WINDOWS_PER_PROCESS = 12;
const MOST_PROCESSES = 16;
/** A process is given some windows ahead, so that it does not wait while this one reads a file. */
const MOST_AHEAD = 48;
const PROCESS_BYTES = 250_000_000;
const UNKNOWN_MODEL_BYTES = 1_000_000_000;

/** A process for each core is faster than threads in one, since the search between two batches is not parallel. */
export class ModelPool implements Corrector {
  readonly concurrency = 600;
  readonly #clients: ModelClient[];
  readonly #queue: ((client: ModelClient) => void)[] = [];
  #started = 1;

  /** Without `isLarge`, one process has all the cores. */
  constructor(choice: ModelChoice, isLarge: boolean, onProgress: OnProgress) {
    const cores = availableParallelism();
    const count = isLarge
      ? Math.max(1, Math.min(cores, MOST_PROCESSES, Math.floor(spareMemory() / memoryFor(choice.model))))
      : 1;
    const launch = { ...choice, threads: Math.floor(cores / count) };
    this.#clients = Array.from(
      { length: count },
      () => new ModelClient(launch, (progress) => progress && onProgress(progress)),
    );
  }

  /** Fails if the model cannot be had. */
  load(): Promise<void> {
    return this.#clients[0].load();
  }

  correct(request: CorrectionRequest): Promise<Correction> {
    return new Promise((resolve, reject) => {
      this.#queue.push((client) => {
        client
          .correct(request)
          .then(resolve, reject)
          .finally(() => this.#deal());
      });
      this.#deal();
    });
  }

  close(): void {
    this.#queue.length = 0;
    for (const client of this.#clients) client.unload();
  }

  #deal(): void {
    while (this.#started < this.#clients.length && this.#queue.length >= this.#started * WINDOWS_PER_PROCESS)
      this.#started++;
    const ahead = Math.min(MOST_AHEAD, 1 + Math.floor(this.#queue.length / (3 * this.#started)));
    for (const client of this.#clients.slice(0, this.#started)) {
      while (client.waiting < (client.isLoaded ? ahead : 1) && this.#queue.length > 0) this.#queue.shift()?.(client);
    }
  }
}

/** A container's limit counts, where there is one. */
function spareMemory(): number {
  return 0.8 * Math.min(freemem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

function memoryFor(model: string): number {
  const hubModel = hubModelNamed(model);
  return (
    PROCESS_BYTES +
    (hubModel ? 1.3 * downloadBytes(hubModel) : EMBEDDED_MODELS.includes(model) ? 0 : UNKNOWN_MODEL_BYTES)
  );
}
