import type { Inputs } from "./operations.ts";

/** Reads one sequence. Each of its outputs has a row for every token. */
export type Encoder = (inputs: Required<Inputs>) => Promise<Float32Array[]>;

/** A causal network that scores tokens arranged in a tree, resuming from states that it computed before. */
export interface Network {
  /** The floats that one token leaves for later ones: its keys and values in every layer. */
  readonly stateWidth: number;
  readonly positions: number;
  forward(batch: Batch): Promise<BatchResult>;
}

export interface Batch extends Inputs {
  /** [earlier tokens, stateWidth] */
  readonly past: Float32Array;
  /** [tokens, earlier tokens + tokens]: 0 where a token sees another, `MASKED` where it does not. */
  readonly mask: Float32Array;
  /** For each token, the mask's column of the one before it, or -1. */
  readonly parents: Int32Array;
  /** Which log-probabilities to return: that of `pickedTokens[i]` after the token in row `pickedRows[i]`. */
  readonly pickedRows: Int32Array;
  readonly pickedTokens: Int32Array;
}

export interface BatchResult {
  readonly logProbabilities: Float32Array;
  /** [tokens, stateWidth] */
  readonly states: Float32Array;
}

/** Larger batches are no faster, and each token holds a vocabulary's worth of floats while it runs. */
export const BATCH_TOKENS = 64;
export const MASKED = -1e9;
