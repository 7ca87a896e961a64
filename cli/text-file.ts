import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

export const STDIN = "-";

export interface TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  /** Without the byte order mark. */
  readonly text: string;
}

export async function readTextFile(path: string): Promise<TextFile> {
  try {
    const bytes = path === STDIN ? await buffer(process.stdin) : readFileSync(path);
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
    if (text.includes("\0"))
      throw new Error("holds NUL bytes, so it is not text, or is UTF-16 without a byte order mark");
    return { path, bytes, text };
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Another text in the encoding of a file, with its byte order mark. */
export function encodeLike({ bytes }: TextFile, text: string): Buffer {
  const marked = getBOMEncoding(bytes);
  if (!marked) return Buffer.from(text);
  const encoded = Buffer.from(`\ufeff${text}`, marked === "utf-8" ? "utf8" : "utf16le");
  return marked === "utf-16be" ? encoded.swap16() : encoded;
}

export function fileError(path: string, error: unknown): Error {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  const cause =
    code === "ERR_ENCODING_INVALID_ENCODED_DATA"
      ? "is not valid UTF-8; save it in that encoding"
      : getSystemErrorMap().get(errno ?? 0)?.[1];
  return new Error(`${path === STDIN ? "stdin" : path}: ${cause ?? message}`);
}
