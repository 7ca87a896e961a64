import type { Replacement } from "../../core/span.ts";
import type { XmlElement, XmlNode } from "./xml-tree.ts";

export const AUTHOR = "nlmspell";

/** How one format writes changes and comments. All text is XML, and escaped. */
export interface Markup {
  /** By their prefixes, those that its markup uses. */
  readonly namespaces: Record<string, string>;
  /** The element that holds the document's main text. */
  readonly body: XmlElement;
  /** Whether a text node is the text of a paragraph. */
  isText(node: XmlNode): boolean;
  /** What the word processor can show at a node. */
  takesChange(node: XmlNode): boolean;
  takesComment(node: XmlNode): boolean;
  /** What stands in a text node in place of the deleted text. */
  change(node: XmlNode, deleted: string, inserted: string): string;
  /** What stands before and after the words that a comment is about. */
  comment(text: string): [string, string];
  /** The edits that put such markup, in its order, into a text node. */
  splice(node: XmlNode, marks: readonly Replacement[]): Replacement[];
  /** Writes the parts that are not read, and returns the last edits of the others. */
  finish(): Replacement[];
}

export function refusal(state: "signed" | "protected"): Error {
  const remedy =
    state === "signed" ? "a change would break its signature" : "lift its protection against changes first";
  return new Error(`is ${state}, so no copy with tracked changes was made: ${remedy}`);
}

export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}
