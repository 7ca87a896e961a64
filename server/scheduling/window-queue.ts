import { LRUCache } from "lru-cache";
import { findingsIn, MOST_SHIFTS, priorShiftsOf, type Weighed, weigh } from "../../api/engine/check-document.ts";
import { isOutdated, type ModelChain, type Result } from "../../api/engine/model-chain.ts";
import type { Pause } from "../../api/engine/time-slices.ts";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Parse } from "../documents/parse.ts";
import type { FindingsOf } from "../documents/underlines.ts";

/** Results outlive their windows for a while, for undo. */
const RECENT_WINDOWS = 300;
/** While the user writes, a network reads only within this many characters, so that no edit waits behind other work. */
const NEARBY = 500;

export interface QueueOptions {
  readonly pause: Pause;
  /** Those to work on now, the most urgent first. */
  documents(): readonly OpenDocument[];
  /** Whether a window's result would be of use now. */
  wants(document: OpenDocument, window: DocumentWindow): boolean;
  onResult(document: OpenDocument): void;
  onFailure(error: Error): void;
  /** No window is left for now. */
  onDone(): void;
}

interface Decision {
  readonly result: Result;
  readonly weighed: readonly Weighed[];
  /** By the shifts of the prior. */
  readonly findings: Map<string, readonly Finding[]>;
}

/** Takes the windows of the open documents to one chain of models, one at a time, and keeps the results. */
export class WindowQueue {
  readonly chain: ModelChain;
  isRunning = false;
  readonly #options: QueueOptions;
  /** By the window's key. An error stands for a window that no model could read. */
  readonly #results = new WeakMap<OpenDocument, Map<string, Result | Error>>();
  readonly #recent = new LRUCache<string, Result>({ max: RECENT_WINDOWS });
  readonly #decisions = new WeakMap<DocumentWindow, Decision>();
  #waiting?: Iterator<[OpenDocument, DocumentWindow], void>;

  constructor(chain: ModelChain, options: QueueOptions) {
    this.chain = chain;
    this.#options = options;
  }

  resultOf(document: OpenDocument, { key }: DocumentWindow): Result | Error | undefined {
    const result = this.#results.get(document)?.get(key);
    return result && !(result instanceof Error) && isOutdated(result) ? undefined : result;
  }

  /** Decides on a document's windows by the rate of errors in all that have a result so far. */
  deciderFor(document: OpenDocument, { prose, allWindows }: Parse): FindingsOf {
    const weighed = allWindows.flatMap((window) => this.#decisionOn(document, window, prose)?.weighed ?? []);
    const own = priorShiftsOf(weighed, prose.wordCount);
    return (window, isLenient) => {
      const [decision, shifts] = [this.#decisionOn(document, window, prose), isLenient ? MOST_SHIFTS : own];
      if (!decision) return this.resultOf(document, window) && [];
      const key = decision.weighed.length > 0 ? JSON.stringify(shifts) : "";
      return cached(decision.findings, key, () => findingsIn(window, decision.weighed, prose, shifts));
    };
  }

  #decisionOn(document: OpenDocument, window: DocumentWindow, prose: ProseDocument): Decision | undefined {
    const result = this.resultOf(document, window);
    if (!result || result instanceof Error) return undefined;
    if (this.#decisions.get(window)?.result !== result) {
      const weighed = weigh(window, result.correction, prose, result.decision);
      this.#decisions.set(window, { result, weighed, findings: new Map() });
    }
    return this.#decisions.get(window);
  }

  /** Finds what is known already of a new parse, and decides on it. For a long document, that takes many slices. */
  async recall(document: OpenDocument, parse: Parse): Promise<void> {
    const results = this.#resultsOf(document);
    for (const window of parse.prose.windows) {
      await this.#options.pause();
      if (document.parse !== parse) return;
      const known = results.get(window.key) ?? this.#recent.get(window.key) ?? this.chain.cached(window.request);
      if (known) results.set(window.key, known);
      this.#decisionOn(document, window, parse.prose);
    }
    const findingsOf = this.deciderFor(document, parse);
    for (const window of parse.prose.windows) {
      await this.#options.pause();
      if (document.parse !== parse) return;
      findingsOf(window);
    }
    if (parse.part) return;
    const current = new Set(parse.allWindows.map(({ key }) => key));
    for (const [key, result] of results) {
      if (current.has(key)) continue;
      results.delete(key);
      if (!(result instanceof Error)) this.#recent.set(key, result);
    }
  }

  /** Orders the work afresh, and takes it up. */
  wake(): void {
    this.#waiting = this.#inOrder();
    if (!this.isRunning) void this.#run();
  }

  #resultsOf(document: OpenDocument): Map<string, Result | Error> {
    return cached(this.#results, document, () => new Map());
  }

  async #run(): Promise<void> {
    const { pause, documents, onResult, onFailure, onDone } = this.#options;
    let next = this.#waiting?.next().value;
    if (!next) return;
    this.isRunning = true;
    for (; next; next = this.#waiting?.next().value) {
      const [document, { key, request }] = next;
      const result = await this.chain.correct(request).catch((error: Error) => error);
      // The document may have been closed, or given to other models, meanwhile.
      if (result instanceof Error && !documents().includes(document)) continue;
      if (result instanceof Error) onFailure(result);
      else this.#recent.set(key, result);
      this.#resultsOf(document).set(key, result);
      onResult(document);
      await pause();
    }
    this.isRunning = false;
    onDone();
  }

  /** In each document, the windows nearest to the last edit come first. */
  *#inOrder(): Generator<[OpenDocument, DocumentWindow], void> {
    for (const document of this.#options.documents()) {
      const { parse, focus } = document;
      const staysNear = document.isBeingWritten && this.chain.active.runsNetwork;
      const isWaiting = (window: DocumentWindow): boolean =>
        !this.resultOf(document, window) && this.#options.wants(document, window);
      const distance = ({ placed: { source } }: DocumentWindow): number =>
        Math.max(source.start - focus, focus - source.end, 0);
      for (const windows of parse ? [parse.prose.windows, parse.allWindows] : []) {
        const waiting = windows.filter((window) => !(staysNear && distance(window) > NEARBY) && isWaiting(window));
        for (const window of waiting.sort((a, b) => distance(a) - distance(b)))
          if (isWaiting(window)) yield [document, window];
      }
      if (staysNear) return;
    }
  }
}
