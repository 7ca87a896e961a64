// Small Word and OpenDocument files, made-up changes in them, and what a word processor makes of those.
import AdmZip from "adm-zip";
import { DomUtils, parseDocument } from "htmlparser2";
import { readerOf } from "../../api/engine/check-document.ts";
import { decodeDocument } from "../../api/files/document-file.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { findWords } from "../../core/prose/words.ts";
import { applyReplacements } from "../../core/span.ts";
import { seededRandom } from "../../research/evaluation/random.ts";

const OOXML = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${OOXML}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${OOXML}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}" xmlns:mc="${OOXML}/markup-compatibility/2006" xmlns:wp="${OOXML}/drawingml/2006/wordprocessingDrawing"`;
const ODF = Object.entries({
  office: "",
  text: "",
  style: "",
  table: "",
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name || prefix}:1.0"`)
  .concat('xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.2"')
  .join(" ");
const ROOTS = { header: "hdr", footer: "ftr" };

export const run = (text: string, properties = "") =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content: string, style = "") =>
  `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}${content.startsWith("<") ? content : run(content)}</w:p>`;
export const fieldMark = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
export const field = (instruction: string, result: string) =>
  `${fieldMark("begin")}<w:r><w:instrText>${instruction}</w:instrText></w:r>${fieldMark("separate")}${result}${fieldMark("end")}`;
