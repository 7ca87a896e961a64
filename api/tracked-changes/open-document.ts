// OpenDocument marks a change's place in the text, and keeps its author and deleted text in a list before the text.
import { DomUtils } from "htmlparser2";
import type { Replacement } from "../../core/span.ts";
import type { Archive } from "../files/archive.ts";
import type { Markup, XmlElement, XmlNode } from "./markup.ts";
import { AUTHOR, ancestorsOf, appendTo, childNamed, insertion, nameOf, openingTag, spanOf } from "./markup.ts";

const PROTECTION = /<text:(?:section\s[^>]*:protected="true"|tracked-changes\s[^>]*:protection-key=)/;
const PROTECTING_SETTING = /"RedlineProtectionKey"[^>]*[^/]>[^<]|"LoadReadonly"[^>]*>true|"ModifyPasswordInfo"/;
/** Each has a list of changes of its own. */
const LIST_HOLDER = /^(?:office:text|\w+:(?:header|footer)(?:-left|-first)?)$/;
const PLAIN_TEXT_ONLY = /^(?:svg:|office:annotation|text:(?:text-input|tracked-changes))/;
const DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';

export function openDocumentMarkup(archive: Archive, xml: string, tree: XmlNode, date: string): Markup {
  const body = childNamed(childNamed(childNamed(tree, "document-content"), "body"), "text");
  if (!body) throw new Error("is a damaged archive: content.xml holds no text document");
  const signature = `<dc:creator ${DUBLIN_CORE}>${AUTHOR}</dc:creator><dc:date ${DUBLIN_CORE}>${date}</dc:date>`;
  const info = `<office:change-info>${signature}</office:change-info>`;
  const bounds = [...xml.matchAll(/<text:change-(start|end) text:change-id="([^"]*)"/g)];
  const lists = new Map<XmlElement, string>();
  // A copy may be checked again.
  let lastId = Math.max(0, ...new Set(xml.match(/(?<="nlmspell)\d+/g)?.map(Number)));
  const newId = (): string => `nlmspell${++lastId}`;
  const isOpen = (node: XmlNode): boolean =>
    !ancestorsOf(node).some((one) => isShape(one) || PLAIN_TEXT_ONLY.test(one.name));

  /** Returns the attribute that refers to a new entry in the list of changes. */
  function listed(node: XmlNode, change: string): string {
    const [id, holder = body as XmlElement] = [newId(), ancestorsOf(node).find(({ name }) => LIST_HOLDER.test(name))];
    const region = `<text:changed-region xml:id="${id}" text:id="${id}">${change}</text:changed-region>`;
    lists.set(holder, (lists.get(holder) ?? "") + region);
    return `text:change-id="${id}"`;
  }

  /** The entry of another author's insertion that a node lies in. */
  function insertionAround(node: XmlNode): string {
    const bound = bounds.findLast(({ index }) => index < spanOf(node).start);
    const start = bound?.[1] === "start" ? xml.indexOf(`text:id="${bound[2]}"`) : -1;
    const region = start < 0 ? "" : xml.slice(start, xml.indexOf("</text:changed-region>", start));
    return /<text:insertion>.*<\/text:insertion>/s.exec(region)?.[0] ?? "";
  }

  function addList([holder, regions]: [XmlElement, string]): Replacement {
    const [old, forms] = [childNamed(holder, "tracked-changes"), childNamed(holder, "forms")];
    const at = forms ? spanOf(forms).end : spanOf(holder.children[0]).start;
    return old ? appendTo(xml, old, regions) : insertion(at, `<text:tracked-changes>${regions}</text:tracked-changes>`);
  }

  return {
    body,
    isSigned: archive.lookUp("META-INF/documentsignatures.xml", "Signature").length > 0,
    isProtected: PROTECTION.test(xml) || PROTECTING_SETTING.test(archive.textOf("settings.xml")),
    isText: () => true,
    takesChange: isOpen,
    takesComment: isOpen,
    change(node, deleted, inserted) {
      // As LibreOffice writes it, text that one author inserted and another deleted has one entry for both.
      const entry = `<text:deletion>${info}${asFormatted(xml, node, deleted)}</text:deletion>${insertionAround(node)}`;
      const deletion = deleted && `<text:change ${listed(node, entry)}/>`;
      const id = inserted && listed(node, `<text:insertion>${info}</text:insertion>`);
      return deletion + (id && `<text:change-start ${id}/>${inserted}<text:change-end ${id}/>`);
    },
    comment(text) {
      const [name, content] = [`office:name="${newId()}"`, `${signature}<text:p>${text}</text:p>`];
      return [`<office:annotation ${name}>${content}</office:annotation>`, `<office:annotation-end ${name}/>`];
    },
    splice: (marks) => [...[...marks.values()].flat(), ...Array.from(lists, addList)],
  };
}

/** LibreOffice tracks nothing in a drawn shape, and takes a frame for one if its style has no parent. */
function isShape(element: XmlElement): boolean {
  if (element.name !== "draw:frame") return /^draw:(?!text-box$|a$)/.test(element.name);
  const styles = childNamed(ancestorsOf(element).at(-1), "automatic-styles")?.children ?? [];
  const name = element.attribs["draw:style-name"];
  const style = DomUtils.findOne(({ attribs }) => attribs["style:name"] === name, styles, false);
  return style !== null && !style.attribs["style:parent-style-name"];
}

/** A paragraph that holds some of a node's text in the same styles and link, which a rejected deletion gets back. */
function asFormatted(xml: string, node: XmlNode, text: string): string {
  // A paragraph's outer spaces do not count unless they are spelled out.
  let content = text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "<text:s/>");
  for (const one of ancestorsOf(node)) {
    const style = one.attribs["text:style-name"];
    if (/^[ph]$/.test(nameOf(one))) return `<text:p${style ? ` text:style-name="${style}"` : ""}>${content}</text:p>`;
    if (/^(?:span|a)$/.test(nameOf(one))) content = `${openingTag(xml, one)}${content}</${one.name}>`;
  }
  return content;
}
