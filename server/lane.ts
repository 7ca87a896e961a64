import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Correction } from "../core/corrector.ts";
import type { DocumentWindow } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { type Checker, findingsIn } from "../workspace/checker.ts";
import type { FindingsOf, OpenDocument } from "./open-document.ts";

/** Results outlive their windows for a while, for undo and for a document that is opened again. */
const REMEMBERED_WINDOWS = 4000;

export interface LaneHost {
  /** The most urgent first. */
  documents(): readonly OpenDocument[];
  /** Whether this lane's result for a window is still of use. */
  wants(window: DocumentWindow): boolean;
  onResult(key: string): void;
  onFailure(error: Error): void;
}

/** One model's way through the open documents, a window at a time. There is no queue to go stale: each turn looks afresh. */
export class Lane {
  readonly checker: Checker;
  /** How many windows the model has been given. */
  scored = 0;
  readonly #host: LaneHost;
  readonly #remembered = new LRUCache<string, Correction>({ max: REMEMBERED_WINDOWS });
  /** Those of the open documents, however large these are. */
  #current = new Map<string, Correction>();
  readonly #findings = new WeakMap<DocumentWindow, readonly Finding[]>();
  #running = false;
  #stopped = false;

  constructor(checker: Checker, host: LaneHost) {
    this.checker = checker;
    this.#host = host;
  }

  has({ key }: DocumentWindow): boolean {
    return this.#current.has(key);
  }

  readonly findingsOf: FindingsOf = (window, prose) => {
    const correction = this.#current.get(window.key);
    if (correction && !this.#findings.has(window))
      this.#findings.set(window, findingsIn(window, correction, prose, this.checker.decision));
    return this.#findings.get(window);
  };

  /** Keeps the results of exactly these windows at hand. */
  retain(keys: Iterable<string>): void {
    const current = new Map<string, Correction>();
    for (const key of keys) {
      const correction = this.#current.get(key) ?? this.#remembered.get(key);
      if (correction) current.set(key, correction);
    }
    this.#current = current;
  }

  wake(): void {
    if (this.#running) return;
    this.#running = true;
    this.#run().catch((error) => {
      if (!this.#stopped) this.#host.onFailure(error);
    });
  }

  stop(): void {
    this.#stopped = true;
  }

  async #run(): Promise<void> {
    for (let next = this.#next(); next; next = this.#next()) {
      const { key, request } = next;
      const correction = await this.checker.corrector.correct(request);
      if (this.#stopped) return;
      this.scored++;
      this.#remembered.set(key, correction);
      this.#current.set(key, correction);
      this.#host.onResult(key);
      // An embedded model never waits for anything, and requests must still be answered.
      await nextTurn();
    }
    this.#running = false;
  }

  /** The waiting window nearest to the last edit, in the most urgent document that has one. */
  #next(): DocumentWindow | undefined {
    for (const document of this.#stopped ? [] : this.#host.documents()) {
      let nearest: DocumentWindow | undefined;
      let least = Number.POSITIVE_INFINITY;
      for (const window of document.prose?.windows ?? []) {
        const { start, end } = window.placed.source;
        const distance = Math.max(start - document.focus, document.focus - end, 0);
        if (distance < least && !this.has(window) && this.#host.wants(window)) [nearest, least] = [window, distance];
      }
      if (nearest) return nearest;
    }
    return undefined;
  }
}
