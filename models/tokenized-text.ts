import { countUpTo, type Replacement } from "../core/span.ts";

/** The tokens of a chunk: a run of text without spaces, with the space before it if there is one. */
export interface ChunkTokens {
  readonly tokens: readonly number[];
  /** Where each token ends in the chunk. */
  readonly ends: readonly number[];
}

export interface ChunkEncoder {
  encode(chunk: string): ChunkTokens;
  /** The token that the model was trained to see first, if it has one. It stands before `opening`. */
  readonly start?: number;
  /** The tokens that stand before and after every text. */
  readonly opening: number;
  readonly closing: number;
}

/** The tokens from index `from` up to `to` are replaced by `inserted`. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly inserted: readonly number[];
}

/** A text as tokens. No token crosses a space, so a replacement is tokenized without the rest of the text. */
export class TokenizedText {
  readonly tokens: number[];
  readonly #ends: number[];
  readonly #text: string;
  readonly #encoder: ChunkEncoder;

  constructor(text: string, encoder: ChunkEncoder) {
    this.#text = text;
    this.#encoder = encoder;
    this.tokens = encoder.start === undefined ? [encoder.opening] : [encoder.start, encoder.opening];
    this.#ends = this.tokens.map(() => 0);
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

  splice({ start, end, text }: Replacement): Splice {
    const opening = Math.max(0, this.#text.lastIndexOf(" ", start));
    const space = this.#text.indexOf(" ", end);
    const closing = space < 0 ? this.#text.length : space;
    const changed = this.#text.slice(opening, start) + text + this.#text.slice(end, closing);
    const inserted = changed.includes(" ", 1)
      ? chunksOf(changed).flatMap((chunk) => this.#encoder.encode(chunk).tokens)
      : this.#encoder.encode(changed).tokens;
    let [from, to] = [this.tokenAt(opening), this.tokenAt(closing)];
    let [first, last] = [0, inserted.length];
    // Trimming stops at the replacement's end, so that all candidates for one span rejoin the text at the same token.
    while (this.#ends[to - 1] > end && last > 0 && inserted[last - 1] === this.tokens[to - 1]) {
      last--;
      to--;
    }
    while (from < to && first < last && inserted[first] === this.tokens[from]) {
      first++;
      from++;
    }
    return { from, to, inserted: last - first === inserted.length ? inserted : inserted.slice(first, last) };
  }
}

function chunksOf(text: string): string[] {
  return text.includes(" ", 1) ? text.split(/(?= )/) : [text];
}
