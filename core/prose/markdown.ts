import type { SyntaxNode } from "@lezer/common";
import { GFM, type MarkdownConfig, parser } from "@lezer/markdown";
import { decodeHTML } from "entities";
import { Paragraph } from "./paragraph.ts";

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*(?:[^\s:=]+(?: \w+)? ?[:=]|\[))[\s\S]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
/** A dollar opens before a non-space, and closes after one and before no digit, so that prices are not formulas. */
const MATH = /^(?:\$\$[^$]+\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d))/;
const LONGEST_MATH = 2000;
const PROSE_BLOCK = /^(Paragraph|Task|TableCell|(ATX|Setext)Heading\d)$/;
const CONTEXT = /^(InlineCode|InlineMath|URL|Autolink)$/;
const SEEN_THROUGH = /^(Emphasis|StrongEmphasis|Strikethrough)$/;
const CODE_TAG = /^<(code|kbd|samp|tt|var)[\s>]/i;
const INLINE_TAG = /^<\/?(a|abbr|b|del|em|i|ins|mark|s|small|span|strong|u|wbr)[\s/>]/i;

const inlineMath: MarkdownConfig = {
  defineNodes: ["InlineMath"],
  parseInline: [
    {
      name: "InlineMath",
      parse(context, next, position) {
        const match = next === 0x24 ? MATH.exec(context.slice(position, position + LONGEST_MATH)) : null;
        return match ? context.addElement(context.elt("InlineMath", position, position + match[0].length)) : -1;
      },
    },
  ],
};
const markdown = parser.configure([GFM, inlineMath]);

interface Context {
  readonly source: string;
  /** The labels that link definitions give. */
  readonly labels: ReadonlySet<string>;
  readonly paragraph: Paragraph;
}

export function readMarkdown(source: string): Paragraph[] {
  const blocks: SyntaxNode[] = [];
  const labels = new Set<string>();
  markdown.parse(forTheParser(source)).iterate({
    enter({ name, node }) {
      if (name === "LinkLabel") labels.add(labelKey(source.slice(node.from, node.to)));
      if (!PROSE_BLOCK.test(name)) return true;
      blocks.push(node);
      return false;
    },
  });
  return blocks.map((block) => {
    const paragraph = new Paragraph(source);
    addInline({ source, labels, paragraph }, block, block.from, block.to);
    return paragraph;
  });
}

/** The parser knows only "\n", no front matter, and no space after a table's rule. This text has the same offsets. */
function forTheParser(source: string): string {
  return source
    .replace(/\\?\r\n|\r/g, (ending) => "\n".padStart(ending.length))
    .replace(FRONT_MATTER, (block) => "\n".repeat(block.length))
    .replace(/\|(?<=-:? *\|)([ \t]+)$/gm, "$1|");
}

/** Adds the part of a node that lies between two offsets. */
function addInline(context: Context, parent: SyntaxNode, from: number, to: number): void {
  const { source, paragraph } = context;
  let position = from;
  for (let node = parent.firstChild; node && node.to <= to; node = node.nextSibling) {
    if (node.from < position) continue;
    paragraph.addProse(position, node.from);
    position = node.to;
    const typed = source.slice(node.from, node.to);
    if (CONTEXT.test(node.name)) paragraph.addContext(node.from, node.to);
    else if (SEEN_THROUGH.test(node.name)) addInline(context, node, node.from, node.to);
    else if (node.name === "Link" || node.name === "Image") addLink(context, node);
    else if (node.name === "Entity") paragraph.addEscaped(node.from, node.to, decodeHTML(typed));
    else if (node.name === "Escape") paragraph.addEscaped(node.from, node.to, typed.slice(1));
    else if (node.name === "QuoteMark") paragraph.addSpace(node.from, node.to);
    else if (node.name === "HardBreak") paragraph.addSpace(node.from, node.to, /^\\|^ {2}/.test(typed));
    else if (node.name === "HTMLTag") position = addTag(context, node, to);
  }
  paragraph.addProse(position, to);
}

function addLink(context: Context, link: SyntaxNode): void {
  const { source, labels, paragraph } = context;
  const [opening, closing] = link.getChildren("LinkMark");
  const label = source.slice(opening.to - 1, closing.to);
  const hasTarget = link.to - closing.to > "[]".length;
  if (label.startsWith("[^")) {
    paragraph.addSpace(link.from, link.to, true);
  } else if (hasTarget) {
    addInline(context, link, opening.to, closing.from);
  } else if (labels.has(labelKey(label)) || source[link.from - 1] === "[") {
    // The text is also the key of a definition or of a wiki page, so a fix would break the link.
    paragraph.addContext(link.from, link.to);
  } else {
    paragraph.addProse(link.from, opening.to);
    addInline(context, link, opening.to, closing.from);
    paragraph.addProse(closing.from, link.to);
  }
}

/** Returns where the prose goes on. */
function addTag({ source, paragraph }: Context, tag: SyntaxNode, limit: number): number {
  const typed = source.slice(tag.from, tag.to);
  const element = CODE_TAG.exec(typed)?.[1];
  const length = element ? source.slice(tag.from, limit).indexOf(`</${element}>`) : -1;
  if (length >= 0) {
    const end = tag.from + length + `</${element}>`.length;
    paragraph.addContext(tag.from, end);
    return end;
  }
  if (!INLINE_TAG.test(typed)) paragraph.addContext(tag.from, tag.to);
  return tag.to;
}

function labelKey(label: string): string {
  return label.toLowerCase().replace(/\s+/g, " ");
}
