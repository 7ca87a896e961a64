import type { FindingKind } from "./finding.ts";
import type { Window } from "./prose/windows.ts";
import type { Word } from "./prose/words.ts";
import type { Span } from "./span.ts";

/** Takes a window of prose and returns scored alternatives. Equal requests give equal results, so they can be cached. */
export interface Corrector {
  correct(request: CorrectionRequest): Promise<Correction>;
}

export interface CorrectionRequest extends Window {
  /** The document's terms that this window uses, and the terms and user's words that it may have misspelled. */
  readonly terms: readonly string[];
  /** The kinds of slip that need not be looked for. */
  readonly skipKinds?: readonly FindingKind[];
  /** That of the window's language, unless it is English. */
  readonly dictionary?: Dictionary;
}

/** Names a Hunspell dictionary. */
export interface Dictionary {
  readonly locale: string;
  /** Of its two files, without their endings. */
  readonly path: string;
  /** Of both, so that cached results lapse when they change. */
  readonly checksum: string;
}

export interface Correction {
  /** They may overlap. */
  readonly detections: readonly Detection[];
}

export const NO_CORRECTION: Correction = { detections: [] };

/** A word, or a run of words, that may be wrong. All scores are in nats. */
export interface Detection extends Span {
  readonly typed: string;
  /** Its row in `SLIPS`, if the alternatives mend a slip and no misspelling. */
  readonly slip?: string;
  /** Set if the n-gram model has scored it in the language model's place, because the screen left little doubt. */
  readonly isRough?: boolean;
  /** Whether a hyphen or a slash ties it to another word. */
  readonly tied: boolean;
  readonly opensSentence: boolean;
  /** Of the typed text, after what precedes it. */
  readonly logProbability: number;
  /** The score of the best reading that changes these words as part of another span, or 0. */
  readonly rivalScore: number;
  readonly screen?: ScreenOdds;
  /** Best first. */
  readonly alternatives: readonly Alternative[];
}

/** The screen's log-odds that a word is misspelled, that it holds a slip, and that a neighbour is wrong. */
export interface ScreenOdds {
  readonly misspelled: number;
  readonly slip: number;
  readonly neighbours: number;
  /** The share of the window's other words that it expects to be misspelled. */
  readonly typoShare: number;
}

export interface Alternative {
  readonly text: string;
  /** The log-odds of this text against the typed one: the language model's gains less the channel's cost. */
  readonly score: number;
  readonly channelCost: number;
  readonly edits: number;
  /** How well attested the confusion is, or 0 if it is not a known one. */
  readonly confusion: number;
  /** The language model's gain on the words themselves, on the next two tokens, and on a few more. */
  readonly wordGain: number;
  readonly followingGain: number;
  readonly furtherGain: number;
  readonly ngramGain: number;
  /** The screen's log-odds for this very alternative. */
  readonly screenOdds?: number;
}

/** For an alternative that no language model has scored. */
export const UNSCORED = { channelCost: 0, confusion: 0, wordGain: 0, followingGain: 0, furtherGain: 0, ngramGain: 0 };

/** For a corrector that has only alternatives to tell of some words. */
export function bareDetection(text: string, first: Word, end: number, alternatives: Alternative[]): Detection {
  const { start, tied, opensSentence } = first;
  return {
    start,
    end,
    typed: text.slice(start, end),
    tied,
    opensSentence,
    logProbability: 0,
    rivalScore: 0,
    alternatives,
  };
}
