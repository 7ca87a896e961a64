// What the formats share. An archive's XML is a tree that knows its offsets, so that the text itself can be spliced.
import { DomUtils, type parseDocument } from "htmlparser2";
import { overlaps, type Replacement, type Span } from "../../core/span.ts";

export type XmlNode = ReturnType<typeof parseDocument>["children"][number];
export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

/** How one format writes changes and comments. All text is XML, and escaped. */
export interface Markup {
  /** The element that holds the document's main text. */
  readonly body: XmlElement;
  readonly isSigned: boolean;
  readonly isProtected: boolean;
  /** Whether a text node is the text of a paragraph. */
  isText(node: XmlNode): boolean;
  /** What the word processor can show at a node. */
  takesChange(node: XmlNode): boolean;
  takesComment(node: XmlNode): boolean;
  /** Where the body refers to the note that holds a node, if notes are kept apart. */
  referenceTo?(node: XmlNode): number | undefined;
  /** What stands in a text node in place of the deleted text. */
  change(node: XmlNode, deleted: string, inserted: string): string;
  /** What stands before and after the words that a comment is about. */
  comment(text: string): [string, string];
  /** The edits that put such markup, in its order, into each text node. It writes any part that is not read. */
  splice(marks: ReadonlyMap<XmlNode, Replacement[]>): Replacement[];
}

export const AUTHOR = "nlmspell";

export const spanOf = (node: XmlNode): Span => ({ start: Number(node.startIndex), end: Number(node.endIndex) + 1 });
export const insertion = (at: number, text: string): Replacement => ({ start: at, end: at, text });

/** Without its prefix. Text has none. */
export function nameOf(node: XmlNode | undefined): string {
  return node?.type === "tag" ? node.name.slice(node.name.indexOf(":") + 1) : "";
}

export function childNamed(node: XmlNode | undefined, name: string): XmlElement | undefined {
  return node && DomUtils.getChildren(node).find((child): child is XmlElement => nameOf(child) === name);
}

/** The innermost first. */
export function ancestorsOf({ parent }: XmlNode): XmlElement[] {
  return parent?.type === "tag" ? [parent, ...ancestorsOf(parent)] : [];
}

export function textsIn(node: XmlNode, span: Span): XmlNode[] {
  if (node.type === "text") return [node];
  return DomUtils.getChildren(node).flatMap((child) => (overlaps(spanOf(child), span) ? textsIn(child, span) : []));
}

/** That of an element that is not empty. */
export function openingTag(xml: string, element: XmlElement): string {
  return xml.slice(spanOf(element).start, spanOf(element.children[0]).start);
}

/** Adds markup at the end of an element, which may be written as one tag. */
export function appendTo(xml: string, element: XmlElement, markup: string): Replacement {
  const { end } = spanOf(element);
  if (xml[end - 2] === "/") return { start: end - 2, end, text: `>${markup}</${element.name}>` };
  return insertion(xml.lastIndexOf("<", end - 1), markup);
}
