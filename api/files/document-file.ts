// From a document's bytes to the text that its format reads. That of an archive is its XML parts, one after another.
import { posix } from "node:path";
import type AdmZip from "adm-zip";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Format } from "../../core/prose/formats.ts";
import { HEAD_LENGTH } from "../../core/prose/generated.ts";
import { LARGEST_DOCUMENT } from "../../core/prose/prose.ts";
import { decodeFile, encodingNamed, type TextFile } from "./text-file.ts";

/** Gives the attributes of each element of some name in a part, or nothing if there is no such part. */
type Lookup = (part: string, element: string) => Record<string, string>[];

const ENCRYPTED = "is encrypted; save a copy without a password";
/** For each format, the parts to read in their order. Styles come first, and the first after them must exist. */
const PARTS: Record<string, (lookUp: Lookup) => { styles?: string; parts: string[]; isEncrypted?: boolean }> = {
  docx(lookUp) {
    const related = (folder: string, part: string, type: RegExp): string[] =>
      lookUp(posix.join(folder, "_rels", `${part}.rels`), "Relationship").flatMap(({ Type, Target }) =>
        type.test(Type) ? posix.resolve("/", folder, Target).slice(1) : [],
      );
    const [main = "word/document.xml"] = related("", "", /officeDocument$/);
    const others = (type: RegExp): string[] => related(posix.dirname(main), posix.basename(main), type);
    return { styles: others(/\/styles$/)[0], parts: [main, ...others(/\/(?:footnotes|endnotes|header|footer)$/)] };
  },
  odt: (lookUp) => ({
    styles: "styles.xml",
    parts: ["content.xml"],
    isEncrypted: lookUp("META-INF/manifest.xml", "encryption-data").length > 0,
  }),
  epub(lookUp) {
    const contents = lookUp("META-INF/container.xml", "rootfile")[0]?.["full-path"] ?? "";
    const files = new Map(lookUp(contents, "item").map(({ id, href }) => [id, decodeURIComponent(href)]));
    const parts = lookUp(contents, "itemref").map(({ idref }) =>
      posix.join(posix.dirname(contents), files.get(idref) ?? idref),
    );
    // Fonts are often scrambled, which does no harm.
    const locked = lookUp("META-INF/encryption.xml", "CipherReference").map(({ URI }) => decodeURIComponent(URI));
    return { parts, isEncrypted: parts.some((part) => locked.includes(part)) };
  },
};

/** The encoding that a document itself declares goes before the one that the user gives for all. */
export async function decodeDocument(
  path: string,
  bytes: Buffer,
  format: Format,
  encoding?: string,
): Promise<TextFile> {
  if (format.isArchive) return { path, bytes, encoding: "utf-8", text: await archiveText(bytes, format) };
  const declared = format.declaredEncoding?.exec(bytes.toString("latin1", 0, HEAD_LENGTH))?.[1];
  return decodeFile(path, bytes, declared ? encodingNamed(declared) : encoding);
}

async function archiveText(bytes: Buffer, format: Format): Promise<string> {
  // Word puts an encrypted document into the container of its old format.
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") throw new Error(`${ENCRYPTED}, or is in Word's old format`);
  const Zip = (await import("adm-zip")).default;
  const entries = unlessDamaged(() => new Map(new Zip(bytes).getEntries().map((entry) => [entry.entryName, entry])));
  let room = LARGEST_DOCUMENT;
  function textOf(entry: AdmZip.IZipEntry | undefined): string {
    if (entry?.header.encrypted) throw new Error(ENCRYPTED);
    // The library unpacks no more than this.
    room -= entry?.header.size ?? 0;
    if (room < 0) throw new Error(`is over the limit of ${LARGEST_DOCUMENT / 1e6} MB of text when it is unpacked`);
    return entry ? unlessDamaged(() => decodeFile("", entry.getData()).text) : "";
  }
  const {
    styles = "",
    parts,
    isEncrypted,
  } = PARTS[format.languageIds[0]]((part, element) =>
    DomUtils.findAll(
      ({ name }) => name.split(":").at(-1) === element,
      parseDocument(textOf(entries.get(part)), { xmlMode: true }),
    ).map(({ attribs }) => attribs),
  );
  if (isEncrypted) throw new Error(ENCRYPTED);
  const lacking = parts.length === 0 ? "its list of contents" : parts.find((part) => !entries.has(part));
  if (lacking) throw new Error(`is a damaged archive: it lacks ${lacking}`);
  return [styles, ...parts].map((part) => textOf(entries.get(part))).join("\n");
}

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`is a damaged archive: ${(error as Error).message.replace("ADM-ZIP: ", "")}`);
  }
}