export const textBox = (content: string) =>
  `<w:r><w:rPr><w:noProof/></w:rPr><mc:AlternateContent><mc:Choice Requires="wp"><w:drawing><w:txbxContent>${content}</w:txbxContent></w:drawing></mc:Choice><mc:Fallback><w:pict><w:txbxContent>${content}</w:txbxContent></w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
/** Each relationship is its type, which is also its id unless a third item is given, and its target. */
export const relationships = (...all: string[][]) =>
  `<Relationships xmlns="${OOXML}/package/2006/relationships">${all.map(([type, target, id = type]) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

export function zipped(parts: Record<string, string | Buffer>) {
  const zip = new AdmZip(undefined, { noSort: true });
  for (const [name, content] of Object.entries(parts)) zip.addFile(name, Buffer.from(content));
  for (const entry of zip.getEntries()) if (entry.entryName === "mimetype") entry.header.method = 0;
  return zip.toBuffer();
}

export function unzipped(bytes: Buffer): Record<string, string> {
  const entries = new AdmZip(bytes, { noSort: true }).getEntries();
  return Object.fromEntries(entries.map((entry) => [entry.entryName, entry.getData().toString()]));
}

/** `parts` are the contents of the roots of `styles`, `footnotes` and so on. */
export function docx(body: string, parts: Record<string, string> = {}, files: Record<string, string | Buffer> = {}) {
  const all = { document: `<w:body>${body}</w:body>`, ...parts };
  const types = Object.keys(all).map(
    (name) =>
      `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${name.replace("document", "document.main")}+xml"/>`,
  );
  const xml = Object.entries(all).map(([name, content]) => [
    `word/${name}.xml`,
    `<?xml version="1.0" encoding="UTF-8"?>\n<w:${ROOTS[name] ?? name} ${WORD}>${content}</w:${ROOTS[name] ?? name}>`,
  ]);
  return zipped({
    "[Content_Types].xml": `<Types xmlns="${OOXML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
    "_rels/.rels": relationships(["officeDocument", "word/document.xml"]),
    "word/_rels/document.xml.rels": relationships(...Object.keys(parts).map((name) => [name, `${name}.xml`])),
    ...Object.fromEntries(xml),
    ...files,
  });
}

export function odt(text: string, { styles = "", page = "", files = {} } = {}) {
  const type = "application/vnd.oasis.opendocument.text";
  const entries = [
    ["/", type],
    ["content.xml", "text/xml"],
    ["styles.xml", "text/xml"],
  ].map(([path, type]) => `<manifest:file-entry manifest:full-path="${path}" manifest:media-type="${type}"/>`);
  return zipped({
    mimetype: type,
    "META-INF/manifest.xml": `<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" manifest:version="1.2">${entries.join("")}</manifest:manifest>`,
    "styles.xml": `<office:document-styles ${ODF}><office:automatic-styles><style:page-layout style:name="page"/></office:automatic-styles><office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">${page}</style:master-page></office:master-styles></office:document-styles>`,
    "content.xml": `<office:document-content ${ODF}><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${text}</office:text></office:body></office:document-content>`,
    ...files,
  });
}

export async function proseOf(name: string, bytes: Buffer) {
  const format = formatOfFile(name);
  return (await readerOf(format))((await decodeDocument(name, bytes, format)).text);
}

/** Returns a function that gives a whole number below a limit. */
export function dice(seed: number) {
  const random = seededRandom(seed);
  return (limit: number) => Math.floor(random() * limit);
}

/** What a suggestion may do to one or two words. */
const MENDS = [
  (words: string) => words.replace(/(\w)(\w)(?=\w?$)/, "$2$1"),
  (words: string) => `${words}s`,
  (words: string) => `x${words}`,
  (words: string) => words.replace(/(?<=^\w)\w/, ""),
  (words: string) => `the ${words}`,
  (words: string) => words.replace(" ", " & "),
  (words: string) => words.replace(" ", "-"),
  (words: string) => words.replace(" ", ""),
  (words: string) => words.split(" ")[0],
  (words: string) => words.split(" ").reverse().join(" "),
];

/** Changes and comments for about a third of a file's words, and its paragraphs as they would then read. */
export async function madeUpChanges(name: string, bytes: Buffer, below: (limit: number) => number) {
  const [changes, corrected] = [[], []];
  for (const one of (await proseOf(name, bytes)).paragraphs) {
    const [words, fixes] = [findWords(one), []];
    for (let at = below(3); at < words.length; at += 2 + below(4)) {
      const [{ start, end: firstEnd }, next] = [words[at], words[at + 1]];
      const isPair =
        next?.start === firstEnd + 1 &&
        one.text[firstEnd] === " " &&
        !one.locked.some((span) => span.start === firstEnd);
      const span = { start, end: isPair && below(2) ? next.end : firstEnd };
      const word = one.text.slice(span.start, span.end);
      const replacement = below(8) ? MENDS[below(MENDS.length)](word) : undefined;
      const excerpt = { ...span, sentence: one.text, suggestions: [] };
      const finding = { ...one.toSource(span), text: one.sourceText(span), anchor: { word }, excerpt, suggestions: [] };
      changes.push({ finding, replacement, comment: below(8) ? undefined : "Or <this> & that?" });
      if (replacement) fixes.push({ ...span, text: replacement });
    }
    corrected.push(applyReplacements(one.text, fixes));
  }
  return { changes, corrected };
}

/** A part with our changes rejected and our comments removed: a line for each character or empty element, with all that is around it. */
export function rejected(xml: string): string {
  const root = parseDocument(xml, { xmlMode: true });
  const isOurs = (node) => node.attribs?.["w:author"] === "nlmspell";
  const withoutIds = (text: string) => text.replace(/ (?:w:id|xml:space)="[^"]*"/g, "");
  const all = DomUtils.findAll(() => true, root);
  const ourComments = all.filter(({ name }) => name === "w:commentReference");
  const regions = new Map(all.map((node) => [node.attribs["text:id"], node]));
  let isInserted = false;
  function lines(node, around: string): string[] {
    const { name, attribs, children = [] } = node;
    if (node.type === "text") return isInserted ? [] : [...node.data].map((character) => `${around} ${character}`);
    if (node.type !== "tag" || (name === "w:ins" && isOurs(node)) || /^w:(?:rPr|comment[RA]\w+)$/.test(name)) return [];
    if (name === "w:r" && ourComments.includes(children[0]) && children.length === 1) return [];
    const id = attribs["text:change-id"] ?? attribs["text:id"] ?? attribs["office:name"] ?? "";
    if (id.startsWith("nlmspell")) {
      isInserted = name === "text:change-start";
      if (name !== "text:change") return [];
      // The deleted text must bring its own formatting.
      const deleted = regions.get(id).firstChild.lastChild.children;
      return deleted.flatMap((child) => lines(child, around.replace(/(?:<text:(?:span|a)\b[^>]*>)+$/, "")));
    }
    if (name === "text:s") return [`${around}  `];
    const properties = name === "w:r" ? children.filter((child) => child.name === "w:rPr") : [];
    const tag = `<${name.replace("delText", "t")}${Object.entries(attribs)
      .map(([key, value]) => ` ${key}="${value}"`)
      .join("")}>`;
    const inner = isOurs(node)
      ? around
      : around + withoutIds(tag + DomUtils.getOuterHTML(properties, { xmlMode: true }));
    const isWrapper = /^(?:w:(?:ins|moveTo|t|r)|text:tracked-changes)$/.test(name);
    const own = /^(?:w|text):p$/.test(name) || (children.length === 0 && !isWrapper) ? [inner] : [];
    return [...own, ...children.flatMap((child) => lines(child, inner))];
  }
  return root.children.flatMap((node) => lines(node, "")).join("\n");
}
