import type { Checked, Engine, ModelSettings } from "../api/engine/engine.ts";
import type { ProseDocument } from "../core/document/document.ts";
import { clearProgress, showProgress } from "./terminal.ts";

/** In windows. Documents are read this far ahead of the one that is reported, so that no core waits. */
const ROOM = 600;

type Report = (checking: Promise<Checked>) => Promise<void>;

/** Reports on documents in their order, while a bounded number of later ones are being checked. */
export class Pipeline {
  readonly #engine: Engine;
  readonly #open: { readonly size: number; readonly ended: Promise<void> }[] = [];
  #last: Promise<void> = Promise.resolve();
  #filled = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Resolves when there is room for more. A document with a label shows its progress while it is waited for. */
  async add(document: ProseDocument, settings: ModelSettings, label: string, report: Report): Promise<void> {
    let isShown = false;
    const onProgress = (percent: number): void => void (isShown && showProgress(`${percent}% ${label}`));
    const checking = this.#engine.check(document, settings, { onProgress });
    this.#last = this.#last.then(() => {
      isShown = label !== "";
      onProgress(0);
      return report(isShown ? checking.finally(clearProgress) : checking);
    });
    // A failure is met in its turn, and thrown from here or from `drain`.
    for (const work of [checking, this.#last]) work.catch(() => {});
    const size = 1 + document.windows.length;
    this.#open.push({ size, ended: this.#last });
    this.#filled += size;
    // The newest work always stays open, or a long file would hold up the reading of the next.
    while (this.#filled > ROOM && this.#open.length > 1) {
      const [oldest] = this.#open.splice(0, 1);
      await oldest.ended;
      this.#filled -= oldest.size;
    }
  }

  drain(): Promise<void> {
    return this.#last;
  }
}
