import { type ChildProcess, fork } from "node:child_process";
import type { Correction, CorrectionRequest, Corrector } from "../../core/corrector.ts";
import type { InstallProgress } from "../../models/progress.ts";
import { builtPath } from "../../models/storage/paths.ts";
import type { FromModel, ModelLaunch } from "./messages.ts";

interface Job {
  readonly request: CorrectionRequest;
  resolve(correction: Correction): void;
  reject(error: Error): void;
}

/** A process that is silent for this long hangs. Loading and converting take long steps. */
const LONGEST_SILENCE_MS = { loading: 120_000, loaded: 20_000 };

/** A corrector in a child process, which starts with the first request, and once more if it dies or hangs. */
export class ModelClient implements Corrector {
  isLoaded = false;
  readonly #launch: ModelLaunch;
  readonly #onLoading: (progress?: InstallProgress) => void;
  #jobs: Job[] = [];
  #child?: ChildProcess;
  #watchdog?: NodeJS.Timeout;
  #hasDied = false;

  /** `onLoading` is called without progress when the model is loaded. */
  constructor(launch: ModelLaunch, onLoading: (progress?: InstallProgress) => void) {
    this.#launch = launch;
    this.#onLoading = onLoading;
  }

  get waiting(): number {
    return this.#jobs.length;
  }

  async load(): Promise<void> {
    await this.correct({ text: "", locked: [], terms: [] });
  }

  correct(request: CorrectionRequest): Promise<Correction> {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ request, resolve, reject });
      if (this.#child) this.#child.send(request);
      else this.#start();
      if (this.#jobs.length === 1) this.#watch();
    });
  }

  /** Ends the process, and fails what waits for it. A later request starts another. */
  unload(reason = "it was stopped"): void {
    this.#kill();
    this.#hasDied = false;
    for (const job of this.#jobs.splice(0)) job.reject(new Error(reason));
  }

  #start(): void {
    // Stdout is for results or for the wire, so the child's goes to stderr. A small young generation saves 30 MB.
    const child = fork(builtPath("lib/model-process.cjs"), [JSON.stringify(this.#launch)], {
      stdio: ["ignore", 2, 2, "ipc"],
      execArgv: ["--max-semi-space-size=8"],
    });
    this.#child = child;
    const ifCurrent =
      <T extends unknown[]>(handle: (...values: T) => void) =>
      (...values: T): void => {
        if (this.#child === child) handle(...values);
      };
    child.on(
      "message",
      ifCurrent((message: FromModel) => this.#receive(message)),
    );
    child.on(
      "error",
      ifCurrent((error: Error) => this.#died(`its process failed (${error.message})`)),
    );
    child.on(
      "close",
      ifCurrent((code: number | null, signal: string | null) =>
        this.#died(`its process ended (${signal ?? `exit code ${code}`})`),
      ),
    );
    if (child.connected) for (const { request } of this.#jobs) child.send(request);
  }

  #receive(message: FromModel): void {
    if (message.type === "failure") this.unload(message.reason);
    else if (message.type === "progress") this.#onLoading(message.progress);
    else if (message.type === "correction") {
      this.#hasDied = false;
      this.#jobs.shift()?.resolve(message.correction);
    } else if (message.type === "loaded") {
      this.isLoaded = true;
      this.#onLoading();
    }
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    const silence = LONGEST_SILENCE_MS[this.isLoaded ? "loaded" : "loading"];
    const child = this.#child;
    if (this.#jobs.length === 0) return;
    // This process may have been the busy one, so messages that have arrived meanwhile are read first.
    const watchdog = setTimeout(
      () =>
        setImmediate(() => {
          if (this.#watchdog === watchdog && this.#child === child && this.#jobs.length > 0)
            this.#died(`its process did not answer for ${silence / 1000} s`);
        }),
      silence,
    );
    this.#watchdog = watchdog;
  }

  #died(reason: string): void {
    if (this.#hasDied || this.#jobs.length === 0) {
      this.unload(reason);
      return;
    }
    this.#kill();
    this.#hasDied = true;
    this.#start();
    this.#watch();
  }

  #kill(): void {
    clearTimeout(this.#watchdog);
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
    this.isLoaded = false;
  }
}
