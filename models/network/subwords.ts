import { Tokenizer } from "@huggingface/tokenizers";
import { memoized } from "../../core/helpers/memo.ts";
import type { ChunkEncoder } from "../tokenized-text.ts";

const CACHED_CHUNKS = 50_000;

/** The contents of a `tokenizer.json`. */
export interface TokenizerDescription {
  readonly added_tokens?: readonly { readonly id: number; readonly content: string }[];
  /** The start token, where `tokenizer_config.json` asks for one. */
  readonly bos_token?: string;
  readonly model: {
    readonly vocab: Record<string, number>;
    readonly merges?: readonly unknown[];
    readonly byte_fallback?: boolean;
  };
}

/** SentencePiece would put a space before each chunk, and a chunk brings its own. */
const MARKED_SPACES = { normalizer: { type: "Replace", pattern: { String: " " }, content: "▁" }, pre_tokenizer: null };
const BYTES = 256;

/** Byte-pair encoding, on bytes as in GPT-2 or on characters as in Llama 2. Texts stand between line breaks. */
export function createSubwordEncoder(description: TokenizerDescription): ChunkEncoder {
  const isByteLevel = !description.model.byte_fallback;
  // Without added tokens, a literal "<|endoftext|>" in a document stays text.
  const tokenizer = new Tokenizer({ ...description, ...(isByteLevel ? {} : MARKED_SPACES), added_tokens: [] }, {});
  const bytesIn = (spelling: string): number =>
    isByteLevel ? spelling.length : Buffer.byteLength(spelling.replace(/^<0x..>$|▁/g, " "));
  const encode: ChunkEncoder["encode"] = memoized(CACHED_CHUNKS, (chunk) => {
    const { ids, tokens } = tokenizer.encode(chunk, { add_special_tokens: false });
    return { tokens: ids, ends: tokenEnds(chunk, tokens.map(bytesIn)) };
  });
  const [lineBreak] = encode("\n").tokens;
  return { encode, start: startTokenOf(description, tokenizer), opening: lineBreak, closing: lineBreak };
}

/** Llama's models predict badly without their start token, which the tokenizer's post-processor puts before a text. */
function startTokenOf(
  { added_tokens, bos_token, model }: TokenizerDescription,
  tokenizer: Tokenizer,
): number | undefined {
  const [processed, plain] = [true, false].map((add) => tokenizer.tokenize("a", { add_special_tokens: add })[0]);
  const start = processed === plain ? bos_token : processed;
  if (start === undefined) return undefined;
  return added_tokens?.find(({ content }) => content === start)?.id ?? model.vocab[start];
}

/** GPT-2's tokenizer as it stood after some merges. Its tokens are numbered in the order in which they were made. */
export function firstMerges(gpt2: TokenizerDescription, count: number): TokenizerDescription {
  const vocab = Object.fromEntries(Object.entries(gpt2.model.vocab).filter(([, id]) => id < vocabularyAfter(count)));
  return Object.assign({}, gpt2, {
    added_tokens: [],
    model: { ...gpt2.model, vocab, merges: gpt2.model.merges?.slice(0, count) },
  });
}

export function vocabularyAfter(merges: number): number {
  return BYTES + merges;
}

/** The bytes of each token of a byte-level tokenizer, as Latin-1. It spells unprintable bytes from U+0100 up. */
export function tokenBytes({ model }: TokenizerDescription): string[] {
  const bytes = Array.from({ length: BYTES }, (_, byte) => String.fromCharCode(byte));
  const unprintable = bytes.filter((byte) => !/[!-~¡-¬®-ÿ]/.test(byte));
  return Object.entries(model.vocab)
    .sort((a, b) => a[1] - b[1])
    .map(([spelling]) => spelling.replace(/./g, (letter) => unprintable[letter.charCodeAt(0) - BYTES] ?? letter));
}

function tokenEnds(chunk: string, lengths: readonly number[]): number[] {
  const endOfByte: number[] = [];
  let offset = 0;
  for (const character of chunk) {
    offset += character.length;
    for (let byte = Buffer.byteLength(character); byte > 0; byte--) endOfByte.push(offset);
  }
  let bytes = 0;
  return lengths.map((length) => {
    bytes += length;
    return endOfByte[bytes - 1] ?? chunk.length;
  });
}
