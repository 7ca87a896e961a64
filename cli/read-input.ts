import { fstatSync, readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeFile, fileError, type TextFile } from "../api/files/text-file.ts";

export const STDIN = "-";

export async function inputBytes(path: string): Promise<Buffer> {
  return path === STDIN ? buffer(process.stdin) : readFileSync(path);
}

/** That of a pipe, or of a file that is not there, is 0. */
export function inputSize(path: string): number {
  return (path === STDIN ? fstatSync(process.stdin.fd) : statSync(path, { throwIfNoEntry: false }))?.size ?? 0;
}

/** Reads a file or stdin. An error names it. */
export async function readInput(path: string, encoding?: string): Promise<TextFile> {
  try {
    return decodeFile(path, await inputBytes(path), encoding);
  } catch (error) {
    throw inputError(path, error);
  }
}

export function inputError(path: string, error: unknown): Error {
  return fileError(path === STDIN ? "stdin" : path, error);
}
