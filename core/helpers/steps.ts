import { setImmediate } from "node:timers/promises";

/** A long computation that yields wherever it can be paused. */
export type Steps<T> = Generator<void, T, void>;

const SLICE_MILLISECONDS = 10;

export function runAtOnce<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Lets the thread do other work every few milliseconds. Rejects with an `AbortError` if the signal is aborted. */
export async function runInSlices<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  for (let began = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - began < SLICE_MILLISECONDS) continue;
    // The error is thrown inside the computation, so that it can free what it holds.
    await setImmediate(undefined, { signal }).catch((error) => steps.throw(error));
    began = performance.now();
  }
}

export function* flatMapInSteps<T, U>(items: readonly T[], map: (item: T, index: number) => readonly U[]): Steps<U[]> {
  const results: U[] = [];
  for (const [index, item] of items.entries()) {
    for (const result of map(item, index)) results.push(result);
    yield;
  }
  return results;
}
