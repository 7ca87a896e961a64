// A ZIP file of XML parts.
import { posix } from "node:path";
import AdmZip from "adm-zip";
import { DomUtils, parseDocument } from "htmlparser2";
import { cached } from "../../core/helpers/memo.ts";
import { LARGEST_DOCUMENT } from "../../core/prose/prose.ts";
import { decodeFile, encodeLike } from "./text-file.ts";

export const ENCRYPTED = "is encrypted; save a copy without a password";

export class Archive {
  readonly #zip: AdmZip;
  readonly #unpacked = new Map<string, Buffer>();
  readonly #trees = new Map<string, ReturnType<typeof parseDocument>>();
  #room = LARGEST_DOCUMENT;

  constructor(bytes: Buffer) {
    // Word puts an encrypted document into the container of its old format.
    if (bytes.toString("hex", 0, 4) === "d0cf11e0") throw new Error(`${ENCRYPTED}, or is in Word's old format`);
    // OpenDocument needs its first entry to stay first.
    this.#zip = unlessDamaged(() => new AdmZip(bytes, { noSort: true, readEntries: true }));
  }

  has(part: string): boolean {
    return this.#zip.getEntry(part) !== null;
  }

  /** A part that is not there is empty. */
  bytesOf(part: string): Buffer {
    return cached(this.#unpacked, part, () => {
      const entry = this.#zip.getEntry(part);
      if (entry?.header.encrypted) throw new Error(ENCRYPTED);
      // The library unpacks no more than this.
      this.#room -= entry?.header.size ?? 0;
      if (this.#room < 0)
        throw new Error(`is over the limit of ${LARGEST_DOCUMENT / 1e6} MB of text when it is unpacked`);
      return unlessDamaged(() => entry?.getData() ?? Buffer.alloc(0));
    });
  }

  textOf(part: string): string {
    const bytes = this.bytesOf(part);
    return unlessDamaged(() => decodeFile(part, bytes).text);
  }

  /** The attributes of each element of some name, whatever its prefix. */
  lookUp(part: string, element: string): Record<string, string>[] {
    const root = cached(this.#trees, part, () => parseDocument(this.textOf(part), { xmlMode: true }));
    return DomUtils.findAll(({ name }) => name.split(":").at(-1) === element, root).map(({ attribs }) => attribs);
  }

  /** In Microsoft's formats, the part that the others belong to. */
  get main(): string {
    return this.related(/officeDocument$/, "")[0] ?? "word/document.xml";
  }

  /** The parts that one points to, by the relationships of some types or with some id. The package itself is "". */
  related(types: RegExp, part: string = this.main, id?: string): string[] {
    return this.lookUp(relationshipsOf(part), "Relationship")
      .filter(({ Id, Type, TargetMode }) => types.test(Type) && TargetMode !== "External" && Id === (id ?? Id))
      .map(({ Target }) => posix.resolve("/", posix.dirname(part), Target).slice(1));
  }

  /** A part keeps its encoding. */
  write(part: string, text: string): void {
    const bytes = encodeLike(decodeFile(part, this.bytesOf(part)), text);
    if (this.has(part)) this.#zip.updateFile(part, bytes);
    else this.#zip.addFile(part, bytes);
    this.#unpacked.set(part, bytes);
  }

  toBuffer(): Buffer {
    return unlessDamaged(() => this.#zip.toBuffer());
  }
}

export function relationshipsOf(part: string): string {
  return posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);
}

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`is a damaged archive: ${(error as Error).message.replace("ADM-ZIP: ", "")}`);
  }
}
