import { findingsIn, MOST_SHIFTS, priorShiftsOf, type Weighed, weigh } from "../../api/engine/check-document.ts";
import { isOutdated, type ModelChain, type Result } from "../../api/engine/model-chain.ts";
import type { Pause } from "../../api/engine/time-slices.ts";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { Parse } from "./parse.ts";

/** Nothing while no model has read the window. With `isLenient`, they are those that a text full of errors would get. */
type FindingsOf = (window: DocumentWindow, isLenient?: boolean) => readonly Finding[] | undefined;

interface Reading {
  /** An error stands for a window that no model could read. */
  readonly result: Result | Error;
  /** Whether it comes from the chosen models, and not from the one that reads between their runs. */
  readonly isFinal: boolean;
}

interface Decision {
  readonly result: Result;
  readonly weighed: readonly Weighed[];
  /** By the shifts of the prior. */
  readonly findings: Map<string, readonly Finding[]>;
}

/** What the models have made of the windows of one open document. */
export class WindowResults {
  readonly chosen: ModelChain;
  readonly #isHeldBack: () => boolean;
  /** By the window's key. */
  readonly #readings = new Map<string, Reading>();
  readonly #decisions = new WeakMap<DocumentWindow, Decision>();

  /** A reading that is not final counts only while the chosen models are held back. */
  constructor(chosen: ModelChain, isHeldBack: () => boolean) {
    this.chosen = chosen;
    this.#isHeldBack = isHeldBack;
  }

  /** Nothing while the window waits for a model. */
  of({ key }: DocumentWindow): Reading | undefined {
    const reading = this.#readings.get(key);
    if (!reading || !(reading.isFinal || this.#isHeldBack())) return undefined;
    return reading.result instanceof Error || !isOutdated(reading.result) ? reading : undefined;
  }

  add(window: DocumentWindow, result: Result | Error, author: ModelChain): void {
    if (this.of(window)?.isFinal) return;
    this.#readings.set(window.key, { result, isFinal: author === this.chosen });
  }

  /** Decides on a document's windows by the rate of errors in all that have a result so far. */
  deciderFor({ prose, allWindows }: Parse): FindingsOf {
    const weighed = allWindows.flatMap((window) => this.#decisionOn(window, prose)?.weighed ?? []);
    const own = priorShiftsOf(weighed, prose.wordCount);
    return (window, isLenient) => {
      const [decision, shifts] = [this.#decisionOn(window, prose), isLenient ? MOST_SHIFTS : own];
      if (!decision) return this.of(window) && [];
      const key = decision.weighed.length > 0 ? JSON.stringify(shifts) : "";
      return cached(decision.findings, key, () => findingsIn(window, decision.weighed, prose, shifts));
    };
  }

  /** Finds what is known already of a new parse, and decides on it. For a long document, that takes many slices. */
  async recall(parse: Parse, pause: Pause, signal: AbortSignal): Promise<void> {
    for (const window of parse.prose.windows) {
      await pause();
      signal.throwIfAborted();
      const stored = !this.#readings.get(window.key)?.isFinal && this.chosen.cached(window.request);
      if (stored) this.add(window, stored, this.chosen);
      this.#decisionOn(window, parse.prose);
    }
    const findingsOf = this.deciderFor(parse);
    for (const window of parse.prose.windows) {
      await pause();
      signal.throwIfAborted();
      findingsOf(window);
    }
    if (parse.part) return;
    const current = new Set(parse.allWindows.map(({ key }) => key));
    for (const key of this.#readings.keys()) if (!current.has(key)) this.#readings.delete(key);
  }

  #decisionOn(window: DocumentWindow, prose: ProseDocument): Decision | undefined {
    const result = this.of(window)?.result;
    if (!result || result instanceof Error) return undefined;
    if (this.#decisions.get(window)?.result !== result) {
      const weighed = weigh(window, result.correction, prose, result.decision);
      this.#decisions.set(window, { result, weighed, findings: new Map() });
    }
    return this.#decisions.get(window);
  }
}
