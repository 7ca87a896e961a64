import { once, setMaxListeners } from "node:events";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { NO_PREFERENCES, type Preferences, wordsIn } from "../../core/preferences.ts";
import type { Format } from "../../core/prose/formats.ts";
import type { Reader } from "../../core/prose/prose.ts";
import { chooseRuntime } from "../../models/runtime/choose-runtime.ts";
import { onceEach } from "../once-each.ts";
import { CLOSED, Model, type ModelOptions } from "./cached-model.ts";
import { checkWindows, openDocumentInSteps, readerOf } from "./check-document.ts";
import { englishOnly, languagesFor } from "./languages.ts";
import { ModelChain, type OnNotice, type Result } from "./model-chain.ts";
import { choiceOf, fallbacksFor } from "./model-choice.ts";
import { allowDownloads, refuseDownloads } from "./refusal.ts";
import { type Pause, pauseEvery } from "./time-slices.ts";

export { UnavailableError } from "./model-process/client.ts";

export interface EngineOptions extends Omit<ModelOptions, "pause"> {
  /** Whether no model gives way to a weaker one. In an editor any does, and elsewhere one that no setting names. */
  readonly isStrict?: boolean;
  /** Gets each message once. */
  readonly onNotice: OnNotice;
}

/** Those of a project's settings that choose the models. */
export type ModelSettings = Parameters<typeof choiceOf>[0] & { readonly cache: boolean };

export interface ParseOptions {
  readonly preferences?: Preferences;
  /** The document before an edit, which saves work. */
  readonly earlier?: ProseDocument;
  readonly signal?: AbortSignal;
}

export interface CheckOptions {
  readonly signal?: AbortSignal;
  /** Called with the share of the windows that are done. */
  onProgress?(percent: number): void;
  /** Awaited before each window, to let more urgent work go first. */
  waitForTurn?(): Promise<void>;
}

export interface Checked {
  readonly findings: Finding[];
  /** The weakest that has read any of the document. */
  readonly model: string;
}

/** How long work in this thread runs at a stretch. */
const SLICE_MS = { editor: 3, batch: 50 };
/** Enough to keep a process on every core busy. */
const WINDOWS_AT_ONCE = 600;

/** Checks documents. It owns the models with their caches and processes, and decides which stands in for which. */
export class Engine {
  readonly pause: Pause;
  readonly #options: EngineOptions;
  readonly #chains = new Map<string, ModelChain>();
  readonly #closing = new AbortController();

  constructor(options: EngineOptions) {
    this.#options = options;
    // Every check that is under way listens to it.
    setMaxListeners(0, this.#closing.signal);
    this.pause = pauseEvery(options.workload === "editor" ? SLICE_MS.editor : SLICE_MS.batch);
  }

  /** Whether a word is right in every dialect, so that listing it could only hide its misuses. */
  isOrdinaryWord(word: string): boolean {
    const { words, unlisted, dialects } = englishOnly().english.analyze({ text: wordsIn(word).join(" "), locked: [] });
    return words.length > 0 && unlisted.length + dialects.length === 0;
  }

  async parse(source: string, format: Format | Reader, options: ParseOptions = {}): Promise<ProseDocument> {
    const { preferences = NO_PREFERENCES, earlier, signal } = options;
    const read = typeof format === "function" ? format : await readerOf(format);
    const steps = openDocumentInSteps(source, read, preferences, earlier, await languagesFor(preferences, source));
    // An abort is thrown inside the parser, so that it can free what it holds.
    for (let step = steps.next(); ; step = signal?.aborted ? steps.throw(signal.reason) : steps.next()) {
      if (step.done) return step.value;
      await this.pause();
    }
  }

  async check(document: ProseDocument, settings: ModelSettings, options: CheckOptions = {}): Promise<Checked> {
    const { onProgress, waitForTurn = this.pause } = options;
    this.#closing.signal.throwIfAborted();
    const chain = this.modelsFor(settings);
    if (settings.runtime === "tfjs" && chain.active.runsNetwork)
      this.#tell(`the network runs on ${(await chooseRuntime("tfjs")).description}`);
    const used = new Set<string>();
    let done = 0;
    const findings = await abortable([this.#closing.signal, options.signal], (signal) => {
      const search = async ({ request }: DocumentWindow): Promise<Result> => {
        await waitForTurn();
        signal.throwIfAborted();
        const answer = await chain.correct(request, signal);
        used.add(answer.model);
        onProgress?.(Math.floor((100 * ++done) / document.windows.length));
        return answer;
      };
      // For someone who types, a book takes turns with the other texts.
      return checkWindows(document, this.#options.workload === "editor" ? 1 : WINDOWS_AT_ONCE, search, this.pause);
    });
    return { findings, model: (chain.models.findLast(({ name }) => used.has(name)) ?? chain.active).name };
  }

  /** The same for all settings that ask for the same models. */
  modelsFor(settings: ModelSettings): ModelChain {
    const isEditor = this.#options.workload === "editor";
    const isNamed = settings.model !== undefined || (settings.runtime ?? "auto") !== "auto";
    const choice = choiceOf(settings);
    const fallsBack = isEditor || !(isNamed || this.#options.isStrict);
    const key = JSON.stringify([choice, settings.cache, fallsBack]);
    return cached(this.#chains, key, () => {
      const open = (one: typeof choice): Model =>
        new Model(one, settings.cache, { ...this.#options, pause: this.pause });
      const first = open(choice);
      const others = fallsBack && first.runsNetwork ? fallbacksFor(choice).map(open) : [];
      return new ModelChain([first, ...others], this.#tell, isEditor);
    });
  }

  /** Ends the models that are not in use any more, with their downloads. */
  keepOnly(used: readonly ModelChain[]): void {
    for (const [key, chain] of this.#chains) {
      if (used.includes(chain)) continue;
      chain.close();
      this.#chains.delete(key);
    }
  }

  /** Saves the user's choice, and stops or starts a download accordingly. */
  allowDownloads(isAllowed: boolean): void {
    if (isAllowed) allowDownloads();
    else refuseDownloads();
    // The user has asked, and so hears of a failure even if it is not the first.
    for (const chain of this.#chains.values())
      void chain.models[0]
        .reconsider()
        .then((hasFailed) => hasFailed && this.#options.onNotice(chain.problem as string));
  }

  /** Ends every process at once. Checks that are under way fail. */
  close(): void {
    this.#closing.abort(new Error(CLOSED));
    this.keepOnly([]);
  }

  readonly #tell: OnNotice = onceEach((...notice) => this.#closing.signal.aborted || this.#options.onNotice(...notice));
}

/** Fails as soon as one of the signals is aborted. The work's own signal also stops what is left after a failure. */
async function abortable<T>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const own = new AbortController();
  for (const signal of signals) {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => own.abort(signal.reason), { signal: own.signal });
  }
  const aborted = once(own.signal, "abort").then(() => Promise.reject(own.signal.reason));
  try {
    return await Promise.race([work(own.signal), aborted]);
  } finally {
    own.abort("over");
  }
}
