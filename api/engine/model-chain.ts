import type { CorrectionRequest } from "../../core/corrector.ts";
import type { Answer, Model } from "./cached-model.ts";
import { UnavailableError } from "./model-process/client.ts";

export interface Result extends Answer {
  /** The better models that could not run at the time. It is outdated when one of them comes back. */
  readonly unavailable: readonly Model[];
}

/** `isRefusal` means that it only repeats the user's own choice not to download a model. */
export type OnNotice = (message: string, isRefusal?: boolean) => void;

/** A model and what stands in for it, the best first. Each window goes to the first of them that can correct it. */
export class ModelChain {
  readonly models: readonly Model[];
  readonly #onNotice: OnNotice;
  /** A model that keeps failing is named once, whatever the reasons. */
  #isNamed = false;

  constructor(models: readonly Model[], onNotice: OnNotice) {
    this.models = models;
    this.#onNotice = onNotice;
  }

  /** The one that gets the next window. */
  get active(): Model {
    return this.models.find(({ isAvailable }) => isAvailable) ?? this.models[this.models.length - 1];
  }

  /** Why the chosen model is not the active one. */
  get problem(): string | undefined {
    const [[{ name, problem }], { active }] = [this.models, this];
    return problem && `${name} is not available, so the less accurate ${active.name} model runs: ${problem}`;
  }

  cached(request: CorrectionRequest): Result | undefined {
    const answer = this.active.cached(request);
    return answer && this.#result(answer, this.active);
  }

  /** Throws the failure of the last model, if none can correct the window. */
  async correct(request: CorrectionRequest, signal?: AbortSignal): Promise<Result> {
    let failure: Error | undefined;
    for (const model of this.models) {
      try {
        const answer = await model.correct(request, signal);
        if (failure) this.#onNotice(`${failure.message}, so ${model.name} has read it`);
        return this.#result(answer, model);
      } catch (error) {
        signal?.throwIfAborted();
        const { message } = error as Error;
        if (!(error instanceof UnavailableError))
          failure = new Error(`${model.name} failed on a paragraph: ${message}`);
        else if (model === this.models.at(-1)) throw new UnavailableError(`${model.name} is not available: ${message}`);
      }
    }
    throw failure;
  }

  close(): void {
    for (const model of this.models) model.close();
  }

  #result(answer: Answer, author: Model): Result {
    const unavailable = this.models.slice(0, this.models.indexOf(author)).filter(({ isAvailable }) => !isAvailable);
    // Only the chosen model is the user's concern, and not which of its stand-ins runs.
    const [chosen] = this.models;
    if (author === chosen) for (const model of this.models.slice(1)) model.unload();
    if (unavailable.includes(chosen) && this.problem && !this.#isNamed) {
      this.#onNotice(this.problem, chosen.isRefused);
      this.#isNamed = !chosen.isRefused;
    }
    return { ...answer, unavailable };
  }
}

export function isOutdated({ unavailable }: Result): boolean {
  return unavailable.some(({ isAvailable }) => isAvailable);
}
