import { type Checker, checkDocument } from "../api/engine/check-document.ts";
import {
  DEFAULT_MODEL,
  decisionFor,
  EMBEDDED_MODELS,
  FALLBACK_MODEL,
  fallbackNotice,
  isAtHand,
  type ModelChoice,
  openCorrector,
} from "../api/engine/models.ts";
import { isRefused, refusalReason } from "../api/engine/refusal.ts";
import { ResultCache } from "../api/engine/result-cache.ts";
import { ModelPool } from "../api/model-process/pool.ts";
import type { Settings } from "../api/project/settings.ts";
import type { Corrector } from "../core/corrector.ts";
import type { ProseDocument } from "../core/document/document.ts";
import type { Finding } from "../core/finding.ts";
import { chooseRuntime } from "../models/runtime/choose-runtime.ts";
import { clearProgress, showInstallProgress, showProgress, tell } from "./terminal.ts";

/** From this much input on, a network and an embedded model gain by several processes. */
const LARGE_INPUT_BYTES = { network: 15_000, embedded: 150_000 };

export interface CheckersOptions {
  /** The flag. A model that was asked for in this way is downloaded even after a refusal. */
  readonly model?: string;
  readonly strict?: boolean;
}

/** The models of one run. None is loaded before a window needs it. */
export class Checkers {
  readonly #options: CheckersOptions;
  readonly #inputBytes: number;
  readonly #loaded = new Map<string, Checker>();
  readonly #cachedOnly = new Map<string, Checker & { readonly cache: ResultCache }>();
  readonly #pools: ModelPool[] = [];

  constructor(options: CheckersOptions, inputBytes: number) {
    this.#options = options;
    this.#inputBytes = inputBytes;
  }

  /** Only the default model gives way to the embedded one. A model or a runtime that was asked for by name must run. */
  async checkerFor(settings: Settings, document: ProseDocument): Promise<Checker> {
    const { model = DEFAULT_MODEL, channel, runtime, cache } = settings;
    const key = JSON.stringify([model, channel, runtime, cache]);
    let checker = this.#loaded.get(key);
    try {
      checker ??= cache ? this.#fromCache(key, { model, channel, runtime }, document) : undefined;
      if (checker) return checker;
      checker = await this.#load({ model, channel, runtime }, cache);
    } catch (error) {
      const reason = (error as Error).message;
      if (settings.model !== undefined || runtime !== "auto" || this.#options.strict)
        throw new Error(`${model} is not available: ${reason}`);
      tell(fallbackNotice(model, reason));
      checker = await this.#load({ model: FALLBACK_MODEL, channel }, cache);
    }
    this.#loaded.set(key, checker);
    return checker;
  }

  close(): void {
    for (const pool of this.#pools) pool.close();
  }

  #fromCache(key: string, choice: ModelChoice, { windows }: ProseDocument): Checker | undefined {
    // With tfjs, the user is told which back end runs, and that takes loading it.
    if (!isAtHand(choice.model) || choice.runtime === "tfjs") return undefined;
    let checker = this.#cachedOnly.get(key);
    if (!checker) {
      const cache = new ResultCache(choice);
      // Another process may still sweep a result away.
      checker = {
        model: choice.model,
        cache,
        corrector: cache.before(this.#poolFor(choice)),
        decision: decisionFor(choice),
      };
      this.#cachedOnly.set(key, checker);
    }
    const { cache } = checker;
    return windows.every(({ request }) => cache.get(request)) ? checker : undefined;
  }

  async #load(choice: ModelChoice, isCached: boolean): Promise<Checker> {
    const { model, runtime } = choice;
    if (isRefused(model) && model !== this.#options.model) throw new Error(refusalReason(model));
    const isEmbedded = EMBEDDED_MODELS.includes(model);
    if (runtime === "tfjs" && !isEmbedded) tell(`the network runs on ${(await chooseRuntime(runtime)).description}`);
    showProgress(`Loading ${model}`);
    const decision = decisionFor(choice);
    let corrector: Corrector;
    if (isEmbedded && this.#inputBytes < LARGE_INPUT_BYTES.embedded) corrector = await openCorrector(choice);
    else {
      const pool = this.#poolFor(choice);
      if (!isEmbedded) await pool.load();
      corrector = pool;
    }
    return { model, decision, corrector: isCached ? new ResultCache(choice).before(corrector) : corrector };
  }

  #poolFor(choice: ModelChoice): ModelPool {
    const pool = new ModelPool(
      choice,
      this.#inputBytes >= LARGE_INPUT_BYTES.network && choice.runtime !== "tfjs",
      showInstallProgress,
    );
    this.#pools.push(pool);
    return pool;
  }
}

/** Starts the check. The returned function waits for it, and shows its progress meanwhile. */
export function startCheck(checker: Checker, document: ProseDocument, label: string): () => Promise<Finding[]> {
  let isWatched = false;
  const checking = checkDocument(checker, document, (done) => {
    if (isWatched) showProgress(`${Math.floor((100 * done) / document.windows.length)}% ${label}`);
  });
  // Its failure is met when it is waited for.
  checking.catch(() => {});
  return () => {
    isWatched = true;
    return checking.finally(clearProgress);
  };
}
