import { setImmediate as nextTurn } from "node:timers/promises";

/** Long work awaits this often, so that its thread can still answer requests and signals. */
export type Pause = () => Promise<void> | undefined;

/** The pause gives way to the event loop once the work has run for this long, and does nothing before. */
export function pauseEvery(milliseconds: number): Pause {
  let sliceEnds = 0;
  let pausing: Promise<void> | undefined;
  async function giveWay(): Promise<void> {
    // The LSP library takes one turn to read a message, and another to handle it.
    await nextTurn();
    await nextTurn();
    sliceEnds = performance.now() + milliseconds;
    pausing = undefined;
  }
  return () => {
    if (performance.now() >= sliceEnds) pausing ??= giveWay();
    return pausing;
  };
}
