import type { Window } from "../prose/windows.ts";

/** A small network that sees both sides of each word, and so says cheaply where an error may be, and what was meant. */
export interface Screen {
  read(window: Window): Promise<Screening>;
}

/** Offsets are those at which a word or a sign of the window begins. */
export interface Screening {
  /** For each tag, its log-odds against `keep`. */
  tagOdds(offset: number): Float32Array;
  /** The highest of those for any slip. */
  slipOdds(offset: number): number;
  /** The log-probability that a word was meant, if the typed one is wrong. */
  meant(offset: number, word: string): number;
}

/** The log-odds where the screen has no opinion, and the least that it reports. */
export const NO_ODDS = -15;
