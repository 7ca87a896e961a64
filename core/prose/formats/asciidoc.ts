import { ENTITY, inlineReader, TRAILING_DIRECTIVE } from "../inline.ts";
import { isBlank, type Line, linesIn, nextLine } from "../lines.ts";
import { type Prose, ProseBuilder } from "../prose.ts";
import { frontMatterOf, readFrontMatter } from "./front-matter.ts";

const VERBATIM_DELIMITER = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|[,:]={3,}|```)/;
const PROSE_DELIMITER = /^(?:={4,}|\*{4,}|_{4,}|--|[|!]={3,}|\+|'{3,}|<{3,})\s*$/;
const BLOCK_ATTRIBUTES = /^\[.*\]\s*$/;
const VERBATIM_STYLE = /^\[(?:source|listing|literal|stem|latexmath|asciimath|pass|comment|plantuml|mermaid|,)/;
const ATTRIBUTE_ENTRY = /^:!?[\w-]+!?:(?:\s|$)/;
const BLOCK_MACRO = /^([a-z][\w-]*)::\S*?\[(.*)\]\s*$/;
const TITLE = /^(?:={1,6} +|#{1,6} +|\.(?=[^\s.]))/;
const ITEM = /^\s*(?:[*.]{1,5}|-|\d+\.|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+/;
const TERM = /\S(?::{2,4}|;;)(?:\s|$)/;
const CELL_SEPARATOR = /(?:(?<!\S)[\d.+*<>^]*[adehlms]?)?(?<!\\)\|/g;

const readInline = inlineReader([
  [/"`|`"/, () => '"'],
  [/`'|(?<!\S)'`/, () => "'"],
  [/``[\s\S]{1,400}?``|`[^\s`][^`]{0,400}`|\+\+[\s\S]{1,400}?\+\+\+?|(?<!\w)\+[^\s+][^+]{0,300}\+(?!\w)/, "context"],
  [
    /(?:stem|latexmath|asciimath|pass|kbd|btn|menu|icon|image|anchor|indexterm2?|cite\w*):[^\s[]{0,300}\[(?:\\\]|[^\]]){0,500}\]/,
    "context",
  ],
  [/footnote(?:ref)?:[\w-]*\[/, () => " ["],
  [
    /(?:(?:https?|ftp|link|xref|mailto):|\{[\w-]+\})[^\s[]{0,500}\["?(?:([^\]=^]{1,300}?)\^?"?(?:,\s*\w+=[^\]]{0,200})?)?\]/,
    "label",
  ],
  [/<<[^\s,>][^,>]{0,200}(?:,\s*([^>]{1,300}))?>>/, "label"],
  [/\{(?:nbsp|sp|empty|zwsp)\}|\(\(\([^)]{1,200}\)\)\)|\[\[\[?[^\]]{1,200}\]\]\]?| \+(?![^\r\n])/, "gap"],
  [/\{[\w:-]{1,100}\}|\^[^\s^]{1,50}\^|~[^\s~]{1,50}~/, "context"],
  [/\[[\w.#%-]{1,100}\](?=[*_#`])|\(\(|\)\)|\*+|__|##|(?<![\p{L}\d])[_#](?=\S)|(?<=\S)[_#](?![\p{L}\d])/u, "hidden"],
  ENTITY,
  TRAILING_DIRECTIVE,
]);

export function readAsciiDoc(source: string): Prose {
  const prose = new ProseBuilder(source);
  const matter = frontMatterOf(source);
  readFrontMatter(prose, matter);
  const lines = linesIn(source, { start: matter.length, end: source.length });
  const lastOfEach = new Map(lines.map(({ text }, index) => [text.trimEnd(), index]));
  let isVerbatimNext = false;
  let inTable = false;

  /** The line after a delimited block. One that is left open ends at a blank line. */
  function afterBlock(index: number): number {
    const delimiter = lines[index].text.startsWith("```") ? "```" : lines[index].text.trimEnd();
    const isClosed = (lastOfEach.get(delimiter) ?? 0) > index;
    const closing = isClosed ? nextLine(lines, index + 1, ({ text }) => text.trimEnd() === delimiter) : index;
    // What follows a style is the opening of the next block.
    return isClosed && !VERBATIM_STYLE.test(lines[closing - 1].text) ? closing + 1 : nextLine(lines, index, isBlank);
  }

  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const line = lines[index];
    const { start, end, text } = line;
    if (VERBATIM_DELIMITER.test(text) || (isVerbatimNext && PROSE_DELIMITER.test(text))) next = afterBlock(index);
    if (text.startsWith("//")) {
      prose.comments.push({ start, end: lines[next - 1].end });
      continue;
    }
    const title = TITLE.exec(text)?.[0];
    const macro = BLOCK_MACRO.exec(text);
    if (next > index + 1) isVerbatimNext = false;
    else if (BLOCK_ATTRIBUTES.test(text)) isVerbatimNext ||= VERBATIM_STYLE.test(text);
    else if (ATTRIBUTE_ENTRY.test(text))
      next = Math.min(lines.length, nextLine(lines, index, (one) => !/\\\s*$/.test(one.text)) + 1);
    else if (PROSE_DELIMITER.test(text)) inTable = text.startsWith("|") ? !inTable : inTable;
    else if (title) readInline(prose, start + title.length, end);
    else if (macro) readAltText(prose, line, macro);
    else if (!isBlank(line)) {
      const isLiteral =
        isVerbatimNext ||
        (line.indent > 0 && !inTable && !ITEM.test(text) && !TERM.test(text) && isBlank(lines[index - 1]));
      next = nextLine(lines, index + 1, isLiteral ? isBlank : opensBlock);
      if (!isLiteral) readText(prose, start + (ITEM.exec(text)?.[0].length ?? 0), lines[next - 1].end, inTable);
      isVerbatimNext = false;
      // A comment does not end a paragraph.
      if (lines[next]?.text.startsWith("//")) {
        prose.paragraph.addSpace(lines[next - 1].end, lines[next].end, true);
        continue;
      }
    }
    prose.endParagraph();
  }
  return prose;
}

function opensBlock(line: Line): boolean {
  const openers = [
    VERBATIM_DELIMITER,
    PROSE_DELIMITER,
    BLOCK_ATTRIBUTES,
    ATTRIBUTE_ENTRY,
    BLOCK_MACRO,
    ITEM,
    TERM,
    /^\/\//,
  ];
  return isBlank(line) || openers.some((pattern) => pattern.test(line.text));
}

function readText(prose: ProseBuilder, start: number, end: number, inTable: boolean): void {
  let position = start;
  let isCode = false;
  for (const { 0: separator, index } of inTable ? prose.visible.slice(start, end).matchAll(CELL_SEPARATOR) : []) {
    if (!isCode) readInline(prose, position, start + index);
    prose.endParagraph();
    position = start + index + separator.length;
    isCode = /[lm]\|$/.test(separator);
  }
  if (!isCode) readInline(prose, position, end);
}

function readAltText(prose: ProseBuilder, { start, text }: Line, [, name, attributes]: RegExpExecArray): void {
  const alt = name === "image" ? /^[^,=]+(?=,|$)/.exec(attributes) : null;
  const from = start + text.indexOf("[") + 1;
  if (alt) readInline(prose, from, from + alt[0].length);
}
