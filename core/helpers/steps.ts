/** A long computation that yields wherever it can be paused. */
export type Steps<T> = Generator<void, T, void>;

export function runAtOnce<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

export function* flatMapInSteps<T, U>(items: readonly T[], map: (item: T, index: number) => readonly U[]): Steps<U[]> {
  const results: U[] = [];
  for (const [index, item] of items.entries()) {
    for (const result of map(item, index)) results.push(result);
    yield;
  }
  return results;
}
