/** In windows. Documents are read this far ahead of the one that is reported, so that no core waits. */
const ROOM = 600;

/** Lets work that has begun end in its order, while a bounded amount of later work begins. */
export class Pipeline {
  readonly #open: { readonly size: number; readonly ended: Promise<void> }[] = [];
  #last: Promise<void> = Promise.resolve();
  #filled = 0;

  /** `end` runs after that of all earlier work. Resolves when there is room for more. */
  async add(size: number, end: () => Promise<void>): Promise<void> {
    this.#last = this.#last.then(end);
    // A failure is thrown from here or from `drain`.
    this.#last.catch(() => {});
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
