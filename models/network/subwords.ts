import { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import type { ChunkEncoder, ChunkTokens } from "../tokenized-text.ts";

const CACHED_CHUNKS = 50_000;

/** Byte-level byte-pair encoding from the contents of a `tokenizer.json`. Texts stand between line breaks. */
export function createSubwordEncoder(description: object): ChunkEncoder {
  // Without added tokens, a literal "<|endoftext|>" in a document stays text.
  const tokenizer = new Tokenizer({ ...description, added_tokens: [] }, {});
  const cache = new LRUCache<string, ChunkTokens>({
    max: CACHED_CHUNKS,
    memoMethod(chunk) {
      const { ids, tokens } = tokenizer.encode(chunk, { add_special_tokens: false });
      return { tokens: ids, ends: tokenEnds(chunk, tokens) };
    },
  });
  const [lineBreak] = cache.memo("\n").tokens;
  return { encode: (chunk) => cache.memo(chunk), opening: lineBreak, closing: lineBreak };
}

/** A byte-level token is spelled with one character for each of its bytes. */
function tokenEnds(chunk: string, spellings: readonly string[]): number[] {
  const endOfByte: number[] = [];
  let offset = 0;
  for (const character of chunk) {
    offset += character.length;
    for (let byte = Buffer.byteLength(character); byte > 0; byte--) endOfByte.push(offset);
  }
  let bytes = 0;
  return spellings.map((spelling) => {
    bytes += spelling.length;
    return endOfByte[bytes - 1];
  });
}
