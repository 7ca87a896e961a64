import { type ChildProcess, fork } from "node:child_process";
import type { Correction, CorrectionRequest } from "../../../core/corrector.ts";
import type { InstallProgress } from "../../../models/progress.ts";
import { builtPath } from "../../../models/storage/paths.ts";
import type { FromModel, ModelLaunch } from "./messages.ts";

/** The model fails whatever it is asked. Any other error concerns one window only. */
export class UnavailableError extends Error {}

/** Every working model can correct this, and its typo makes one that loads lazily load all of itself. */
export const PROBE: CorrectionRequest = { text: "We recieve a letter form them.", locked: [], terms: [] };

export interface Job {
  readonly request: CorrectionRequest;
  resolve(correction: Correction): void;
  reject(error: Error): void;
}

/** A process that is silent for this long hangs. Loading and converting take long steps. */
const LONGEST_SILENCE_MS = { loading: 120_000, loaded: 20_000 };
/** Has glibc return each large block when it is freed. That saves 90 MB, and costs a large batch a tenth of its time. */
const GIVING_MEMORY_BACK = { MALLOC_MMAP_THRESHOLD_: "262144" };

/** A corrector in a child process, which starts with the first request, and again if it dies or hangs. */
export class ModelClient {
  isLoaded = false;
  readonly #launch: ModelLaunch;
  readonly #onLoading: (progress?: InstallProgress) => void;
  /** The child answers them in order. */
  readonly #jobs: Job[] = [];
  /** The last job during which a process failed. */
  #retried?: Job;
  #child?: ChildProcess;
  #watchdog?: NodeJS.Timeout;

  /** `onLoading` is called without progress when the model is loaded. */
  constructor(launch: ModelLaunch, onLoading: (progress?: InstallProgress) => void) {
    this.#launch = launch;
    this.#onLoading = onLoading;
  }

  get waiting(): number {
    return this.#jobs.length;
  }

  add(job: Job): void {
    this.#jobs.push(job);
    if (this.#child) this.#child.send(job.request);
    else this.#start();
    if (this.#jobs.length === 1) this.#watch();
  }

  /** Ends the process, and fails what waits for it. A later job starts another. */
  unload(error: Error): void {
    this.#kill();
    for (const job of this.#jobs.splice(0)) job.reject(error);
  }

  #start(): void {
    const launch: ModelLaunch = { ...this.#launch, isOneByOne: this.#retried !== undefined };
    // Stdout is for results or for LSP, so the child's goes to stderr. A small young generation saves 30 MB.
    const child = fork(builtPath("lib/model-process.cjs"), [JSON.stringify(launch)], {
      stdio: ["ignore", 2, 2, "ipc"],
      execArgv: ["--max-semi-space-size=8"],
      env: { ...(launch.isResident && GIVING_MEMORY_BACK), ...process.env },
    });
    this.#child = child;
    const isCurrent = (): boolean => this.#child === child;
    child.on("message", (message: FromModel) => isCurrent() && this.#receive(message));
    child.on("error", (error) => isCurrent() && this.#failed(`its process failed (${error.message})`, true));
    child.on(
      "close",
      (code, signal) => isCurrent() && this.#failed(`its process ended (${signal ?? `exit code ${code}`})`, true),
    );
    // Only the watchdog keeps this process alive, so it can end whenever no job waits. The child then follows.
    child.unref();
    child.channel?.unref();
    if (child.connected) for (const { request } of this.#jobs) child.send(request);
  }

  #receive(message: FromModel): void {
    if (message.type === "failure") this.#failed(message.reason, false);
    else if (message.type === "progress") this.#onLoading(message.progress);
    else if (message.type === "correction") this.#jobs.shift()?.resolve(message.correction);
    else if (message.type === "loaded") {
      this.isLoaded = true;
      this.#onLoading();
    }
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
    if (this.#jobs.length === 0) return;
    const silence = LONGEST_SILENCE_MS[this.isLoaded ? "loaded" : "loading"];
    const giveUp = (): void => {
      if (this.#watchdog === watchdog) this.#failed(`its process did not answer for ${silence / 1000} s`, true);
    };
    // This process may have been the busy one, so messages that have arrived meanwhile are read first.
    const watchdog = setTimeout(() => setImmediate(giveUp), silence);
    this.#watchdog = watchdog;
  }

  /** A failure may be chance or another window's, so its job is tried once more. After that, the probe tells a bad window from a bad model. */
  #failed(reason: string, hasDied: boolean): void {
    const [job, wasLoaded] = [this.#jobs[0], this.isLoaded];
    this.#kill();
    if (!job) return;
    if ((hasDied || wasLoaded) && this.#retried !== job) this.#retried = job;
    else if (wasLoaded && job.request !== PROBE)
      this.#jobs[0] = { request: PROBE, resolve: () => job.reject(new Error(reason)), reject: job.reject };
    else {
      this.unload(new UnavailableError(reason));
      return;
    }
    this.#start();
    this.#watch();
  }

  #kill(): void {
    clearTimeout(this.#watchdog);
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
    this.#watchdog = undefined;
    this.isLoaded = false;
  }
}
