import type { Format } from "../../core/prose/formats.ts";
import { OPENING_LENGTH } from "../../core/prose/generated.ts";
import { decodeFile, encodingNamed, type TextFile } from "./text-file.ts";

/** The encoding that a document itself declares goes before the one that the user gives for all. */
export function decodeDocument(path: string, bytes: Buffer, format: Format, encoding?: string): TextFile {
  const declared = format.declaredEncoding?.exec(bytes.toString("latin1", 0, OPENING_LENGTH))?.[1];
  return decodeFile(path, bytes, declared ? encodingNamed(declared) : encoding);
}
