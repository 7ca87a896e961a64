import { applyReplacements, countUpTo, type Replacement } from "../core/span.ts";

/** The tokens of a chunk: a run of text without spaces, with the space before it if there is one. */
export interface ChunkTokens {
  readonly tokens: readonly number[];
  /** Where each token ends in the chunk. */
  readonly ends: readonly number[];
}

export interface ChunkEncoder {
  encode(chunk: string): ChunkTokens;
  /** The tokens that stand before and after every text. */
  readonly opening: number;
  readonly closing: number;
}

/** The tokens from index `from` up to `to` give way to `inserted`. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly inserted: readonly number[];
}

/** A text as tokens. No token crosses a space, so a replacement is tokenized without the rest of the text. */
export class TokenizedText {
  readonly tokens: number[];
  readonly #ends: number[] = [0];
  readonly #text: string;
  readonly #encoder: ChunkEncoder;

  constructor(text: string, encoder: ChunkEncoder) {
    this.#text = text;
    this.#encoder = encoder;
    this.tokens = [encoder.opening];
    let offset = 0;
    for (const chunk of chunksOf(text)) {
      const { tokens, ends } = encoder.encode(chunk);
      for (const token of tokens) this.tokens.push(token);
      for (const end of ends) this.#ends.push(offset + end);
      offset += chunk.length;
    }
    this.tokens.push(encoder.closing);
    this.#ends.push(text.length + 1);
  }

  /** The index of the first token that reaches past an offset. */
  tokenAt(offset: number): number {
    return countUpTo(this.#ends, offset);
  }

  splice(replacement: Replacement): Splice {
    const start = Math.max(0, this.#text.lastIndexOf(" ", replacement.start));
    const space = this.#text.indexOf(" ", replacement.end);
    const end = space < 0 ? this.#text.length : space;
    const inserted: number[] = [];
    for (const chunk of chunksOf(applyReplacements(this.#text, [replacement], { start, end }))) {
      for (const token of this.#encoder.encode(chunk).tokens) inserted.push(token);
    }

    let from = this.tokenAt(start);
    let to = this.tokenAt(end);
    // Trimming stops at the replacement's end, so that rivals for one place rejoin the text at the same token.
    const rejoin = this.tokenAt(replacement.end);
    while (to > rejoin && inserted.at(-1) === this.tokens[to - 1]) {
      inserted.pop();
      to--;
    }
    let shared = 0;
    while (from < to && inserted[shared] === this.tokens[from]) {
      shared++;
      from++;
    }
    return { from, to, inserted: shared === 0 ? inserted : inserted.slice(shared) };
  }
}

function chunksOf(text: string): string[] {
  return text.includes(" ", 1) ? text.split(/(?= )/) : [text];
}

/** The sum of `values` from index `from` up to `to`, or to their end if that comes first. */
export function sumRange(values: readonly number[], from: number, to: number): number {
  let sum = 0;
  for (let index = from; index < to && index < values.length; index++) sum += values[index];
  return sum;
}
