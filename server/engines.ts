import type { Corrector } from "../core/corrector.ts";
import type { InstallProgress } from "../models/progress.ts";
import {
  decisionFor,
  FALLBACK_MODEL,
  fallbackNotice,
  hubModelNamed,
  type ModelChoice,
  openCorrector,
} from "../workspace/models.ts";
import { Lane, type LaneHost } from "./lane.ts";
import { ModelClient } from "./model-client.ts";

export interface EnginesHost extends Pick<LaneHost, "documents" | "onResult"> {
  /** The model in use, or the state of its loading, has changed. */
  onChange(): void;
  onProblem(message: string): void;
}

/** The models of one choice: an embedded one that answers at once and, if chosen and while it works, a neural one. */
export class Engines {
  readonly embedded: Lane;
  /** How far the neural model is, while it is being downloaded or converted. */
  installing?: InstallProgress;
  /** Why the chosen model is not running. */
  problem?: string;
  readonly #host: EnginesHost;
  #neural?: { readonly lane: Lane; readonly client: ModelClient; ready: boolean };

  constructor(choice: ModelChoice, host: EnginesHost) {
    this.#host = host;
    const isNeural = hubModelNamed(choice.model) !== undefined;
    const embedded = isNeural ? { ...choice, model: FALLBACK_MODEL } : choice;
    const opening = openCorrector(embedded);
    this.embedded = this.#lane(
      embedded,
      { correct: async (request) => (await opening).correct(request) },
      {
        wants: (window) => !this.#neural?.lane.has(window),
        onFailure: (error) => host.onProblem(`Checking has stopped: ${error.message}`),
      },
    );
    if (isNeural) this.#startNeural(choice);
  }

  /** The lane whose findings are final. */
  get main(): Lane {
    return this.#neural?.lane ?? this.embedded;
  }

  /** The model whose findings the user sees now. */
  get modelInUse(): string {
    return (this.#neural?.ready ? this.main : this.embedded).checker.model;
  }

  /** Takes up work on documents that now have windows with these keys. */
  wake(keys: readonly string[]): void {
    for (const lane of new Set([this.main, this.embedded])) lane.retain(keys);
    if (this.#neural?.ready) this.main.wake();
    this.embedded.wake();
  }

  close(): void {
    this.embedded.stop();
    this.#stopNeural();
  }

  #startNeural(choice: ModelChoice): void {
    const client = new ModelClient(choice, (progress) => {
      this.installing = progress;
      this.#host.onChange();
    });
    const onFailure = (error: Error): void => {
      if (this.#neural?.client !== client) return;
      this.#stopNeural();
      this.problem = fallbackNotice(choice.model, error.message);
      this.#host.onProblem(this.problem);
      this.#host.onChange();
    };
    const neural = { lane: this.#lane(choice, client, { wants: () => true, onFailure }), client, ready: false };
    this.#neural = neural;
    client.start().then(() => {
      neural.ready = true;
      this.installing = undefined;
      this.#host.onChange();
    }, onFailure);
  }

  #stopNeural(): void {
    this.#neural?.lane.stop();
    this.#neural?.client.close();
    this.#neural = undefined;
    this.installing = undefined;
  }

  #lane(choice: ModelChoice, corrector: Corrector, own: Pick<LaneHost, "wants" | "onFailure">): Lane {
    const { documents, onResult } = this.#host;
    return new Lane({ model: choice.model, corrector, decision: decisionFor(choice) }, { documents, onResult, ...own });
  }
}
