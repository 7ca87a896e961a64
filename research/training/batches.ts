import { type Random, shuffled } from "../evaluation/random.ts";

/** A batch is full at the first of these. Tokens include padding. */
export interface BatchSize {
  readonly sequences: number;
  readonly tokens: number;
}

/** Examples of about the same length share a batch, so that little of it is padding. */
export function inBatches<T>(
  examples: readonly T[],
  lengthOf: (example: T) => number,
  size: BatchSize,
  random: Random,
): T[][] {
  const batches: T[][] = [];
  for (const example of shuffled(examples, random).sort((a, b) => lengthOf(a) - lengthOf(b))) {
    const last = batches.at(-1);
    if (last && last.length < size.sequences && (last.length + 1) * lengthOf(example) <= size.tokens)
      last.push(example);
    else batches.push([example]);
  }
  return shuffled(batches, random);
}
