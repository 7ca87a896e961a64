import { EventEmitter, once } from "node:events";
import type { Checked, Engine, ModelSettings } from "../../api/engine/engine.ts";
import type { ModelChain } from "../../api/engine/model-chain.ts";
import { NGRAM_MODEL } from "../../api/engine/model-choice.ts";
import type { Settings } from "../../api/project/settings.ts";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { OpenDocuments } from "../documents/open-documents.ts";
import type { Parse } from "../documents/parse.ts";
import type { Status } from "../protocol/status.ts";
import { WindowQueue } from "./window-queue.ts";

interface Events {
  /** Its findings, or what it waits for, may have changed. */
  report: [document: OpenDocument];
  /** Follows the reports that it accounts for. */
  status: [status: Status];
  problem: [message: string];
}

/** While a long document is being read, findings go out this often. */
const REPORT_INTERVAL_MS = 200;
/** Reads the edits until the setting `runModel` lets a network run. */
const BETWEEN_RUNS = { model: NGRAM_MODEL, cache: false };

/** Decides which model reads which window next, and when findings are reported. */
export class Scheduler extends EventEmitter<Events> {
  readonly #engine: Engine;
  readonly #documents: OpenDocuments;
  /** Documents of different projects may use different models. */
  #queues: WindowQueue[] = [];
  readonly #queueOf = new Map<OpenDocument, WindowQueue>();
  /** A parse is ready when the results that were known before it have been found again. */
  readonly #isReady = new WeakMap<Parse, boolean>();
  /** The models that checked the last closed file. */
  #background?: ModelChain;
  readonly #unreported = new Set<OpenDocument>();
  #report?: NodeJS.Timeout;

