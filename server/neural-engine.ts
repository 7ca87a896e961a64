import { availableParallelism } from "node:os";
import { fallbackNotice, isAtHand, type ModelChoice } from "../api/engine/models.ts";
import { isRefused, refusalReason } from "../api/engine/refusal.ts";
import { ModelClient } from "../api/model-process/client.ts";
import type { Correction, CorrectionRequest, Corrector } from "../core/corrector.ts";
import type { InstallProgress } from "../models/progress.ts";

export interface EngineEvents {
  /** The model in use, or the state of its loading, has changed. */
  onChange(): void;
  onProblem(message: string): void;
}

/** The variable is for tests and benchmarks, which cannot wait this long. */
const UNLOAD_AFTER_MS = 1000 * Number(process.env.NLMSPELL_IDLE_SECONDS || 600);
const RETRY_MS = { first: 3000, longest: 600_000, growth: 3 };

/** A model in its own process: loaded when a window needs it, unloaded after a long pause, and tried again after a failure. */
export class NeuralEngine implements Corrector {
  /** How far it is, while it is being downloaded or converted. */
  installing?: InstallProgress;
  /** Why it is not running. */
  problem?: string;
  readonly #model: string;
  readonly #client: ModelClient;
  readonly #events: EngineEvents;
  #isAtHand: boolean;
  #isClosed = false;
  #hasTold = false;
  #retryMs = RETRY_MS.first;
  #timer?: NodeJS.Timeout;

  constructor(choice: ModelChoice, events: EngineEvents) {
    this.#model = choice.model;
    this.#events = events;
    this.#isAtHand = isAtHand(choice.model);
    // Half of a larger machine stays free for the user's own work.
    const cores = availableParallelism();
    this.#client = new ModelClient(
      { choice, threads: Math.max(Math.min(cores, 2), Math.floor(cores / 2)) },
      (progress) => {
        this.installing = progress;
        this.#isAtHand ||= !progress;
        events.onChange();
      },
    );
    if (isRefused(choice.model)) this.fail(new Error(refusalReason(choice.model)));
  }

  /** Whether its findings are the ones that count: it runs, or rests with nothing to do. */
  get isInUse(): boolean {
    return !this.problem && (this.#client.isLoaded || (this.#isAtHand && this.#client.waiting === 0));
  }

  async correct(request: CorrectionRequest): Promise<Correction> {
    if (!this.#client.isLoaded && isRefused(this.#model)) throw new Error(refusalReason(this.#model));
    clearTimeout(this.#timer);
    const correction = await new Promise<Correction>((resolve, reject) =>
      this.#client.add({ request, resolve, reject }),
    );
    if (request.text !== "") this.#retryMs = RETRY_MS.first;
    this.#later(() => this.#client.unload(new Error("it was stopped")), UNLOAD_AFTER_MS);
    return correction;
  }

  /** The user is told once, and not at all of their own refusal. */
  fail(error: Error): void {
    if (this.#isClosed) return;
    const wasRefused = isRefused(this.#model);
    this.problem = fallbackNotice(this.#model, wasRefused ? refusalReason(this.#model) : error.message);
    this.installing = undefined;
    if (!this.#hasTold && !wasRefused) this.#events.onProblem(this.problem);
    this.#hasTold ||= !wasRefused;
    this.#later(() => this.retry(), this.#retryMs);
    this.#retryMs = Math.min(RETRY_MS.longest, this.#retryMs * RETRY_MS.growth);
    queueMicrotask(this.#events.onChange);
  }

  retry(): void {
    if (!this.problem || this.#client.waiting > 0) return;
    this.correct({ text: "", locked: [], terms: [] }).then(
      () => {
        this.problem = undefined;
        this.#events.onChange();
      },
      (error) => this.fail(error),
    );
  }

  /** After the user has refused downloads. */
  stopDownload(): void {
    if (isRefused(this.#model)) this.#client.unload(new Error("it was stopped"));
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#client.unload(new Error("it was stopped"));
  }

  #later(act: () => void, milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds).unref();
  }
}
