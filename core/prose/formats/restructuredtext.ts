import { spansOf } from "../../span.ts";
import { ADMONITION, holdsOwnProse, WITHOUT_PROSE } from "../block-names.ts";
import { addParagraph, type InlineRule, inlineReader, TEMPLATE_TAG, TRAILING_DIRECTIVE } from "../inline.ts";
import { blankOr, isBlank, type Line, linesIn, nextLine } from "../lines.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";

const EXPLICIT = /^\s*\.\.(?:\s+|$)/;
const DIRECTIVE = /^(?:\|[^|]+\|\s+)?([\w:+.-]+?) ?::(?:\s+|$)/;
const FOOTNOTE = /^\[[\w#*.-]+\]\s+/;
const TITLED = /^(?:topic|sidebar|rubric)$/;
const ADORNMENT = /^\s*([!-/:-@[-`{-~])\1{2,}\s*$/;
const TABLE_RULE = /^\s*(?:\+(?:[-=]+\+)+|=+(?: +=+)+)\s*$/;
const FIELD = /^\s*:([^\s:`][^:`]*):(?:\s+|$)/;
const ITEM = /^\s*(?:(?:[-*+•|]|\(?(?:\d+|#|[a-zA-Z])[.)])(?:\s+|$))+|^\s*--?\w\S*(?:,? [^ ]+){0,4} {2,}/;
/** Fields of Sphinx whose value is a type or a flag. */
const TECHNICAL_FIELD = /^(?:r?type|vartype|meta|tocdepth|orphan|class|name|width|height|align|members)\b/;
const opensBlock = blankOr(EXPLICIT, FIELD, ADORNMENT);

export const ROLE_RULES: readonly InlineRule[] = [
  [
    /(?:(?::[\w.+-]+){1,4}:`([^`<]{1,300}?)\s+<[^`<>]{1,500}>`|:(?:emphasis|strong|dfn|guilabel):`([^`]{1,300})`)/,
    "label",
  ],
  [/(?::[\w.+-]+){1,4}:`[^`]{1,500}`/, "context"],
  [/`([^`<]{1,300}?)\s+<[^`<>]{1,500}>`__?/, "label"],
];
const readInline = inlineReader([
  [/``[\s\S]{1,500}?``+/, "context"],
  ...ROLE_RULES,
  [/`([^`<]{1,300})`__/, "label"],
  // The text of a named reference is also its target's name, so a fix would break it.
  [
    /`[^`]{1,300}`(?:__?|(?::[\w.+-]+)+:)?|\|\S(?:[^|]{0,100}\S)?\|_{0,2}|(?<![\w.-])[\p{L}\d][\w.-]{0,100}__?(?![\p{L}\d])/u,
    "context",
  ],
  [/ ?\[[\w#*.-]{1,100}\]_/, "gap"],
  TEMPLATE_TAG,
  [/\\\s|\*{1,2}(?=\S)|(?<=\S)\*{1,2}/, "hidden"],
  [/\\./, (typed) => typed.slice(1)],
  TRAILING_DIRECTIVE,
]);

export const readRestructuredText: Reader = proseReader(function* (prose, source) {
  const lines = linesIn(source);
  for (let index = 0; index < lines.length; ) {
    index = isBlank(lines[index]) ? index + 1 : readBlock(prose, lines, index);
    prose.endParagraph();
    yield;
  }
});

/** This and the functions below return the index of the next line to read. */
function readBlock(prose: ProseBuilder, lines: readonly Line[], index: number): number {
  const line = lines[index];
  if (TABLE_RULE.test(line.text)) return readTable(prose, lines, index);
  if (ADORNMENT.test(line.text)) return protectQuote(prose, lines, index + 1, line.indent);
  if (/^\s*(?:>>>|__ )/.test(line.text)) return nextLine(lines, index, isBlank);
  const field = FIELD.exec(line.text);
  if (field && TECHNICAL_FIELD.test(field[1])) return index + 1;
  const marker = (field ?? ITEM.exec(line.text))?.[0] ?? "";
  const explicit = EXPLICIT.exec(line.text.slice(marker.length));
  const indent = marker.length || line.indent;
  if (explicit) return readExplicit(prose, lines, index, marker.length + explicit[0].length, indent);
  return readParagraph(prose, lines, index, marker.length, field ? undefined : indent);
}

/** Directives, footnotes, targets and comments. */
function readExplicit(
  prose: ProseBuilder,
  lines: readonly Line[],
  index: number,
  skipped: number,
  indent: number,
): number {
  const rest = lines[index].text.slice(skipped);
  const footnote = FOOTNOTE.exec(rest);
  if (footnote) return readParagraph(prose, lines, index, skipped + footnote[0].length);
  const directive = DIRECTIVE.exec(rest);
  const name = directive?.[1].toLowerCase() ?? "";
  const bodyEnd = nextLine(lines, index + 1, (line) => line.indent <= indent);
  if (directive && !holdsOwnProse(name)) prose.protect(lines[index].start, lines[bodyEnd - 1].end);
  if (TITLED.test(name)) prose.protect(lines[index].start, lines[index].end);
  if (/^(?:image|figure|csv-table)$/.test(name))
    readFigureText(prose, lines.slice(index + 1, bodyEnd), name === "csv-table");
  if (directive && !WITHOUT_PROSE.test(name)) {
    const opensWithProse = ADMONITION.test(name) && rest.length > directive[0].length;
    const next = opensWithProse ? readParagraph(prose, lines, index, skipped + directive[0].length) : index + 1;
    // Options and further signatures follow at once.
    const hasHead = !ADMONITION.test(name) || FIELD.test(lines[next]?.text ?? "");
    return hasHead ? nextLine(lines, next, (line) => isBlank(line) || line.indent <= indent) : next;
  }
  // An empty comment before a blank line only parts two blocks.
  const end = rest === "" && isBlank(lines[index + 1]) ? index + 1 : bodyEnd;
  if (!directive) prose.comments.push({ start: lines[index].start, end: lines[end - 1].end });
  return protectQuote(prose, lines, end, indent);
}

/** What is indented past `margin` from this line on is a block quote. */
function protectQuote(prose: ProseBuilder, lines: readonly Line[], index: number, margin: number): number {
  const end = nextLine(lines, index, (line) => line.indent <= margin);
  if (end > index) prose.protect(lines[index].start, lines[end - 1].end);
  return index;
}

/** The text that stands for a picture, and the header and cells of a table of comma-separated values. */
function readFigureText(prose: ProseBuilder, body: readonly Line[], hasCells: boolean): void {
  for (const { start, text } of body) {
    const field = FIELD.exec(text);
    if (field ? !/^(?:alt|header)$/.test(field[1]) : !hasCells) continue;
    const skipped = field?.[0].length ?? 0;
    for (const cell of spansOf(hasCells ? /(?<=")[^",][^"]*(?=")|[^",]+/g : /.+/g, text.slice(skipped)))
      addParagraph(prose, readInline, start + skipped + cell.start, start + skipped + cell.end);
  }
}

/** With `indent`, only lines at that column go on with the paragraph. */
function readParagraph(
  prose: ProseBuilder,
  lines: readonly Line[],
  index: number,
  skipped: number,
  indent?: number,
): number {
  const first = lines[index];
  const isOutside = (line: Line): boolean =>
    indent === undefined ? line.indent <= first.indent : line.indent !== indent;
  const end = nextLine(lines, index + 1, (line) => opensBlock(line) || isOutside(line));
  const last = lines[end - 1];
  // A title may be no longer than its underline.
  prose.paragraph.hasFixedWidth = ADORNMENT.test(lines[end]?.text ?? "");
  readInline(prose, first.start + skipped, last.end);
  const margin = end - 1 > index ? last.indent : (indent ?? first.indent);
  if (/::\s*$/.test(last.text)) {
    const next = nextLine(lines, end, (line) => line.indent <= margin);
    // A literal block needs no indentation if each of its lines opens with the same sign.
    const isQuoted = next > end && lines.slice(end, next).every(isBlank) && lines[next]?.indent === margin;
    return isQuoted && /^\s*(?!\.\. )[!-/:-@[-`{-~]/.test(lines[next].text) ? nextLine(lines, next, isBlank) : next;
  }
  // A term has its definition indented right below it.
  const isTerm = indent !== undefined && !isBlank(lines[end]) && lines[end].indent > margin;
  if (prose.paragraph.hasFixedWidth) prose.addHeading(first.start, last.end);
  else if (isTerm) prose.protect(first.start, last.end);
  return indent === undefined || isTerm ? end : protectQuote(prose, lines, end, margin);
}

/** Each line of a cell is read alone. */
function readTable(prose: ProseBuilder, lines: readonly Line[], index: number): number {
  const isGrid = lines[index].text.includes("+");
  const end = nextLine(lines, index + 1, (line) => (isGrid ? !/^\s*[+|]/.test(line.text) : isBlank(line)));
  for (const { start, text } of lines.slice(index, end)) {
    for (const cell of text.matchAll(isGrid ? /(?:[^|]|(?<=\S)\|(?=\S))+/g : /\S+(?: \S+)*/g)) {
      if (!/\p{L}/u.test(cell[0])) continue;
      prose.paragraph.hasFixedWidth = true;
      addParagraph(prose, readInline, start + cell.index, start + cell.index + cell[0].length);
    }
  }
  return end;
}
