import { readFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import iconv from "iconv-lite";

export interface TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  /** Without the byte order mark. */
  readonly text: string;
  readonly encoding: string;
}

export class BinaryFileError extends Error {}

export function readTextFile(path: string, encoding?: string): TextFile {
  return decodeFile(path, readFileSync(path), encoding);
}

/** A byte order mark goes before `encoding`. */
export function decodeFile(path: string, bytes: Buffer, encoding = "utf-8"): TextFile {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  if (!decoder.encoding.startsWith("utf-16") && bytes.includes(0))
    throw new BinaryFileError(
      "holds NUL bytes: it is binary, or UTF-16 without a byte order mark, which needs --encoding",
    );
  try {
    return { path, bytes, text: decoder.decode(bytes), encoding: decoder.encoding };
  } catch {
    throw new Error(
      `is not valid ${decoder.encoding.toUpperCase()}; save it as UTF-8, or name a document's encoding with --encoding`,
    );
  }
}

/** The name of an encoding, in its usual form. It throws for one that does not exist. */
export function encodingNamed(label: string): string {
  return new TextDecoder(label).encoding;
}

/** Another text in the encoding of a file, with its byte order mark. */
export function encodeLike(file: TextFile, text: string): Buffer {
  const encode = (one: string): Buffer =>
    iconv.encode(one, file.encoding, { addBOM: getBOMEncoding(file.bytes) !== null });
  const bytes = encode(text);
  if (!encode(file.text).equals(file.bytes) || decodeFile(file.path, bytes, file.encoding).text !== text)
    throw new Error(`cannot be written back exactly in ${file.encoding}, so it was left alone`);
  return bytes;
}

export function fileError(path: string, error: unknown): Error {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new Error(`${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
}
