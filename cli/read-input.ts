import { createReadStream, fstatSync, readFileSync, statSync } from "node:fs";
import { decodeFile, fileError, type TextFile } from "../api/files/text-file.ts";
import { assertSize } from "../core/prose/prose.ts";

export const STDIN = "-";

/** A document's bytes. A pipe has no size to ask for, so it is refused as soon as it has given too many. */
export async function inputBytes(path: string, limit?: number): Promise<Buffer> {
  assertSize(inputSize(path), limit);
  if (path !== STDIN && statSync(path).isFile()) return readFileSync(path);
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of path === STDIN ? process.stdin : createReadStream(path)) {
    size += part.length;
    assertSize(size, limit);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

/** That of a pipe, or of a file that is not there, is 0. */
export function inputSize(path: string): number {
  return (path === STDIN ? fstatSync(process.stdin.fd) : statSync(path, { throwIfNoEntry: false }))?.size ?? 0;
}

/** Reads a file or stdin of any size. An error names it. */
export async function readInput(path: string, encoding?: string): Promise<TextFile> {
  try {
    return decodeFile(path, await inputBytes(path, Number.POSITIVE_INFINITY), encoding);
  } catch (error) {
    throw inputError(path, error);
  }
}

export function inputError(path: string, error: unknown): Error {
  return fileError(path === STDIN ? "stdin" : path, error);
}
