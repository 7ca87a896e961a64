import { accessSync, closeSync, constants, openSync, readFileSync, readSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import iconv from "iconv-lite";
import { writeAtomically } from "../../models/storage/atomic-write.ts";

export interface TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  /** Without the byte order mark. */
  readonly text: string;
  readonly encoding: string;
}

export interface StreamedLine {
  readonly text: string;
  /** Of the whole stream. */
  readonly encoding: string;
  readonly hasMark: boolean;
}

type Decoder = InstanceType<typeof TextDecoder>;

export class BinaryFileError extends Error {}

export function readTextFile(path: string): TextFile {
  // A link to a device would never end.
  if (!statSync(path).isFile()) throw new Error("is not an ordinary file");
  return decodeFile(path, readFileSync(path));
}

/** A file's first bytes, as text for patterns that look for ASCII. That reads alike in any encoding, but for UTF-16's zeros. */
export function readOpening(path: string, length: number): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const [opening, descriptor] = [Buffer.allocUnsafe(length), openSync(path, "r")];
  try {
    return opening.toString("utf8", 0, readSync(descriptor, opening)).replace(/^[\ufeff\ufffd]+|\0/g, "");
  } finally {
    closeSync(descriptor);
  }
}

/** A byte order mark goes before `encoding`. */
export function decodeFile(path: string, bytes: Buffer, encoding?: string): TextFile {
  const decoder = decoderFor(bytes, encoding);
  return { path, bytes, text: decode(decoder, bytes, false), encoding: decoder.encoding };
}

/** Bytes that are not valid become U+FFFD. */
export function decodeLoosely(bytes: Buffer, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes);
}

/** The lines of a stream of any size, each with its ending. */
export async function* streamLines(parts: AsyncIterable<Buffer>, encoding?: string): AsyncGenerator<StreamedLine> {
  let decoder: Decoder | undefined;
  let [rest, hasMark] = ["", false];
  for await (const part of parts) {
    hasMark ||= !decoder && getBOMEncoding(part) !== null;
    decoder ??= decoderFor(part, encoding);
    const lines = (rest + decode(decoder, part, true)).split(/(?<=\n|\r(?=[^\n]))(?=.)/s);
    rest = lines.at(-1)?.endsWith("\n") ? "" : (lines.pop() as string);
    for (const text of lines) yield { text, encoding: decoder.encoding, hasMark };
  }
  if (decoder) rest += decode(decoder, Buffer.alloc(0), false);
  if (decoder && rest !== "") yield { text: rest, encoding: decoder.encoding, hasMark };
}

function decoderFor(opening: Buffer, encoding = "utf-8"): Decoder {
  return new TextDecoder(getBOMEncoding(opening) ?? encoding, { fatal: true });
}

function decode(decoder: Decoder, bytes: Buffer, stream: boolean): string {
  if (!decoder.encoding.startsWith("utf-16") && bytes.includes(0))
    throw new BinaryFileError(
      "holds NUL bytes: it is binary, or UTF-16 without a byte order mark, which needs --encoding",
    );
  try {
    return decoder.decode(bytes, { stream });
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
  const hasMark = getBOMEncoding(file.bytes) !== null;
  if (!encodeText(file.text, file.encoding, hasMark).equals(file.bytes)) throw inexact(file.encoding);
  return encodeText(text, file.encoding, hasMark);
}

export function encodeText(text: string, encoding: string, addBOM: boolean): Buffer {
  const bytes = iconv.encode(text, encoding, { addBOM });
  if (new TextDecoder(encoding, { ignoreBOM: !addBOM }).decode(bytes) !== text) throw inexact(encoding);
  return bytes;
}

function inexact(encoding: string): Error {
  return new Error(`cannot be written back exactly in ${encoding}, so it was left alone`);
}

/** Writes another text into a file, unless that has changed since it was read. */
export function replaceText(file: TextFile, text: string): void {
  // The atomic write renames over the file, which would get past a read-only mode.
  accessSync(file.path, constants.W_OK);
  const bytes = encodeLike(file, text);
  writeAtomically(file.path, bytes, () => {
    const present = readFileSync(file.path);
    // The same fixes may already have been made through another hard link.
    if (!present.equals(file.bytes) && !present.equals(bytes))
      throw new Error("changed while it was being checked, so it was left alone");
  });
}

export function fileError(path: string, error: unknown): Error {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new Error(`${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
}
