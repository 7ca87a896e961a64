// Word marks whole runs, so a run is cut at each change, and each piece keeps its properties.
import { posix } from "node:path";
import { DomUtils } from "htmlparser2";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import { type Archive, relationshipsOf } from "../files/archive.ts";
import { mainPartOf } from "../files/archive-parts.ts";
import { AUTHOR, type Markup, refusal, timestamp } from "./markup.ts";
import { ancestorsOf, childNamed, nameOf, openingTag, spanOf, type XmlElement, type XmlNode } from "./xml-tree.ts";

const ID = /(?<=\s\w+:id=["'])\d+/g;
const PROTECTION = /<[\w:]*(?:documentProtection[^>]*enforcement=["'](?:1|true|on)|writeProtection[^>]*hash)/;
/** The properties of a content control whose text is not the user's to type, or would be put back from its data. */
const FIXED_CONTROL = /:(?:dataBinding|dropDownList|date)\b|:lock [^>]*[cC]ontentLocked/;
const KEEP_SPACE = 'xml:space="preserve"';
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";

export function wordMarkup(archive: Archive, xml: string, roots: readonly XmlElement[]): Markup {
  const main = mainPartOf(archive);
  const [settings = ""] = archive.related(main, /\/settings$/).values();
  if (archive.related("", /digital-signature\/origin$/).size > 0) throw refusal("signed");
  if (PROTECTION.test(archive.textOf(settings))) throw refusal("protected");
  const body = roots.find((root) => nameOf(root) === "document");
  if (!body) throw new Error(`is a damaged archive: ${main} holds no document`);
  // Strict documents have a namespace of their own.
  const namespace = body.attribs[`xmlns:${body.name.split(":")[0]}`] ?? body.attribs.xmlns;
  const [oldComments = ""] = archive.related(main, /\/comments$/).values();
  const taken = new Set([xml, archive.textOf(oldComments)].flatMap((text) => text.match(ID) ?? []));
  const [comments, date] = [[] as string[], timestamp()];
  let lastId = 0;

  function newId(): string {
    while (taken.has(String(++lastId)));
    return String(lastId);
  }
  const signed = (id: string): string => `w:id="${id}" w:author="${AUTHOR}" w:date="${date}"`;
  const textOf = (node: XmlNode | undefined): string => (node ? xml.slice(spanOf(node).start, spanOf(node).end) : "");
  const controlsAround = (node: XmlNode): string[] =>
    ancestorsOf(node).flatMap((one) => (nameOf(one) === "sdt" ? textOf(childNamed(one, /^sdtPr$/)) : []));
  /** The opening of a run, with its properties. */
  const headOf = (run: XmlElement): string => openingTag(xml, run) + textOf(childNamed(run, /^rPr$/));
  const takesChange = (node: XmlNode): boolean =>
    /^(?:document|footnotes|endnotes|hdr|ftr)$/.test(nameOf(ancestorsOf(node).at(-1))) &&
    !ancestorsOf(node).some((one) => one.name.startsWith("a:") && nameOf(one) === "p") &&
    !controlsAround(node).some((properties) => FIXED_CONTROL.test(properties));

  return {
    namespaces: { w: namespace },
    body,
    isText: (node) => nameOf(ancestorsOf(node)[0]) === "t",
    takesChange,
    takesComment: (node) =>
      takesChange(node) &&
      !ancestorsOf(node).some((one) => /^(?:txbxContent|hdr|ftr)$/.test(nameOf(one))) &&
      !controlsAround(node).some((properties) => /:text\b/.test(properties)),
    change(node, deleted, inserted) {
      const [, run, parent] = ancestorsOf(node);
      const revision = (tag: string, textTag: string, text: string): string =>
        text &&
        `<w:${tag} ${signed(newId())}>${headOf(run).replace(ID, newId)}<w:${textTag} ${KEEP_SPACE}>${text}</w:${textTag}></${run.name}></w:${tag}>`;
      const [deletion, addition] = [revision("del", "delText", deleted), revision("ins", "t", inserted)];
      // A deletion may stand within another author's insertion, but an insertion must interrupt it.
      return addition && /^(?:ins|moveTo)$/.test(nameOf(parent))
        ? `${deletion}</${parent.name}>${addition}${openingTag(xml, parent).replace(ID, newId)}`
        : deletion + addition;
    },
    comment(text) {
      const id = newId();
      const paragraph = `<w:p><w:r><w:annotationRef/></w:r><w:r><w:t ${KEEP_SPACE}>${text}</w:t></w:r></w:p>`;
      comments.push(`<w:comment xmlns:w="${namespace}" ${signed(id)} w:initials="nlm">${paragraph}</w:comment>`);
      return [
        `<w:commentRangeStart w:id="${id}"/>`,
        `<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`,
      ];
    },
    splice(node, marks): Replacement[] {
      const [element, run] = ancestorsOf(node);
      const [head, tail, open, close] = [headOf(run), `</${run.name}>`, `<w:t ${KEEP_SPACE}>`, "</w:t>"];
      const cuts = marks.map((mark) => ({ ...mark, text: close + tail + mark.text + head + open }));
      // The run's own ends are taken in where they touch the text, so that no empty run is left.
      const isFirst = spanOf(run).start + head.length === spanOf(element).start;
      const [{ start }, { end }] = [spanOf(isFirst ? run : element), spanOf(element.next ? element : run)];
      const pieces = [
        isFirst ? head : "",
        open,
        applyReplacements(xml, cuts, spanOf(node)),
        close,
        element.next ? "" : tail,
      ];
      const text = pieces
        .join("")
        .replaceAll(open + close, "")
        .replaceAll(head + tail, "");
      // The properties may hold a revision, whose id must be unique.
      return [{ start, end, text: text.replaceAll(head, () => head.replace(ID, newId)) }];
    },
    finish() {
      if (comments.length === 0) return [];
      const part = oldComments || addCommentsPart(archive, main);
      archive.write(part, appended(archive.textOf(part) || `<w:comments xmlns:w="${namespace}"/>`, comments.join("")));
      return [];
    },
  };
}

/** A text box is saved twice, once for older readers. This is the other copy of a text node in one. */
export function fallbackOf(node: XmlNode): XmlNode | undefined {
  const choice = ancestorsOf(node).findLast((one) => nameOf(one) === "Choice");
  const [own, others] = [choice, childNamed(choice && ancestorsOf(choice)[0], /^Fallback$/)].map((branch) =>
    DomUtils.findAll((one) => nameOf(one) === "t", branch?.children ?? []).map(({ children }) => children[0]),
  );
  const twin = others[own.indexOf(node)];
  return twin && DomUtils.textContent(twin) === DomUtils.textContent(node) ? twin : undefined;
}

function addCommentsPart(archive: Archive, main: string): string {
  const part = posix.join(posix.dirname(main), "comments.xml");
  const types = archive.lookUp(relationshipsOf(""), "Relationship").map(({ Type }) => Type);
  const type = types.find((one) => one.endsWith("/officeDocument"))?.replace(/officeDocument$/, "comments");
  const relationships =
    archive.textOf(relationshipsOf(main)) ||
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>';
  const relationship = `<Relationship Id="${AUTHOR}Comments" Type="${type}" Target="comments.xml"/>`;
  archive.write(relationshipsOf(main), appended(relationships, relationship));
  const contentTypes = archive.textOf("[Content_Types].xml");
  if (!contentTypes.includes(`"/${part}"`))
    archive.write(
      "[Content_Types].xml",
      appended(contentTypes, `<Override PartName="/${part}" ContentType="${COMMENTS_TYPE}"/>`),
    );
  return part;
}

/** A part with more elements at the end of its root, which may be empty. */
function appended(xml: string, elements: string): string {
  return xml.replace(/<([\w:]+)([^<>]*)\/>\s*$/, "<$1$2></$1>").replace(/<\/[^<]*$/, (end) => elements + end);
}
