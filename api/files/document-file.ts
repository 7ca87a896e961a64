// From a document's name to its format, and from its bytes to the text that the format reads.
import { extname } from "node:path";
import { type Format, formatOfFile, formatOfScript, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { HEAD_LENGTH } from "../../core/prose/generated.ts";
import { decodeFile, encodingNamed, type TextFile } from "./text-file.ts";

/** Without an ending, it is a script if its first line says so, and else plain text if the user has named it. */
export function formatOfName(name: string, readOpening: () => string, isNamed = true): Format | undefined {
  const format = formatOfFile(name);
  return format || extname(name) ? format : (formatOfScript(readOpening()) ?? (isNamed ? PLAIN_TEXT : undefined));
}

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
