import type { SyntaxNode } from "@lezer/common";
import { decodeHTML } from "entities";
import type { Steps } from "../../helpers/steps.ts";
import { holdsOwnProse } from "../block-names.ts";
import { addNamedTexts } from "../code/strings.ts";
import { inlineReader } from "../inline.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";
import { protectElements } from "../protected-markup.ts";
import { pairsIn } from "../spans.ts";
import { readFrontMatter } from "./front-matter.ts";
import { addHtml, CODE_ELEMENT, INLINE_ELEMENT, TEXT_RULES } from "./html.ts";
import { maskMarkdown } from "./markdown-masks.ts";
import { MARKDOWN_PARSER, MDX_PARSER } from "./markdown-syntax.ts";

const PROSE_BLOCK = /^(Paragraph|Task|TableCell|Title|(ATX|Setext)Heading\d)$/;
const PROTECTED_BLOCK = /^(Blockquote|Title)$/;
/** GitHub's alerts are written as block quotes, but are the writer's own words. */
const ALERT = /^> ?\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/;
const QUOTE_ADMONITION = /^[!?+]+ *(?:quote|cite)\b/;
const CONTEXT = /^(InlineCode|InlineMath|URL|Autolink|Template|Expression|Emoji|WikiLink)$/;
const SEEN_THROUGH = /^(Emphasis|StrongEmphasis|Strikethrough)$/;
/** The link definition that is never used, as in `[//]: # (a comment)`. */
const LINK_AS_COMMENT = /^\[[^\]]*\]:\s*(?:#|<>)\s*["'(]/;
/** Writers put Markdown into HTML blocks, and many tools render it. */
const readInHtml = inlineReader([
  ...TEXT_RULES,
  [/!?\[([^[\]]{1,300})\](?:\([^()]{0,500}\)|\[[^[\]]{0,100}\])/, "label"],
  [/\*+|\$[^\s$][^$]{0,300}\$/, "gap"],
]);

/** A fence of colons or slashes with, if it opens a container, the name of that. */
const CONTAINER_FENCE = /^[ \t>]*(?::{3,}|\/{3,}) *(?:\{(?:#[\w-]+ )?\.?)?(?:(?<open>[\w#:-]+)|(?<close>))/gm;
/** Where Quarto and R Markdown keep the options of a chunk of code. */
const CHUNK_OPTIONS = /^`+\{.*|^(?:#|\/\/)\| .*/gm;
const WITH_ATTRIBUTES = /^(?:Template|Attributes|HTMLTag|Component)$/;
/** The two tags of a `<div lang="de">` lie in different blocks, if there is Markdown between them. */
const DIVISION = /(?:(?<close><\/)|(?<open><))(?:div|section)\b(?:[^<>]{0,300}?\slang=["']?([\w-]+))?/g;

export const readMarkdown: Reader = proseReader((prose, source) => read(prose, source, false));
export const readMdx: Reader = proseReader((prose, source) => read(prose, source, true));

function* read(prose: ProseBuilder, source: string, isMdx: boolean): Steps<void> {
  const text = yield* maskMarkdown(prose, readFrontMatter(prose), isMdx);
  protectElements(prose);
  for (const { opener, start, end } of pairsIn(source, DIVISION)) prose.markLanguage(opener[3], start, end);
  for (const { opener, start, end } of pairsIn(text, CONTAINER_FENCE))
    if (!holdsOwnProse(opener[1])) prose.protect(start, end);

  const parse = (isMdx ? MDX_PARSER : MARKDOWN_PARSER).startParse(text);
  let tree = parse.advance();
  for (; !tree; tree = parse.advance()) yield;

  const blocks: SyntaxNode[] = [];
  const labels = new Set<string>();
  for (let cursor = tree.cursor(), isLeaf = false; cursor.next(!isLeaf); yield) {
    const { name, from, to } = cursor;
    const typed = source.slice(from, to);
    if (name === "LinkLabel") labels.add(labelKey(typed));
    const opening = name === "LinkReference" ? LINK_AS_COMMENT.exec(typed) : null;
    if (opening) prose.comments.push({ start: from + opening[0].length, end: to });
    if (name.includes("Heading")) prose.addHeading(from, to);
    if (PROTECTED_BLOCK.test(name) && !ALERT.test(typed)) prose.protect(from, to);
    if (name === "Indented" && QUOTE_ADMONITION.test(typed)) prose.protect(from, to);
    // The paragraph before a definition is its term.
    const term = name === "Indented" && typed.startsWith(":") ? blocks.at(-1) : undefined;
    if (term) prose.protect(term.from, term.to);
    if (name === "FencedCode")
      for (const { 0: line, index } of typed.matchAll(CHUNK_OPTIONS))
        addNamedTexts(prose, from + index, from + index + line.length);
    isLeaf = PROSE_BLOCK.test(name) || name === "HTMLBlock" || name === "CommentBlock";
    if (isLeaf) blocks.push(cursor.node);
  }
  for (const block of blocks) {
    if (PROSE_BLOCK.test(block.name)) addInline(prose, labels, block, block.from, block.to);
    else yield* addHtml(prose, { start: block.from, end: block.to }, readInHtml);
    prose.endParagraph();
    yield;
  }
}

/** Adds the part of a node that lies between two offsets. `labels` are those that link definitions give. */
function addInline(prose: ProseBuilder, labels: Set<string>, parent: SyntaxNode, from: number, to: number): void {
  let position = from;
  for (let node = parent.firstChild; node && node.to <= to; node = node.nextSibling) {
    if (node.from < position) continue;
    const { paragraph } = prose;
    paragraph.addProse(position, node.from);
    position = node.to;
    const typed = prose.visible.slice(node.from, node.to);
    if (WITH_ATTRIBUTES.test(node.name)) addNamedTexts(prose, node.from, node.to);
    if (node.name === "Strikethrough") prose.protect(node.from, node.to);
    if (node.name === "WikiLink" && typed.includes("|"))
      paragraph.addProse(node.from + typed.indexOf("|") + 1, node.to - 2);
    else if (CONTEXT.test(node.name)) paragraph.addContext(node.from, node.to);
    else if (SEEN_THROUGH.test(node.name)) addInline(prose, labels, node, node.from, node.to);
    else if (node.name === "Link" || node.name === "Image") addLink(prose, labels, node);
    else if (node.name === "Entity") paragraph.addEscaped(node.from, node.to, decodeHTML(typed));
    else if (node.name === "Escape") paragraph.addEscaped(node.from, node.to, typed.slice(1));
    else if (node.name === "QuoteMark") paragraph.addSpace(node.from, node.to);
    else if (node.name === "HardBreak") paragraph.addSpace(node.from, node.to, /^\\|^ {2}/.test(typed));
    else if (node.name === "Comment" || node.name === "TemplateComment")
      prose.comments.push({ start: node.from, end: node.to });
    else if (node.name === "HTMLTag" || node.name === "Component") position = addTag(prose, node, to);
  }
  prose.paragraph.addProse(position, to);
}

function addLink(prose: ProseBuilder, labels: Set<string>, link: SyntaxNode): void {
  const { paragraph, visible } = prose;
  const [opening, closing] = link.getChildren("LinkMark");
  const label = visible.slice(opening.to - 1, closing.to);
  const hasTarget = link.to - closing.to > "[]".length;
  if (label.startsWith("[^") || /^\[![A-Z]+\]$/.test(label)) {
    paragraph.addSpace(link.from, link.to, true);
  } else if (hasTarget) {
    addInline(prose, labels, link, opening.to, closing.from);
  } else if (labels.has(labelKey(label))) {
    // The text is also the key of a definition, so a fix would break the link.
    paragraph.addContext(link.from, link.to);
  } else {
    paragraph.addProse(link.from, opening.to);
    addInline(prose, labels, link, opening.to, closing.from);
    prose.paragraph.addProse(closing.from, link.to);
  }
}

/** Returns where the prose goes on. */
function addTag({ visible, paragraph }: ProseBuilder, tag: SyntaxNode, limit: number): number {
  const [, slash, element = ""] = /^<(\/?)\s*([\w.:-]+)?/.exec(visible.slice(tag.from, tag.to)) as RegExpExecArray;
  const isCode = !slash && (CODE_ELEMENT.test(element.toLowerCase()) || /^(pre|script|style|Code\w*)$/.test(element));
  const length = isCode ? visible.slice(tag.from, limit).indexOf(`</${element}>`) : -1;
  if (length >= 0) {
    const end = tag.from + length + `</${element}>`.length;
    paragraph.addContext(tag.from, end);
    return end;
  }
  if (!INLINE_ELEMENT.test(element.toLowerCase())) paragraph.addContext(tag.from, tag.to);
  return tag.to;
}

function labelKey(label: string): string {
  return label.toLowerCase().replace(/\s+/g, " ");
}
