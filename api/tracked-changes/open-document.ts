// OpenDocument marks a change's place in the text, and keeps its author and deleted text in a list before the text.
import { DomUtils } from "htmlparser2";
import { cached } from "../../core/helpers/memo.ts";
import type { Archive } from "../files/archive.ts";
import { AUTHOR, type Markup, refusal, timestamp } from "./markup.ts";
import {
  ancestorsOf,
  childNamed,
  insertion,
  nameOf,
  openingTag,
  spanOf,
  type XmlElement,
  type XmlNode,
} from "./xml-tree.ts";

const PROTECTION = /<text:(?:section\s[^>]*:protected="true"|tracked-changes\s[^>]*:protection-key=)/;
const PROTECTING_SETTING = /"RedlineProtectionKey"[^>]*[^/]>[^<]|"LoadReadonly"[^>]*>true|"ModifyPasswordInfo"/;
/** Each has a list of changes of its own. */
const LIST_HOLDER = /^(?:office:text|style:(?:header|footer)(?:-left|-first)?|loext:(?:header|footer)-first)$/;

export function openDocumentMarkup(archive: Archive, xml: string, roots: readonly XmlElement[]): Markup {
  if (archive.lookUp("META-INF/documentsignatures.xml", "Signature").length > 0) throw refusal("signed");
  if (PROTECTION.test(xml) || PROTECTING_SETTING.test(archive.textOf("settings.xml"))) throw refusal("protected");
  const body = childNamed(childNamed(roots.at(-1), /^body$/), /^text$/);
  if (!body) throw new Error("is a damaged archive: content.xml holds no text document");
  const signature = `<dc:creator>${AUTHOR}</dc:creator><dc:date>${timestamp()}</dc:date>`;
  const lists = new Map<XmlElement, string[]>();
  // A copy may be checked again.
  let lastId = Math.max(0, ...new Set(xml.match(/(?<="nlmspell)\d+/g)?.map(Number)));
  const newId = (): string => `nlmspell${++lastId}`;
  const holderOf = (node: XmlNode): XmlElement | undefined =>
    ancestorsOf(node).find(({ name }) => LIST_HOLDER.test(name));

  /** LibreOffice tracks nothing in a drawn shape, and takes a frame for one if its style has no parent. */
  function isShape(element: XmlElement): boolean {
    if (!element.name.startsWith("draw:") || /^(?:text-box|a)$/.test(nameOf(element))) return false;
    const styles = childNamed(ancestorsOf(element).at(-1), /^automatic-styles$/)?.children ?? [];
    const style = DomUtils.findOne(
      ({ attribs }) => attribs["style:name"] === element.attribs["draw:style-name"],
      styles,
      false,
    );
    return nameOf(element) !== "frame" || (style !== null && !style.attribs["style:parent-style-name"]);
  }
  const isOpen = (node: XmlNode): boolean =>
    holderOf(node) !== undefined &&
    !ancestorsOf(node).some(
      (one) => isShape(one) || /^(?:svg:|office:annotation|text:(?:text-input|tracked-changes))/.test(one.name),
    );

  return {
    namespaces: { dc: "http://purl.org/dc/elements/1.1/" },
    body,
    isText: () => true,
    takesChange: isOpen,
    takesComment: isOpen,
    change(node, deleted, inserted) {
      function listed(kind: string, content = ""): string {
        const id = newId();
        const change = `<text:${kind}><office:change-info>${signature}</office:change-info>${content}</text:${kind}>`;
        cached(lists, holderOf(node) as XmlElement, () => []).push(
          `<text:changed-region xml:id="${id}" text:id="${id}">${change}</text:changed-region>`,
        );
        return `text:change-id="${id}"`;
      }
      const deletion = deleted && `<text:change ${listed("deletion", asFormatted(xml, node, deleted))}/>`;
      const id = inserted && listed("insertion");
      return deletion + (id && `<text:change-start ${id}/>${inserted}<text:change-end ${id}/>`);
    },
    comment(text) {
      const name = `office:name="${newId()}"`;
      return [
        `<office:annotation ${name}>${signature}<text:p>${text}</text:p></office:annotation>`,
        `<office:annotation-end ${name}/>`,
      ];
    },
    splice: (_, marks) => [...marks],
    finish: () =>
      Array.from(lists, ([holder, regions]) => {
        const [old, forms] = [/^tracked-changes$/, /^forms$/].map((name) => childNamed(holder, name));
        if (old?.firstChild) return insertion(spanOf(old.firstChild).start, regions.join(""));
        const at = forms ? spanOf(forms).end : spanOf(holder.children[0]).start;
        const tag = old
          ? xml.slice(spanOf(old).start, spanOf(old).end).replace(/\/?>[\s\S]*/, ">")
          : "<text:tracked-changes>";
        return {
          ...(old ? spanOf(old) : { start: at, end: at }),
          text: `${tag}${regions.join("")}</text:tracked-changes>`,
        };
      }),
  };
}

/** A paragraph that holds some of a node's text in the same styles and link, which a rejected deletion gets back. */
function asFormatted(xml: string, node: XmlNode, text: string): string {
  const around = ancestorsOf(node);
  const depth = around.findIndex((one) => /^[ph]$/.test(nameOf(one)));
  const style = around[depth].attribs["text:style-name"];
  // A paragraph's outer spaces do not count unless they are spelled out.
  const content = around
    .slice(0, depth)
    .filter((one) => /^(?:span|a)$/.test(nameOf(one)))
    .reduce(
      (inner, one) => `${openingTag(xml, one)}${inner}</${one.name}>`,
      text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "<text:s/>"),
    );
  return `<text:p${style ? ` text:style-name="${style}"` : ""}>${content}</text:p>`;
}
