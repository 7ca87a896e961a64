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

async function unpackedText(bytes: Buffer, format: Format): Promise<string> {
  if (format.languageIds[0] === "email") return (await import("./mail.ts")).mailText(bytes);
  const [{ Archive }, { partsOf, textOfParts }] = await Promise.all([
    import("./archive.ts"),
    import("./archive-parts.ts"),
  ]);
  return textOfParts(await partsOf(new Archive(bytes), format));
}
