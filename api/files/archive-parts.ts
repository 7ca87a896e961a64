// Which parts of an archive hold its prose. Its text is their XML, one after another.
import { posix } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Format } from "../../core/prose/formats.ts";
import { type Archive, ENCRYPTED } from "./archive.ts";
import { parseMail } from "./mail.ts";
import { decodeFile } from "./text-file.ts";

export interface Part {
  readonly name: string;
  readonly text: string;
}

/** Diagrams and charts are parts of their own. */
const DRAWINGS = /\/(?:diagramData|chart)$/;

/** For each format, the parts to read in their order. Styles come first. */
const PARTS: Record<string, (archive: Archive) => string[]> = {
  docx(archive) {
    const main = mainPartOf(archive);
    const others = (types: RegExp): string[] => [...archive.related(main, types).values()];
    const styles = others(/\/styles$/).filter((part) => archive.names.includes(part));
    return [...styles, main, ...[/\/aFChunk$/, /\/(?:footnotes|endnotes|header|footer)$/, DRAWINGS].flatMap(others)];
  },
  pptx(archive) {
    const main = mainPartOf(archive);
    const slides = archive.related(main, /\/slide$/);
    const ordered = archive.lookUp(main, "sldId").flatMap((slide) => slides.get(slide["r:id"]) ?? []);
    const beside = (slide: string): string[] =>
      [DRAWINGS, /\/notesSlide$/].flatMap((types) => [...archive.related(slide, types).values()]);
    return [main, ...new Set([...ordered, ...slides.values()].flatMap((slide) => [slide, ...beside(slide)]))];
  },
  odt(archive) {
    if (archive.lookUp("META-INF/manifest.xml", "encryption-data").length > 0) throw new Error(ENCRYPTED);
    return [...archive.names.filter((part) => part === "styles.xml"), "content.xml"];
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

export function mainPartOf(archive: Archive): string {
  const [main = "word/document.xml"] = archive.related("", /officeDocument$/).values();
  return main;
}

export async function partsOf(archive: Archive, { languageIds: [id] }: Format): Promise<Part[]> {
  const [names, present] = [[...new Set(PARTS[id](archive))], new Set(archive.names)];
  const lacking = names.length === 0 ? "its list of contents" : names.find((name) => !present.has(name));
  if (lacking) throw new Error(`is a damaged archive: it lacks ${lacking}`);
  const embedded = new Set(id === "docx" ? archive.related(mainPartOf(archive), /\/aFChunk$/).values() : []);
  const parts: Part[] = [];
  for (const name of names)
    parts.push({ name, text: embedded.has(name) ? await embeddedText(archive, name) : archive.textOf(name) });
  return parts;
}

export function textOfParts(parts: readonly Part[]): string {
  return parts.map(({ text }) => text).join("\n");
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
