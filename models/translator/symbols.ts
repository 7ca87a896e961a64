// How text becomes the encoder-decoder's symbols. A line break opens each output, and ends each input and output.

import type { OutputSymbols } from "../../core/translator.ts";
import { createSubwordEncoder, type TokenizerDescription, tokenBytes } from "../network/subwords.ts";
import { TokenizedText } from "../tokenized-text.ts";

export interface Symbols extends OutputSymbols {
  source(text: string): number[];
  target(text: string): number[];
}

/** Letters in and out. Any that the alphabet lacks is read as one unknown letter, which is never written. */
export function letterSymbols(alphabet: readonly string[]): Symbols {
  const spellings = ["", "", ...alphabet];
  const [edge, unknown] = [0, 1];
  const ids = new Map(spellings.map((letter, id) => [letter, id]));
  const symbolsOf = (text: string): number[] => [...Array.from(text, (letter) => ids.get(letter) ?? unknown), edge];
  const same = (text: string): string => text;
  return { edge, spellings, toUnits: same, fromUnits: same, source: symbolsOf, target: symbolsOf };
}

/** Bytes in, since a typo leaves most of a word's bytes and hardly any of its subwords; subwords out. */
export function byteSymbols(tokenizer: TokenizerDescription): Symbols {
  const encoder = createSubwordEncoder(tokenizer);
  return {
    edge: encoder.closing,
    spellings: tokenBytes(tokenizer).with(encoder.closing, ""),
    toUnits: (text) => Buffer.from(text).toString("latin1"),
    fromUnits: (units) => Buffer.from(units, "latin1").toString(),
    source: (text) => [...Buffer.from(`${text}\n`)],
    target: (text) => new TokenizedText(text, encoder).tokens.slice(1),
  };
}

/** How far the output has got before each of its symbols. */
export function offsetsOf(target: readonly number[], { spellings }: Symbols): number[] {
  let offset = 0;
  return target.map((symbol) => {
    offset += spellings[symbol].length;
    return offset - spellings[symbol].length;
  });
}
