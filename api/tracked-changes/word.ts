// Word marks whole runs, so a run is cut at each change, and each piece keeps its properties.
import { posix } from "node:path";
import { DomUtils } from "htmlparser2";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import { type Archive, relationshipsOf } from "../files/archive.ts";
import type { Markup, XmlElement, XmlNode } from "./markup.ts";
import { AUTHOR, ancestorsOf, childNamed, nameOf, openingTag, spanOf } from "./markup.ts";

const ID = /(?<=\s\w+:id=["'])\d+/g;
const PROTECTION = /<[\w:]*(?:documentProtection[^>]*enforcement=["'](?:1|true|on)|writeProtection[^>]*hash)/;
/** LibreOffice shows both the old and the new text in a content control, and cannot open a note that holds a comment. */
const WITHOUT_CHANGES = /^(?:html|a:p|\w+:sdt)$/;
const WITHOUT_COMMENTS = /^(?:html|a:p|\w+:(?:sdt|txbxContent|hdr|ftr|footnote|endnote))$/;
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const NO_RELATIONSHIPS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>';

export function wordMarkup(archive: Archive, xml: string, tree: XmlNode, date: string): Markup {
  const [[settings = ""], [oldComments = ""]] = [/\/settings$/, /\/comments$/].map((type) => archive.related(type));
  const body = childNamed(tree, "document");
  if (!body?.name.includes(":")) throw new Error("is not laid out as Word does it; save it again in Word");
  const [w] = body.name.split(":");
  const namespace = `xmlns:${w}="${body.attribs[`xmlns:${w}`]}"`;
  const taken = new Set([xml, archive.textOf(oldComments)].flatMap((text) => text.match(ID) ?? []));
  const [open, close, tail] = [`<${w}:t xml:space="preserve">`, `</${w}:t>`, `</${w}:r>`];
  let [lastId, comments] = [0, ""];

  function newId(): string {
    do lastId++;
    while (taken.has(String(lastId)));
    return String(lastId);
  }
  const signed = (id: string): string => `${w}:id="${id}" ${w}:author="${AUTHOR}" ${w}:date="${date}"`;
  const textOf = (node: XmlNode | undefined): string => (node ? xml.slice(spanOf(node).start, spanOf(node).end) : "");
  /** The opening of a run, with its properties. Those may hold a revision, whose id must be new in each copy. */
  const headOf = (run: XmlElement): string => openingTag(xml, run) + textOf(childNamed(run, "rPr"));

  function spliceRun(node: XmlNode, marks: readonly Replacement[]): Replacement {
    const [element, run] = ancestorsOf(node);
    const head = headOf(run);
    const cuts = marks.map((mark) => ({ ...mark, text: close + tail + mark.text + head + open }));
    const pieces = (open + applyReplacements(xml, cuts, spanOf(node)) + close).replaceAll(open + close, "");
    // The run's own ends are taken in where they touch the text, so that no empty run is left.
    const [isFirst, isLast] = [spanOf(run).start + head.length === element.startIndex, !element.next];
    const text = `${isFirst ? head : ""}${pieces}${isLast ? tail : ""}`.replaceAll(head + tail, "");
    const [{ start }, { end }] = [spanOf(isFirst ? run : element), spanOf(isLast ? run : element)];
    return { start, end, text: text.replaceAll(head, () => head.replace(ID, newId)) };
  }

  return {
    body,
    isSigned: archive.related(/digital-signature\/origin$/, "").length > 0,
    isProtected: PROTECTION.test(archive.textOf(settings)),
    isText: (node) => nameOf(ancestorsOf(node)[0]) === "t",
    takesChange: (node) => !ancestorsOf(node).some(({ name }) => WITHOUT_CHANGES.test(name)),
    takesComment: (node) => !ancestorsOf(node).some(({ name }) => WITHOUT_COMMENTS.test(name)),
    referenceTo(node) {
      const note = ancestorsOf(node).find(({ name }) => /:(?:foot|end)note$/.test(name));
      return note && xml.search(`<${note.name}Reference [^>]*:id=.${Number(note.attribs[`${w}:id`])}["']`);
    },
    change(node, deleted, inserted) {
      const [, run, parent] = ancestorsOf(node);
      const revision = (tag: string, content: string): string =>
        `<${w}:${tag} ${signed(newId())}>${headOf(run).replace(ID, newId)}${content}${tail}</${w}:${tag}>`;
      const deletion = deleted && revision("del", `<${w}:delText xml:space="preserve">${deleted}</${w}:delText>`);
      const addition = inserted && revision("ins", open + inserted + close);
      // A deletion may stand within another author's insertion, but an insertion must interrupt it.
      if (!addition || !/^(?:ins|moveTo)$/.test(nameOf(parent))) return deletion + addition;
      return `${deletion}</${parent.name}>${addition}${openingTag(xml, parent).replace(ID, newId)}`;
    },
    comment(text) {
      const id = newId();
      const paragraph = `<${w}:p><${w}:r><${w}:annotationRef/>${tail}<${w}:r>${open}${text}${close}${tail}</${w}:p>`;
      comments += `<${w}:comment ${namespace} ${signed(id)}>${paragraph}</${w}:comment>`;
      const mark = (name: string): string => `<${w}:comment${name} ${w}:id="${id}"/>`;
      return [mark("RangeStart"), `${mark("RangeEnd")}<${w}:r>${mark("Reference")}${tail}`];
    },
    splice(marks) {
      if (comments) append(archive, oldComments || addCommentsPart(archive), comments, `<${w}:comments ${namespace}/>`);
      return Array.from(marks, ([node, own]) => spliceRun(node, own));
    },
  };
}

/** A text box is saved twice, once for older readers. This is the other copy of a text node in one. */
export function fallbackOf(node: XmlNode): XmlNode | undefined {
  const choice = ancestorsOf(node).findLast((one) => nameOf(one) === "Choice");
  const [own, others] = [choice, childNamed(choice && ancestorsOf(choice)[0], "Fallback")].map((branch) =>
    DomUtils.findAll((one) => nameOf(one) === "t", branch?.children ?? []).map(({ children }) => children[0]),
  );
  const twin = others[own.indexOf(node)];
  return twin && DomUtils.textContent(twin) === DomUtils.textContent(node) ? twin : undefined;
}

function addCommentsPart(archive: Archive): string {
  const part = posix.join(posix.dirname(archive.main), "comments.xml");
  // Strict documents have other addresses for the types.
  const type = /[^"']*\/(?=officeDocument["'])/.exec(archive.textOf(relationshipsOf("")))?.[0];
  const relationship = `<Relationship Id="${AUTHOR}Comments" Type="${type}comments" Target="comments.xml"/>`;
  append(archive, relationshipsOf(archive.main), relationship, NO_RELATIONSHIPS);
  if (!archive.textOf("[Content_Types].xml").includes(`/${part}`))
    append(archive, "[Content_Types].xml", `<Override PartName="/${part}" ContentType="${COMMENTS_TYPE}"/>`);
  return part;
}

/** Adds elements at the end of a part's root. A part that is not there begins as `empty`. */
function append(archive: Archive, part: string, elements: string, empty = ""): void {
  const xml = (archive.textOf(part) || empty).replace(/<([\w:]+)([^<>]*)\/>\s*$/, "<$1$2></$1>");
  const end = xml.lastIndexOf("</");
  archive.write(part, xml.slice(0, end) + elements + xml.slice(end));
}
