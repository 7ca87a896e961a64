// A run passes over all the weights, which costs as much as twenty tokens. So the batches of several windows share one.
import { BATCH_TOKENS, type Batch, type BatchResult, MASKED, type Network } from "../network/network.ts";
import type { NetworkSize } from "../network/operations.ts";

/**
 * Each batch attends in a block of its own, padded to whole vectors and to several rows. The kernels then add up its numbers
 * in the same order whatever shares the run, so that its results are the same to the last bit.
 */
const PADDING = { columns: 16, rows: 2 };

/** Gathers the batches that are asked for in one turn of the event loop. `run` returns their results end to end. */
export function shareRuns(stateWidth: number, run: (batches: Batch[]) => Promise<BatchResult>): Network["forward"] {
  let open: { batches: Batch[]; tokens: number; picks: number; result: Promise<BatchResult> } | undefined;
  return async (batch) => {
    if (!open || open.tokens + batch.tokens.length > BATCH_TOKENS) {
      const batches: Batch[] = [];
      const result = new Promise(setImmediate).then(() => {
        if (open?.batches === batches) open = undefined;
        return run(batches);
      });
      open = { batches, tokens: 0, picks: 0, result };
    }
    const { tokens, picks, result } = open;
    open.batches.push(batch);
    open.tokens += batch.tokens.length;
    open.picks += batch.pickedRows.length;
    const { logProbabilities, states } = await result;
    return { logProbabilities: logProbabilities.subarray(picks), states: states.subarray(tokens * stateWidth) };
  };
}

/** The graph's inputs, each with its shape. The rows of keys are those of all the pasts, and then of all the tokens. */
export function inputsOfRun(
  batches: readonly Batch[],
  { stateWidth, vocabularySize }: NetworkSize,
): Record<string, [Int32Array | Float32Array, number[]]> {
  const height = Math.max(PADDING.rows, ...batches.map(({ tokens }) => tokens.length));
  const seen = batches.map(({ mask, tokens }) => mask.length / tokens.length);
  const width = PADDING.columns * Math.ceil(Math.max(...seen) / PADDING.columns);
  const past = new Float32Array(batches.reduce((sum, batch) => sum + batch.past.length, 0));
  const mask = new Float32Array(batches.length * height * width).fill(MASKED);
  const [queryRows, keyRows] = [height, width].map((size) => new Int32Array(batches.length * size));
  const [paddedRows, pickedRows]: number[][] = [[], []];
  let pastRows = 0;
  for (const [block, batch] of batches.entries()) {
    const [first, earlier] = [paddedRows.length, batch.past.length / stateWidth];
    past.set(batch.past, pastRows * stateWidth);
    for (let row = 0; row < earlier; row++) keyRows[block * width + row] = pastRows++;
    for (const row of batch.tokens.keys()) {
      queryRows[block * height + row] = first + row;
      keyRows[block * width + earlier + row] = past.length / stateWidth + first + row;
      mask.set(batch.mask.subarray(row * seen[block], (row + 1) * seen[block]), (block * height + row) * width);
      paddedRows.push(block * height + row);
    }
    for (const row of batch.pickedRows) pickedRows.push(first + row);
  }
  // The output layer is a fifth of the work, and context needs none. A run needs at least one row.
  const rows = [...new Set([...pickedRows, paddedRows.length - 1])];
  const all = (key: "tokens" | "positions" | "pickedTokens"): number[] => batches.flatMap((batch) => [...batch[key]]);
  const picks = all("pickedTokens").map((token, at) => rows.indexOf(pickedRows[at]) * vocabularySize + token);
  const list = (values: number[]): [Int32Array, number[]] => [Int32Array.from(values), [values.length]];
  return {
    tokens: list(all("tokens")),
    positions: [Int32Array.from(all("positions")), [1, paddedRows.length]],
    past: [past, [pastRows, stateWidth]],
    mask: [mask, [batches.length, 1, 1, height, width]],
    queryRows: [queryRows, [batches.length, height]],
    keyRows: [keyRows, [batches.length, width]],
    paddedRows: list(paddedRows),
    rows: list(rows),
    picks: list(picks),
  };
}
