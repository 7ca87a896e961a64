import type { Correction, CorrectionRequest } from "../../core/corrector.ts";
import { memoized } from "../../core/helpers/memo.ts";
import { assertOnline } from "../../models/hub/download.ts";
import type { InstallProgress } from "../../models/progress.ts";
import { decisionFor, type ModelChoice, needsNoDownload, runsNetwork } from "./model-choice.ts";
import { PROBE, UnavailableError } from "./model-process/client.ts";
import { isRefused, refusalReason } from "./refusal.ts";
import { ResultCache } from "./result-cache.ts";
import { openRunner, type Runner, type Workload } from "./runner.ts";
import type { Pause } from "./time-slices.ts";

export interface ModelOptions {
  /** In an editor, a model that is being downloaded or converted leaves its windows to the next one meanwhile. */
  readonly workload: Workload;
  /** Whether a model that has failed is tried again later, and one that is idle is unloaded. */
  readonly isLongLived?: boolean;
  /** A model that the user has just asked for by name. It is downloaded even after a refusal. */
  readonly requestedModel?: string;
  readonly pause: Pause;
  /** Called when a model loads, fails or comes back, and with each step of its installation. */
  onChange?(progress?: InstallProgress): void;
}

export const CLOSED = "the checker is closed";
const INSTALLING = "it is being downloaded";
/** The variable is for tests and benchmarks, which cannot wait this long. */
const UNLOAD_AFTER_MS = 1000 * Number(process.env.NLMSPELL_IDLE_SECONDS || 600);
const MOST_LOCALES = 100;
const RETRY_MS = { first: 3000, longest: 600_000, growth: 3 };

/** One model behind its cache. It is loaded when the first window needs it. */
export class Model {
  readonly name: string;
  readonly runsNetwork: boolean;
  /** Why it cannot run. */
  problem?: string;
  /** How far it is, while it is being downloaded or converted. */
  installing?: InstallProgress;
  /** How many windows it has corrected, without those from the cache. */
  scored = 0;
  /** Its decision step in a dictionary's language, or for "" in English. */
  readonly decisionIn = memoized(MOST_LOCALES, (locale) => decisionFor(this.#choice, locale));
  readonly #choice: ModelChoice;
  readonly #isCached: boolean;
  readonly #options: ModelOptions;
  #cache?: ResultCache;
  readonly #waiting = new Set<() => void>();
  #opening?: Promise<Runner>;
  #runner?: Runner;
  #isOnDisk: boolean;
  #isClosed = false;
  #busy = 0;
  #retryMs = RETRY_MS.first;
  #timer?: NodeJS.Timeout;

  constructor(choice: ModelChoice, isCached: boolean, options: ModelOptions) {
    this.name = choice.model;
    this.runsNetwork = runsNetwork(choice);
    this.#choice = choice;
    this.#isCached = isCached;
    this.#options = options;
    this.#isOnDisk = needsNoDownload(this.name);
    try {
      this.#prepare();
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  /** Whether it takes windows now. */
  get isAvailable(): boolean {
    return !this.problem && !(this.#options.workload === "editor" && (!this.#isOnDisk || this.installing));
  }

  /** Whether it needs a download that the user has cancelled. */
  get isRefused(): boolean {
    return !this.#isOnDisk && this.name !== this.#options.requestedModel && isRefused(this.name);
  }

  cached(request: CorrectionRequest): Correction | undefined {
    return this.#cache?.get(request);
  }

  /** Throws an `UnavailableError` if the fault is the model's, and not the window's. */
  async correct(request: CorrectionRequest, signal?: AbortSignal): Promise<Correction> {
    if (this.#isClosed) throw new Error(CLOSED);
    if (this.problem) throw new UnavailableError(this.problem);
    const known = this.cached(request);
    if (known) return known;
    if (!this.isAvailable && this.#busy > 0) throw new UnavailableError(INSTALLING);
    const answering = this.#run(request, signal).then(
      (correction) => {
        this.scored++;
        this.#retryMs = RETRY_MS.first;
        this.#cache?.set(request, correction);
        return correction;
      },
      (error) => {
        if (error instanceof UnavailableError && !this.problem) this.#fail(error);
        throw error;
      },
    );
    if (this.#options.workload !== "editor") return answering;
    // The request goes on, since it is what installs the model.
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(new UnavailableError(INSTALLING));
      if (!this.isAvailable) giveUp();
      this.#waiting.add(giveUp);
      answering.then(resolve, reject).finally(() => this.#waiting.delete(giveUp));
    });
  }

  /** Gives its memory back, unless it is at work. */
  unload(): void {
    if (this.#busy === 0) this.#runner?.unload(new Error("it was idle"));
  }

  /** Stops a download that the user has refused, or else tries a model that has failed again. Returns whether that failed. */
  async reconsider(): Promise<boolean> {
    if (this.isRefused) this.#runner?.unload(new UnavailableError(refusalReason(this.name)));
    if (!this.problem || this.#busy > 0) return false;
    if (!this.isRefused && this.problem === refusalReason(this.name)) this.problem = INSTALLING;
    try {
      await this.#run(PROBE);
      this.problem = undefined;
      this.#options.onChange?.();
    } catch (error) {
      this.#fail(error as Error);
    }
    return !this.isRefused && !this.#isClosed && this.problem !== undefined;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#runner?.unload(new Error(CLOSED));
  }

  /** Throws if the model's folder is damaged, or it cannot be downloaded. */
  #prepare(): void {
    if (this.isRefused) throw new Error(refusalReason(this.name));
    if (!needsNoDownload(this.name)) assertOnline("not downloaded");
    this.decisionIn("");
    if (this.#isCached) this.#cache ??= new ResultCache(this.#choice);
  }

  async #open(): Promise<Runner> {
    const { workload, pause } = this.#options;
    try {
      this.#prepare();
      this.#opening ??= openRunner(this.#choice, workload, pause, (progress) => this.#report(progress));
      this.#runner = await this.#opening;
      return this.#runner;
    } catch (error) {
      this.#opening = undefined;
      throw new UnavailableError((error as Error).message);
    }
  }

  async #run(request: CorrectionRequest, signal?: AbortSignal): Promise<Correction> {
    clearTimeout(this.#timer);
    this.#busy++;
    try {
      const runner = await this.#open();
      if (this.#isClosed) throw new Error(CLOSED);
      const correction = await runner.correct(request, signal);
      if (this.installing) this.#report(undefined);
      return correction;
    } finally {
      if (--this.#busy === 0) this.#rest();
    }
  }

  #report(progress: InstallProgress | undefined): void {
    this.installing = progress;
    this.#isOnDisk ||= !progress;
    if (progress) for (const giveUp of this.#waiting) giveUp();
    this.#options.onChange?.(progress);
  }

  #fail(error: Error): void {
    if (this.#isClosed) return;
    this.problem = error.message;
    this.installing = undefined;
    this.#rest();
    this.#retryMs = Math.min(RETRY_MS.longest, this.#retryMs * RETRY_MS.growth);
    queueMicrotask(() => this.#options.onChange?.());
  }

  /** Sets the one timer: for the next try after a failure, or else for giving back the memory. */
  #rest(): void {
    clearTimeout(this.#timer);
    if (!this.#options.isLongLived || this.#isClosed) return;
    this.#timer = this.problem
      ? setTimeout(() => void this.reconsider(), this.#retryMs)
      : setTimeout(() => this.unload(), UNLOAD_AFTER_MS);
    this.#timer.unref();
  }
}
