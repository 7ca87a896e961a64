// An archive's XML as a tree that knows its offsets, so that the text itself can be spliced.
import { DomUtils, type parseDocument } from "htmlparser2";
import { overlaps, type Replacement, type Span } from "../../core/span.ts";

export type XmlNode = ReturnType<typeof parseDocument>["children"][number];
export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

export function isElement(node: XmlNode): node is XmlElement {
  return node.type === "tag";
}

export function spanOf({ startIndex, endIndex }: XmlNode): Span {
  return { start: startIndex as number, end: (endIndex as number) + 1 };
}

/** Without its prefix. Text has none. */
export function nameOf(node: XmlNode | undefined): string {
  return node && isElement(node) ? node.name.slice(node.name.indexOf(":") + 1) : "";
}

export function childNamed(node: XmlNode | undefined, names: RegExp): XmlElement | undefined {
  return node && DomUtils.getChildren(node).find((child): child is XmlElement => names.test(nameOf(child)));
}

/** The innermost first. */
export function ancestorsOf({ parent }: XmlNode): XmlElement[] {
  return parent && isElement(parent) ? [parent, ...ancestorsOf(parent)] : [];
}

export function textsIn(nodes: readonly XmlNode[], span: Span): XmlNode[] {
  return nodes
    .filter((node) => overlaps(spanOf(node), span))
    .flatMap((node) => (node.type === "text" ? node : textsIn(DomUtils.getChildren(node), span)));
}

/** That of an element that is not empty. */
export function openingTag(xml: string, element: XmlElement): string {
  return xml.slice(spanOf(element).start, spanOf(element.children[0]).start);
}

export function insertion(at: number, text: string): Replacement {
  return { start: at, end: at, text };
}

/** Gives a root those of some namespaces, by their prefixes, that it lacks. */
export function declarations(xml: string, root: XmlElement, namespaces: Record<string, string>): Replacement[] {
  const at = xml.indexOf(`<${root.name}`, spanOf(root).start) + 1 + root.name.length;
  return Object.entries(namespaces)
    .filter(([prefix]) => !root.attribs[`xmlns:${prefix}`])
    .map(([prefix, uri]) => insertion(at, ` xmlns:${prefix}="${uri}"`));
}
