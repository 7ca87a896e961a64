import { type ChildProcess, fork } from "node:child_process";
import type { Correction, CorrectionRequest, Corrector } from "../core/corrector.ts";
import { builtPath } from "../models/embedded/paths.ts";
import type { OnProgress } from "../models/progress.ts";
import type { ModelChoice } from "../workspace/models.ts";
import type { FromModel } from "./model-messages.ts";

/** A window takes seconds at worst, so a process that is silent for this long hangs. */
const LONGEST_SILENCE_MS = 120_000;
const ATTEMPTS = 2;

/** A corrector in a child process, which is started again if it dies. It takes one request at a time. */
export class ModelClient implements Corrector {
  readonly #choice: ModelChoice;
  readonly #onProgress: OnProgress;
  #child?: ChildProcess;
  #closed = false;

  constructor(choice: ModelChoice, onProgress: OnProgress) {
    this.#choice = choice;
    this.#onProgress = onProgress;
  }

  /** Resolves once the model is loaded. */
  async start(): Promise<ChildProcess> {
    // The server's stdout is the wire, so the child's goes to stderr.
    const child = fork(builtPath("lib/model-process.cjs"), [JSON.stringify(this.#choice)], {
      stdio: ["ignore", 2, 2, "ipc"],
      execArgv: [],
    });
    // A failed send is followed by the exit that `#answer` waits for.
    child.on("error", () => child.kill("SIGKILL"));
    this.#child = child;
    await this.#answer(child);
    return child;
  }

  async correct(request: CorrectionRequest): Promise<Correction> {
    for (let attempt = 1; ; attempt++) {
      try {
        const child = this.#child?.connected && attempt === 1 ? this.#child : await this.start();
        child.send(request);
        return (await this.#answer(child)) as Correction;
      } catch (error) {
        this.#child?.kill("SIGKILL");
        if (attempt === ATTEMPTS || this.#closed) throw error;
      }
    }
  }

  close(): void {
    this.#closed = true;
    this.#child?.kill("SIGKILL");
  }

  async #answer(child: ChildProcess): Promise<Correction | undefined> {
    const silence = setTimeout(() => child.kill("SIGKILL"), LONGEST_SILENCE_MS);
    try {
      return await new Promise((resolve, reject) => {
        child.on("close", (code, signal) => reject(new Error(`its process ended (${signal ?? `exit code ${code}`})`)));
        child.on("message", (message: FromModel) => {
          silence.refresh();
          if (message.type === "progress") this.#onProgress(message.progress);
          else if (message.type === "failure") reject(new Error(message.reason));
          else resolve(message.type === "correction" ? message.correction : undefined);
        });
      });
    } finally {
      clearTimeout(silence);
      child.removeAllListeners("close").removeAllListeners("message");
    }
  }
}
