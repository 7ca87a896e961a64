import type { Window } from "../prose/windows.ts";

/** A tagger that sees both sides of each word, and so says cheaply where an error may be. */
export interface Screen {
  tag(window: Window): Promise<Tags>;
}

/** The log-odds of a tag against `keep`, for the word or sign that begins at an offset of the window. */
export type Tags = (offset: number, tag: number) => number;

/** The log-odds where the screen has no opinion, and the least that it reports. */
export const LEAST_ODDS = -15;
