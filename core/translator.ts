/** The symbols that a translator writes. */
export interface OutputSymbols {
  /** What each symbol adds to the output. */
  readonly spellings: readonly string[];
  /** The symbol that ends an output. */
  readonly edge: number;
  /** A text in the units that `spellings` are in, and back. */
  toUnits(text: string): string;
  fromUnits(units: string): string;
}

/** Rewrites a text symbol by symbol. Which texts are worth writing is the search's affair. */
export interface Translator extends OutputSymbols {
  /** The longest text that it was trained on, in characters. */
  readonly longest: number;
  /** Reads some texts for as long as `search` runs. */
  read<T>(texts: readonly string[], search: (translation: Translation) => T): T;
}

export interface Translation {
  /** An empty output for each text. */
  readonly starts: readonly Output[];
  /** Computes all in one batch. */
  extend(outputs: readonly Output[]): Prediction[];
  /** The log-probability that each text is written as the given one. */
  logProbabilities(written: readonly string[]): number[];
}

/** The beginning of an output. */
export interface Output {
  /** The index of its text. */
  readonly text: number;
  readonly units: string;
  readonly lastSymbol: number;
  readonly logProbability: number;
  /** The translator's own. */
  readonly state: Float32Array;
}

export interface Prediction {
  /** Of each symbol as the next. */
  readonly logProbabilities: Float32Array;
  outputWith(symbol: number): Output;
}
