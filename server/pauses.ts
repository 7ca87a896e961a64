import type { OpenDocument } from "./open-document.ts";

/** What follows an edit, each after its own pause in typing, in milliseconds. */
const PAUSES = { read: 40, preview: 500, readWhole: 400, writingEnd: 2500 };
/** The pause before a whole reading is at least this many times as long as the last one took. */
const PATIENCE = 2;

export type Pause = keyof typeof PAUSES;

/** The timers of each document. A new edit starts them again. */
export class Pauses {
  readonly #timers = new Map<OpenDocument, Map<Pause, NodeJS.Timeout>>();

  after(pause: Pause, document: OpenDocument, act: () => void): void {
    const timers = this.#timers.get(document) ?? new Map<Pause, NodeJS.Timeout>();
    const least = pause === "readWhole" ? PATIENCE * document.reading.milliseconds : 0;
    clearTimeout(timers.get(pause));
    this.#timers.set(document, timers.set(pause, setTimeout(act, Math.max(PAUSES[pause], least))));
  }

  cancel(document: OpenDocument): void {
    for (const timer of this.#timers.get(document)?.values() ?? []) clearTimeout(timer);
    this.#timers.delete(document);
  }
}
