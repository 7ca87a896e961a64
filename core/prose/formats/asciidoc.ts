import { holdsOwnProse } from "../block-names.ts";
import { addParagraph, ENTITY, inlineReader, TRAILING_DIRECTIVE } from "../inline.ts";
import { blankOr, isBlank, type Line, linesIn, nextLine } from "../lines.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";
import { readFrontMatter } from "./front-matter.ts";

const VERBATIM_DELIMITER = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|[,:]={3,}|```)/;
const PROSE_DELIMITER = /^(?:={4,}|\*{4,}|_{4,}|--|[|!]={3,}|\+|'{3,}|<{3,})\s*$/;
const BLOCK_ATTRIBUTES = /^\[.*\]\s*$/;
const VERBATIM_STYLE = /^\[(?:source|listing|literal|stem|latexmath|asciimath|pass|comment|plantuml|mermaid|,)/;
const ATTRIBUTE_ENTRY = /^:!?[\w-]+!?:(?:\s|$)/;
const BLOCK_MACRO = /^([a-z][\w-]*)::\S*?\[(.*)\]\s*$/;
/** A block's style, which comes first among its attributes. */
const STYLE = /^\[([A-Za-z][\w-]*)[,.#%\]]/;
/** The first group of each is prose. */
const QUOTE_SOURCE = /^\[(?:quote|verse),[^,]*,\s*"?([^\]"]+)/d;
const TITLE_ATTRIBUTE = /[[,]\s*(?:title|alt|caption)="([^"]*)"/dg;
const MACRO_TEXT = new Map([
  ["image", /^[^[]*\[([^,=\]]+)[,\]]/d],
  ["ifdef", /^[^[]*\[(?!:|\w+::)(.+)\]/d],
]);
const TITLE = /^(?:={1,6} +|#{1,6} +|\.(?=[^\s.])(?![\d.+*<>^]+[a-z]?\|))/;
const ITEM = /^\s*(?:[*.]{1,5}|-|\d+\.|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+/;
const TERM = /\S(?::{2,4}|;;)(?:\s|$)/;
const CELL_SEPARATOR = /(?:(?<!\S)[\d.+*<>^]*[adehlms]?)?(?<!\\)\|/g;
const COLUMNS = /\bcols=["']?((?<=["'])[^"']*|[^,\]]*)/;
/** The style of a column or a cell that is set in monospace. */
const CODE_STYLE = /[lm]\|?$/;
const endsBlock = blankOr(PROSE_DELIMITER, VERBATIM_DELIMITER, BLOCK_ATTRIBUTES, TITLE);
const opensBlock = blankOr(
  VERBATIM_DELIMITER,
  PROSE_DELIMITER,
  BLOCK_ATTRIBUTES,
  ATTRIBUTE_ENTRY,
  BLOCK_MACRO,
  ITEM,
  TERM,
  /^\/\//,
);

interface Table {
  readonly isCodeColumn: readonly boolean[];
  cells: number;
  /** The numbers of the cells that one in a row above reaches into. */
  readonly spanned: Set<number>;
  /** Whether the open cell holds code. */
  isCode: boolean;
}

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

export const readAsciiDoc: Reader = proseReader(function* (prose, source) {
  const lines = linesIn(source, readFrontMatter(prose));
  prose.markLanguage(/^:lang: *(\S+)/m.exec(source)?.[1]);
  const lastOfEach = new Map(lines.map(({ text }, index) => [text.trimEnd(), index]));
  protectBlocks(prose, lines);
  let isVerbatimNext = false;
  let table: Table | undefined;
  let columns = "";

  /** The line after a delimited block. One that is left open ends at a blank line. */
  function afterBlock(index: number): number {
    const delimiter = lines[index].text.startsWith("```") ? "```" : lines[index].text.trimEnd();
    const isClosed = (lastOfEach.get(delimiter) ?? 0) > index;
    const closing = isClosed ? nextLine(lines, index + 1, ({ text }) => text.trimEnd() === delimiter) : index;
    // What follows a style is the opening of the next block.
    return isClosed && !VERBATIM_STYLE.test(lines[closing - 1].text) ? closing + 1 : nextLine(lines, index, isBlank);
  }

  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    yield;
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
    else if (BLOCK_ATTRIBUTES.test(text)) {
      isVerbatimNext ||= VERBATIM_STYLE.test(text);
      columns = COLUMNS.exec(text)?.[1] ?? columns;
      readAttributes(prose, line, QUOTE_SOURCE);
    } else if (ATTRIBUTE_ENTRY.test(text)) next = nextLine(lines, index, (one) => !/\\\s*$/.test(one.text)) + 1;
    else if (PROSE_DELIMITER.test(text)) {
      if (text.startsWith("|")) table = table ? undefined : tableWith(columns);
      columns = "";
    } else if (title) readInline(prose, start + title.length, end);
    else if (macro) {
      readAttributes(prose, line, MACRO_TEXT.get(macro[1].replace("ifndef", "ifdef")));
      isVerbatimNext &&= macro[1] !== "include";
    } else if (!isBlank(line)) {
      const isLiteral =
        isVerbatimNext ||
        (line.indent > 0 && !table && !ITEM.test(text) && !TERM.test(text) && endsBlock(lines[index - 1]));
      next = nextLine(lines, index + 1, isLiteral ? isBlank : opensBlock);
      if (!isLiteral) readText(prose, start + (ITEM.exec(text)?.[0].length ?? 0), lines[next - 1].end, table);
      isVerbatimNext = false;
      // A comment does not end a paragraph.
      if (lines[next]?.text.startsWith("//")) {
        prose.paragraph.addSpace(lines[next - 1].end, lines[next].end, true);
        continue;
      }
    }
    prose.endParagraph();
  }
});

/** Protects the titles, terms and quotations, and the blocks of a style that is not known to be prose. */
function protectBlocks(prose: ProseBuilder, lines: readonly Line[]): void {
  let quote: { readonly start: number; readonly closer: string } | undefined;
  for (const [index, { start, end, text }] of lines.entries()) {
    const [typed, below] = [text.trimEnd(), lines[index + 1]?.text.trimEnd() ?? ""];
    const isUnderlined = /^([-=~^+])\1+$/.test(below) && Math.abs(below.length - typed.length) <= 1;
    if (TITLE.test(text) || isUnderlined) prose.addHeading(start, end);
    else if (TERM.test(text)) prose.protect(start, start + text.search(TERM) + 1);
    // Each is a delimited block, or else a paragraph, which a blank line closes.
    const style = STYLE.exec(lines[index - 1]?.text ?? "")?.[1];
    const hasStyle = style !== undefined && !holdsOwnProse(style) && !VERBATIM_DELIMITER.test(text);
    if (quote?.closer === typed) {
      prose.protect(quote.start, end);
      quote = undefined;
    } else if (hasStyle || /^(?:_{4,}$|> )/.test(typed))
      quote ??= { start, closer: PROSE_DELIMITER.test(text) ? typed : "" };
  }
  if (quote) prose.protect(quote.start, prose.visible.length);
}

/** From a list such as `1m,2*3`, in which a star repeats a column. */
function tableWith(columns: string): Table {
  const isCodeColumn = columns
    .split(/[,;]/)
    .flatMap((column) =>
      Array<boolean>(Number(/^\s*(\d\d?)\*/.exec(column)?.[1] ?? 1)).fill(CODE_STYLE.test(column.trim())),
    );
  return { isCodeColumn, cells: 0, spanned: new Set(), isCode: false };
}

function readText(prose: ProseBuilder, start: number, end: number, table: Table | undefined): void {
  let position = start;
  for (const { 0: separator, index } of table ? prose.visible.slice(start, end).matchAll(CELL_SEPARATOR) : []) {
    if (!table?.isCode) readInline(prose, position, start + index);
    prose.endParagraph();
    position = start + index + separator.length;
    openCell(table as Table, separator);
  }
  if (!table?.isCode) readInline(prose, position, end);
}

function openCell(table: Table, separator: string): void {
  while (table.spanned.has(table.cells)) table.cells++;
  const hasOwnStyle = /[a-z]/.test(separator);
  table.isCode = hasOwnStyle ? CODE_STYLE.test(separator) : table.isCodeColumn[table.cells % table.isCodeColumn.length];
  const [, columns = 1, rows = 1] = /^(\d\d?)?(?:\.(\d\d?))?[+*]/.exec(separator) ?? [];
  for (let column = 0; column < Number(columns); column++, table.cells++)
    for (let row = 1; row < Number(rows); row++) table.spanned.add(table.cells + row * table.isCodeColumn.length);
}

/** Reads what is prose between a line's brackets: what `positional` finds, and the values of some named attributes. */
function readAttributes(prose: ProseBuilder, { start, text }: Line, positional?: RegExp): void {
  const first = positional?.exec(text);
  let position = 0;
  for (const { indices } of [...(first ? [first] : []), ...text.matchAll(TITLE_ATTRIBUTE)]) {
    const [from, to] = indices?.[1] ?? [0, 0];
    if (from < position) continue;
    // The source of a quotation is a name, and a title may be the text of a reference.
    if (text.startsWith("[")) prose.protect(start + from, start + to);
    addParagraph(prose, readInline, start + from, start + to);
    position = to;
  }
}