  constructor(engine: Engine, documents: OpenDocuments) {
    super();
    this.#engine = engine;
    this.#documents = documents;
    documents.on("change", (document) => this.#update(document));
    this.setMaxListeners(0);
  }

  /** To be called when a model has loaded, failed or come back. */
  modelsChanged(): void {
    this.#wake();
    this.#reportSoon(this.#documents.all, 0);
  }

  /** The windows that keep a document's findings from being final. Any other unfinished work counts as one. */
  pendingIn(document: OpenDocument): number {
    const { findings, underlines, parse } = document;
    if (document.isSkipped) return Number(this.#unreported.has(document));
    const isFinished =
      this.#isParsed(document) &&
      !parse?.part &&
      !document.setup?.awaitsIndex &&
      !this.#unreported.has(document) &&
      findings.length === underlines.all.length;
    return Math.max(Number(!isFinished), this.#waitingIn(document));
  }

  /** The model whose findings a document shows. */
  modelOf(document: OpenDocument): string {
    const isRead = (): boolean | undefined => document.parse?.allWindows.every((one) => this.#hasResult(document, one));
    const standIn = this.#standInFor(document);
    return (standIn && !isRead() ? standIn : this.#queueOf.get(document))?.chain.active.name ?? NGRAM_MODEL;
  }

  /** Why a part of a document could not be checked. */
  failureIn(document: OpenDocument): string | undefined {
    const results = document.parse?.allWindows.map((one) => this.#queueOf.get(document)?.resultOf(document, one));
    return document.failure ?? results?.find((result) => result instanceof Error)?.message;
  }

  /** Checks a file that is not open, giving way to the open ones before each window. */
  checkInBackground(prose: ProseDocument, settings: Settings, signal: AbortSignal): Promise<Checked> {
    this.#background = this.#engine.modelsFor(settings);
    return this.#engine.check(prose, settings, { signal, waitForTurn: () => this.whenIdle(signal) });
  }

  /** Resolves when no one is writing, and no open document waits for a model. */
  async whenIdle(signal: AbortSignal): Promise<void> {
    await this.#engine.pause();
    const isBusy = (): boolean =>
      this.#documents.all.some(({ state }) => state !== "idle") || this.#queues.some(({ isRunning }) => isRunning);
    while (isBusy()) await once(this, "status", { signal });
  }

  #newQueue(chain: ModelChain): WindowQueue {
    const queue: WindowQueue = new WindowQueue(chain, {
      pause: this.#engine.pause,
      documents: () => this.#documents.all.filter((one) => (this.#standInFor(one) ?? this.#queueOf.get(one)) === queue),
      wants: (document, window) => this.#isParsed(document) && !this.#hasResult(document, window),
      // The user is looking at the last edit.
      onResult: (document) => this.#reportSoon([document], document.isJustEdited ? 0 : REPORT_INTERVAL_MS),
      onFailure: (error) => this.emit("problem", error.message),
      onDone: () => this.#reportSoon([], 0),
    });
    return queue;
  }

  #update(document: OpenDocument): void {
    const { parse, setup, state, failure } = document;
    if (failure) this.emit("problem", `${document.text.uri} is not checked: ${failure}`);
    if (!setup || setup.skipped || state === "closed") this.#queueOf.delete(document);
    else this.#queueOf.set(document, this.#queueFor(setup.settings));
    this.#dropUnusedQueues();
    if (parse && !this.#isReady.has(parse)) void this.#recall(document, parse);
    this.#wake();
    // A parse or a result is about to follow, unless it takes long.
    const isEarly = state !== "closed" && !document.isSkipped && !this.#isParsed(document);
    this.#reportSoon([document], isEarly ? REPORT_INTERVAL_MS : 0);
  }

  async #recall(document: OpenDocument, parse: Parse): Promise<void> {
    this.#isReady.set(parse, false);
    await this.#queueOf.get(document)?.recall(document, parse);
    await this.#standInFor(document)?.recall(document, parse);
    this.#isReady.set(parse, true);
    if (document.parse === parse) this.#update(document);
  }

  #queueFor(settings: ModelSettings): WindowQueue {
    const chain = this.#engine.modelsFor(settings);
    const queue = this.#queues.find((one) => one.chain === chain) ?? this.#newQueue(chain);
    if (!this.#queues.includes(queue)) this.#queues.push(queue);
    return queue;
  }

  /** When no document is left, the last models stay loaded for the next one. */
  #dropUnusedQueues(): void {
    const standIns = [...this.#queueOf.keys()].flatMap((document) => this.#standInFor(document) ?? []);
    const used = new Set([...this.#queueOf.values(), ...standIns]);
    if (used.size === 0 || used.size === this.#queues.length) return;
    this.#queues = [...used];
    const chains = this.#queues.map(({ chain }) => chain);
    this.#engine.keepOnly(this.#background ? [...chains, this.#background] : chains);
  }

  #wake(): void {
    for (const queue of this.#queues) queue.wake();
  }

  #isParsed({ parse }: OpenDocument): boolean {
    return parse !== undefined && this.#isReady.get(parse) === true;
  }

  /** Set while the setting `runModel` keeps the chosen network from reading a document. */
  #standInFor(document: OpenDocument): WindowQueue | undefined {
    const when = document.setup?.settings.runModel;
    const isDue = when === "typing" || document.occasion === when || document.occasion === "request";
    return isDue || !this.#queueOf.get(document)?.chain.active.runsNetwork ? undefined : this.#queueFor(BETWEEN_RUNS);
  }

  #hasResult(document: OpenDocument, window: DocumentWindow): boolean {
    return this.#queueOf.get(document)?.resultOf(document, window) !== undefined;
  }

  #waitingIn(document: OpenDocument): number {
    const standIn = this.#standInFor(document);
    const windows = document.parse?.allWindows ?? [];
    return windows.filter((one) => !this.#hasResult(document, one) && !standIn?.resultOf(document, one)).length;
  }

  #reportSoon(changed: readonly OpenDocument[], delay: number): void {
    for (const document of changed) this.#unreported.add(document);
    if (this.#report && delay > 0) return;
    clearTimeout(this.#report);
    this.#report = setTimeout(() => this.#reportNow(), delay);
  }

  #reportNow(): void {
    this.#report = undefined;
    const changed = [...this.#unreported].filter(({ state }) => state !== "closed");
    this.#unreported.clear();
    for (const document of changed) {
      const { parse, underlines } = document;
      if (document.isSkipped) underlines.clear();
      else if (parse && this.#isParsed(document)) {
        const [chosen, standIn] = [this.#queueOf.get(document), this.#standInFor(document)];
        underlines.refresh(
          parse.prose,
          parse.part,
          chosen?.deciderFor(document, parse),
          standIn?.deciderFor(document, parse),
        );
      }
      this.emit("report", document);
    }
    this.emit("status", this.status);
  }

  /** It is about the document that was touched last. */
  get status(): Status {
    const front = this.#documents.all.find((document) => this.#queueOf.has(document));
    const chain =
      (front && this.#queueOf.get(front)?.chain) ??
      this.#background ??
      (this.#queues[0] ?? this.#queueFor(BETWEEN_RUNS)).chain;
    const [chosen] = chain.models;
    return {
      model: front ? this.modelOf(front) : chain.active.name,
      pending: this.#documents.all.reduce((sum, document) => sum + this.pendingIn(document), 0),
      scored: chosen.scored,
      installing: chosen.installing,
      problem: chain.problem,
      isRefused: (chosen.problem && chosen.isRefused) || undefined,
    };
  }
}
