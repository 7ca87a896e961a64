// Which parts of an archive hold its prose. Its text is their XML, one after another.
import { posix } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Span } from "../../core/span.ts";
import { type Archive, ENCRYPTED } from "./archive.ts";
import { parseMail } from "./mail.ts";
import { decodeFile } from "./text-file.ts";

type Part = Span & { readonly name: string };

/** Diagrams and charts are parts of their own. */
const DRAWINGS = /\/(?:diagramData|chart)$/;
const BESIDE_SLIDE = /\/(?:diagramData|chart|notesSlide)$/;

/** For each format, the parts to read in their order. Styles come first. */
const PARTS: Record<string, (archive: Archive) => string[]> = {
  docx(archive) {
    const others = [/\/aFChunk$/, /\/(?:footnotes|endnotes|header|footer)$/, DRAWINGS];
    const styles = archive.related(/\/styles$/).filter((part) => archive.has(part));
    return [...styles, archive.main, ...others.flatMap((types) => archive.related(types))];
  },
  pptx(archive) {
    const { main } = archive;
    const slides = archive.lookUp(main, "sldId").flatMap((one) => archive.related(/\/slide$/, main, one["r:id"]));
    return [main, ...slides.flatMap((slide) => [slide, ...archive.related(BESIDE_SLIDE, slide)])];
  },
  odt(archive) {
    if (archive.lookUp("META-INF/manifest.xml", "encryption-data").length > 0) throw new Error(ENCRYPTED);
    return archive.has("styles.xml") ? ["styles.xml", "content.xml"] : ["content.xml"];
  },
  epub(archive) {
    const contents = archive.lookUp("META-INF/container.xml", "rootfile")[0]?.["full-path"] ?? "";
    const files = new Map(archive.lookUp(contents, "item").map(({ id, href }) => [id, decodeURIComponent(href)]));
    const parts = archive
      .lookUp(contents, "itemref")
      .map(({ idref }) => posix.join(posix.dirname(contents), files.get(idref) ?? idref));
    // Fonts are often scrambled, which does no harm.
    const locked = archive.lookUp("META-INF/encryption.xml", "CipherReference");
    if (locked.some(({ URI }) => parts.includes(decodeURIComponent(URI)))) throw new Error(ENCRYPTED);
    return parts;
  },
};

export async function partsOf(archive: Archive, formatId: string): Promise<{ xml: string; parts: Part[] }> {
  const names = [...new Set(PARTS[formatId](archive))];
  const lacking = names.length === 0 ? "its list of contents" : names.find((name) => !archive.has(name));
  if (lacking) throw new Error(`is a damaged archive: it lacks ${lacking}`);
  const [embedded, parts] = [archive.related(/\/aFChunk$/), [] as Part[]];
  let xml = "";
  for (const name of names) {
    const start = xml.length;
    xml += `${embedded.includes(name) ? await embeddedText(archive, name) : archive.textOf(name)}\n`;
    parts.push({ name, start, end: xml.length - 1 });
  }
  return { xml, parts };
}

/** A file that Word converts only when it opens the document. HTML, also in a MIME wrapping, becomes well-formed XML. */
async function embeddedText(archive: Archive, name: string): Promise<string> {
  const bytes = archive.bytesOf(name);
  try {
    const html = /\.x?html?$/i.test(name)
      ? decodeFile(name, bytes, /charset=["']?(?!utf-16)([\w-]+)/i.exec(bytes.toString("latin1"))?.[1]).text
      : /\.mht(?:ml)?$/i.test(name) && (await parseMail(bytes)).html;
    if (html) return `<html>${DomUtils.getOuterHTML(parseDocument(html), { xmlMode: true })}</html>`;
  } catch {
    // The reader tells the user.
  }
  return "<unread-part/>";
}
