import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Correction, CorrectionRequest } from "../../core/corrector.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import type { Model } from "./cached-model.ts";
import { UnavailableError } from "./model-process/client.ts";

/** What a model makes of a window, with the decision step that belongs to that model. */
export interface Result {
  readonly model: string;
  readonly correction: Correction;
  readonly decision: DecisionModel;
  /** The better models that could not run at the time. It is outdated when one of them comes back. */
  readonly unavailable: readonly Model[];
}

/** `isRefusal` means that it only repeats the user's own choice not to download a model. */
export type OnNotice = (message: string, isRefusal?: boolean) => void;

/** In characters of JSON. With the default model, these are the results of a long book. */
const REMEMBERED = { max: 5000, maxSize: 4_000_000 };

/** A model and what stands in for it, the best first. Each window goes to the first of them that can correct it. */
export class ModelChain {
  readonly models: readonly Model[];
  readonly #onNotice: OnNotice;
  readonly #recent?: LRUCache<string, Result>;
  /** A model that keeps failing is named once, whatever the reasons. */
  #isNamed = false;

  /** If it `remembers`, recent results stay in memory, for an undo or a text that is sent again. */
  constructor(models: readonly Model[], onNotice: OnNotice, remembers: boolean) {
    this.#recent = remembers ? new LRUCache(REMEMBERED) : undefined;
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
    const known = this.#remembered(request);
    const correction = known ? undefined : this.active.cached(request);
    return correction ? this.#result(request, correction, this.active) : known;
  }

  /** Throws the failure of the last model, if none can correct the window. */
  async correct(request: CorrectionRequest, signal?: AbortSignal): Promise<Result> {
    const known = this.#remembered(request);
    if (known) return known;
    let failure: Error | undefined;
    for (const model of this.models) {
      try {
        const correction = await model.correct(request, signal);
        if (failure) this.#onNotice(`${failure.message}, so ${model.name} has read it`);
        return this.#result(request, correction, model);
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

  #remembered(request: CorrectionRequest): Result | undefined {
    const result = this.#recent?.get(keyOf(request));
    return result && !isOutdated(result) ? result : undefined;
  }

  #result(request: CorrectionRequest, correction: Correction, author: Model): Result {
    const unavailable = this.models.slice(0, this.models.indexOf(author)).filter(({ isAvailable }) => !isAvailable);
    // Only the chosen model is the user's concern, and not which of its stand-ins runs.
    const [chosen] = this.models;
    if (author === chosen) for (const model of this.models.slice(1)) model.unload();
    if (unavailable.includes(chosen) && this.problem && !this.#isNamed) {
      this.#onNotice(this.problem, chosen.isRefused);
      this.#isNamed = !chosen.isRefused;
    }
    const decision = author.decisionIn(request.dictionary?.locale ?? "");
    const result = { model: author.name, correction, decision, unavailable };
    this.#recent?.set(keyOf(request), result, { size: JSON.stringify(correction).length });
    return result;
  }
}

function keyOf(request: CorrectionRequest): string {
  return hash("sha256", JSON.stringify(request));
}

export function isOutdated({ unavailable }: Result): boolean {
  return unavailable.some(({ isAvailable }) => isAvailable);
}
