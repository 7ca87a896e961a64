import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { findingsIn } from "../api/engine/check-document.ts";
import type { ResultCache } from "../api/engine/result-cache.ts";
import type { Correction, Corrector } from "../core/corrector.ts";
import type { DecisionModel } from "../core/decision/decision-model.ts";
import type { DocumentWindow } from "../core/document/document.ts";
import type { Finding } from "../core/finding.ts";
import type { OpenDocument } from "./open-document.ts";
import type { FindingsOf } from "./underlines.ts";

/** Results outlive their windows for a while, for undo. */
const REMEMBERED_WINDOWS = 300;
/** While the user writes, a slow model reads only the windows within this many characters. */
const NEARBY = 500;

export interface LaneParts {
  readonly corrector: Corrector;
  readonly decision: DecisionModel;
  readonly cache?: ResultCache;
  /** Those that it is to work on now, the most urgent first. */
  documents(): readonly OpenDocument[];
  /** Whether a window takes so long that the next edit must not be left waiting behind one. */
  readonly isSlow?: boolean;
  /** Whether its result for a window is still of use. */
  wants(window: DocumentWindow): boolean;
  onResult(key: string): void;
  /** The lane rests until it is woken again. */
  onFailure(error: Error): void;
}

/** One model's way through the open documents, a window at a time. */
export class Lane {
  /** How many windows the model has been given. */
  scored = 0;
  readonly #parts: LaneParts;
  readonly #remembered = new LRUCache<string, Correction>({ max: REMEMBERED_WINDOWS });
  /** For each window of the open documents, however large these are. One without a result has been looked for. */
  #current = new Map<string, Correction | undefined>();
  readonly #findings = new WeakMap<DocumentWindow, readonly Finding[]>();
  #queue?: Iterator<DocumentWindow, void>;
  #running = false;

  constructor(parts: LaneParts) {
    this.#parts = parts;
  }

  has({ key }: DocumentWindow): boolean {
    return this.#current.get(key) !== undefined;
  }

  readonly findingsOf: FindingsOf = (window, prose) => {
    const correction = this.#current.get(window.key);
    if (correction && !this.#findings.has(window))
      this.#findings.set(window, findingsIn(window, correction, prose, this.#parts.decision));
    return this.#findings.get(window);
  };

  /** Keeps the results of exactly these documents at hand, and takes up work on them afresh. */
  wake(documents: readonly OpenDocument[]): void {
    const current = new Map<string, Correction | undefined>();
    for (const { key, request } of documents.flatMap(({ reading }) => reading.allWindows)) {
      current.set(
        key,
        this.#current.has(key)
          ? this.#current.get(key)
          : (this.#remembered.get(key) ?? this.#parts.cache?.get(request)),
      );
    }
    this.#current = current;
    this.#queue = this.#waiting();
    if (!this.#running) void this.#run();
  }

  /** Until it is woken again. */
  rest(): void {
    this.#queue = undefined;
  }

  async #run(): Promise<void> {
    const { corrector, cache, onResult, onFailure } = this.#parts;
    this.#running = true;
    try {
      for (let next = this.#queue?.next().value; next; next = this.#queue?.next().value) {
        const { key, request } = next;
        // Another editor may have been here meanwhile.
        let correction = cache?.get(request);
        if (!correction) {
          correction = await corrector.correct(request);
          this.scored++;
          cache?.set(request, correction);
        }
        this.#remembered.set(key, correction);
        this.#current.set(key, correction);
        onResult(key);
        await nextTurn();
      }
    } catch (error) {
      onFailure(error as Error);
    } finally {
      this.#running = false;
    }
  }

  /** In each document, the windows nearest to the last edit come first. An edit puts the rest off until it is read. */
  *#waiting(): Generator<DocumentWindow, void> {
    const isWaiting = (window: DocumentWindow): boolean => !this.has(window) && this.#parts.wants(window);
    for (const { reading, focus, isBeingWritten } of this.#parts.documents()) {
      const staysNear = isBeingWritten && this.#parts.isSlow;
      const distance = ({ placed: { source } }: DocumentWindow): number =>
        Math.max(source.start - focus, focus - source.end, 0);
      for (const windows of [reading.latest?.prose.windows ?? [], reading.allWindows]) {
        for (const window of windows.filter(isWaiting).sort((a, b) => distance(a) - distance(b))) {
          if (staysNear && distance(window) > NEARBY) break;
          if (reading.latest && isWaiting(window)) yield window;
        }
      }
      if (staysNear) return;
    }
  }
}
