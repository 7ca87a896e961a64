// From a document's bytes to the text that its format reads.
import type { Format } from "../../core/prose/formats.ts";
import { HEAD_LENGTH } from "../../core/prose/generated.ts";
import { decodeFile, encodingNamed, type TextFile } from "./text-file.ts";

/** The encoding that a document itself declares goes before the one that the user gives for all. */
export async function decodeDocument(
  path: string,
  bytes: Buffer,
  format: Format,
  encoding?: string,
): Promise<TextFile> {
  if (format.isArchive) return { path, bytes, encoding: "utf-8", text: await unpackedText(bytes, format) };
  const declared = format.declaredEncoding?.exec(bytes.toString("latin1", 0, HEAD_LENGTH))?.[1];
  return decodeFile(path, bytes, declared ? encodingNamed(declared) : encoding);
}

async function unpackedText(bytes: Buffer, { languageIds: [id] }: Format): Promise<string> {
  if (id === "email") return (await import("./mail.ts")).mailText(bytes);
  const [{ Archive }, { partsOf }] = [await import("./archive.ts"), await import("./archive-parts.ts")];
  return (await partsOf(new Archive(bytes), id)).xml;
}
