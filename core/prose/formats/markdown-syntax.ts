// What static site generators and MDX add to GitHub's Markdown, as extensions of the parser.
import type { BlockContext, InlineContext, Line, MarkdownConfig, MarkdownParser } from "@lezer/markdown";
import { GFM, parser } from "@lezer/markdown";
import { TEMPLATE_COMMENT, TEMPLATE_TAG } from "../inline.ts";

export const LONGEST_INLINE = 2000;
/** A dollar opens before a non-space, and closes after one and before no digit, so that prices are not formulas. */
const MATH =
  /\$\$[^$]+\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|\\\([\s\S]*?\\\)|\\\[\s[\s\S]*?\\\]|\\begin\{([\w*]+)\}[\s\S]*?\\end\{\1\}/;
/** Attribute lists, and the roles of MyST with their code. */
const ATTRIBUTES = /\{(?::| ?[#.]|\w+=)[^{}\n]*\}|\{[\w:-]+\}(?=`)/;
const NESTED_BRACES = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/.source;
const JSX_TAG = new RegExp(`</?(?:[A-Za-z][\\w.:-]*(?:\\s(?:[^<>"'{}]|"[^"]*"|'[^']*'|${NESTED_BRACES})*)?/?)?>`);
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|${NESTED_BRACES}|[\w.%#/-]+)`;
/** An opening tag of HTML, JSX or Vue, of which at least one attribute has a value, so that no sentence is taken for one. */
export const TAG_WITH_ATTRIBUTES = new RegExp(
  String.raw`<[A-Za-z][\w.:-]*(?=[^<>=]*=)(?:\s+(?:[\w:@#.-]+(?:\s*=\s*${VALUE})?|${NESTED_BRACES}))+\s*/?>`,
);
/** The opening of an admonition or a tab in MkDocs, of a footnote or of a definition. Its body is indented by four columns. */
const INDENTING_BLOCK = /^(?:(?:!!!|\?\?\?\+?) *[\w-]+(?: +[\w-]+)*|===[+!]? +(?=")|\[\^[^\]\s]+\]:|:(?= +\S)) */;
const BODY_INDENT = 4;
const CONTAINER_FENCE = /^(?::{3,}|\/{3,}(?= \w+|$)) *(?:\{[^}]*\}|[\w.-]+)?(?: *\|)?/;

function inlineSyntax(name: string, first: string, pattern: RegExp): MarkdownConfig {
  const anchored = new RegExp(`^(?:${pattern.source})`);
  function parse(context: InlineContext, next: number, position: number): number {
    if (!first.includes(String.fromCharCode(next))) return -1;
    const match = anchored.exec(context.slice(position, position + LONGEST_INLINE));
    return match ? context.addElement(context.elt(name, position, position + match[0].length)) : -1;
  }
  return { defineNodes: [name], parseInline: [{ name, before: "Escape", parse }] };
}

const restOf = (line: Line): string => line.text.slice(line.pos);

/** Takes the rest of a line after its marker. */
function addTitle(context: BlockContext, line: Line, marker: string): true {
  const from = context.lineStart + line.pos + marker.length;
  const title = restOf(line).slice(marker.length);
  context.addElement(context.elt("Title", from, from + title.length, context.parser.parseInline(title, from)));
  context.nextLine();
  return true;
}

const blocks: MarkdownConfig = {
  defineNodes: [
    { name: "Title", block: true },
    {
      name: "Indented",
      block: true,
      composite(_, line, indent) {
        if (line.indent < line.baseIndent + indent && line.next > -1) return false;
        line.moveBaseColumn(line.baseIndent + indent);
        return true;
      },
    },
  ],
  parseBlock: [
    {
      name: "Indented",
      before: "FencedCode",
      parse(context, line) {
        const opening = INDENTING_BLOCK.exec(restOf(line));
        if (!opening) return false;
        const hasTitle = !/^[[:]/.test(opening[0]);
        context.startComposite("Indented", line.pos, (hasTitle ? line.indent - line.baseIndent : 0) + BODY_INDENT);
        if (hasTitle) return addTitle(context, line, opening[0]);
        line.moveBase(line.pos + opening[0].length);
        return null;
      },
      endLeaf: (_, line) => INDENTING_BLOCK.test(restOf(line)),
    },
    {
      name: "Title",
      before: "FencedCode",
      parse(context, line) {
        const fence = CONTAINER_FENCE.exec(restOf(line));
        return fence ? addTitle(context, line, fence[0]) : false;
      },
      endLeaf: (_, line) => CONTAINER_FENCE.test(restOf(line)),
    },
  ],
};

export const MARKDOWN_PARSER: MarkdownParser = parser.configure([
  GFM,
  blocks,
  inlineSyntax("InlineMath", "$\\", MATH),
  inlineSyntax("TemplateComment", "{", new RegExp(`${TEMPLATE_COMMENT[0].source}|\\{\\s*/\\*[\\s\\S]*?\\*/\\s*\\}`)),
  inlineSyntax("Template", "{<", TEMPLATE_TAG[0]),
  inlineSyntax("Attributes", "{", ATTRIBUTES),
  inlineSyntax("WikiLink", "[", /\[\[[^[\]\n]+\]\](?!\()/),
  // The marks around an addition or a highlight in CriticMarkup.
  inlineSyntax("CriticMark", "{+=", /\{(?:\+\+|==)|(?:\+\+|==)\}/),
  inlineSyntax("Component", "<", TAG_WITH_ATTRIBUTES),
  inlineSyntax("Emoji", ":", /:[a-z][\w+-]+:/),
]);

/** MDX has expressions and components in place of HTML, and no code by indentation. */
export const MDX_PARSER: MarkdownParser = MARKDOWN_PARSER.configure([
  { remove: ["IndentedCode", "HTMLBlock"] },
  inlineSyntax("Expression", "{", new RegExp(NESTED_BRACES)),
  inlineSyntax("Component", "<", JSX_TAG),
]);
