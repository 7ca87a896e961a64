// The parser knows only "\n", reads an unclosed block to the document's end, and ends a formula or a template's block
// at a blank line. So it is given a copy with the same offsets, in which such blocks are empty lines.
// It also ends a tag at a blank line or at a ">" that opens a line, so in the copy a wrapped tag is on one line.
import type { Steps } from "../../helpers/steps.ts";
import { applyReplacements, type Replacement, type Span } from "../../span.ts";
import { holdsOwnProse, WITHOUT_PROSE } from "../block-names.ts";
import { linesIn } from "../lines.ts";
import { Lookahead, literally } from "../lookahead.ts";
import type { ProseBuilder } from "../prose.ts";
import { LONGEST_INLINE, TAG_WITH_ATTRIBUTES } from "./markdown-syntax.ts";

interface Fence {
  readonly start: number;
  readonly column: number;
  readonly mark: string;
  /** Whether it opens a directive whose body is read. Its fences are masked then. */
  readonly holdsProse: boolean;
}

const FENCE = /^((?:[ \t>]|[-*+] |\d+[.)] )*)(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** The name of a MyST directive, after its fence. */
const DIRECTIVE = /^ ?\{([\w:-]+)\}/;
const QUOTATION = /^ ?\{(?:epigraph|pull-quote|highlights)\}/;
/** A quotation, or a directive with options or code, which are not told from its prose. */
const NOT_OWN_PROSE = /^[^\n]*\{(?:epi|pull|high)|\n\s*(?:```|~~~|:\w+:)[\s\S]*\n/;
/** Blocks without prose that may hold blank lines: how each opens a line, and what closes it. */
const BLOCKS: readonly [RegExp, (opening: RegExpExecArray) => string][] = [
  [/^[ \t>]*\$\$(?!.*\$\$)/, () => "\\$\\$"],
  [/^\s*\{%-?\s*(highlight|comment|capture|codeblock)\b/, ([, name]) => `\\{%-?\\s*end${name}\\s*-?%\\}`],
  [
    /^\s*\{\{[<%]\s*((?:highlight|code|mermaid|math)(?:-[\w-]+)?)\b/,
    ([, name]) => `\\{\\{[<%]\\s*/\\s*${name}\\s*[>%]\\}\\}`,
  ],
  [new RegExp(String.raw`^\s*(:{3,}) ?\{${WITHOUT_PROSE.source.slice(1, -1)}\}`), ([, fence]) => `^\\s*${fence}\\s*$`],
  [/^\s*\{\s*\/\*(?!.*\*\/)/, () => "\\*/\\s*\\}"],
];
/** The parser knows these, as long as they are closed. */
const HTML_BLOCK = /^\s*<(?:!--|\?|(pre|script|style|textarea)\b)/;
const OPENER = /`[^`]*`|<(pre|code|script|style|textarea)\b|<[A-Za-z]|\{[{%]/g;
const WRAPPED_TAG = new RegExp(
  String.raw`^(?:${TAG_WITH_ATTRIBUTES.source}|\{\{(?:(?!\{\{)[\s\S])*?\}\}|\{%(?:(?!\{%)[\s\S])*?%\})`,
);
const MODULE_STATEMENT = /^(?:import|export)\s/;
const PROSE_AFTER_MODULE = String.raw`\n[ \t]*\n(?![\s}\])])`;

/** Notes the comments and directives that it masks, since the parser will not find them. */
export function* maskMarkdown(prose: ProseBuilder, body: Span, isMdx: boolean): Steps<string> {
  const text = ("\n".repeat(body.start) + prose.source.slice(body.start))
    .replace(/\\?\r\n|\r/g, (ending) => "\n".padStart(ending.length))
    // At each space the parser looks through the rest of its run, so a long run is mostly tabs.
    .replace(/ {200,}/g, (run) => `  ${"\t".repeat(run.length - 4)}  `)
    // The parser allows no space after a table's rule.
    .replace(/\|(?<=-:? *\|)([ \t]+)$/gm, "$1|");
  const ahead = new Lookahead(text);
  const masks: Replacement[] = [];
  const maskedUntil = (): number => masks.at(-1)?.end ?? 0;
  const mask = (from: number, to: number): void => {
    const [start, end] = [Math.max(from, maskedUntil()), Math.max(to, maskedUntil())];
    masks.push({ start, end, text: "\n".repeat(end - start) });
  };
  let fence: Fence | undefined;
  const abandon = ({ start }: Fence, limit: number): void => mask(start, Math.min(limit, ahead.paragraphEnd(start)));

  const unwrap = (from: number, lineEnd: number): void => {
    const span = wrappedMarkup(text, from, lineEnd, ahead);
    if (span) masks.push({ ...span, text: text.slice(span.start, span.end).replaceAll("\n", " ") });
  };

  for (const { start, end, text: line } of linesIn(text)) {
    yield;
    if (start < maskedUntil()) {
      if (maskedUntil() < end) unwrap(maskedUntil(), end);
      continue;
    }
    const [, prefix, mark, info] = FENCE.exec(line) ?? [];
    const answers = fence && mark?.startsWith(fence.mark) && Math.abs(prefix.length - fence.column) < 4;
    if (fence && answers && info.trim() === "") {
      if (fence.holdsProse) mask(start, end);
      if (fence.holdsProse && NOT_OWN_PROSE.test(prose.source.slice(fence.start, end))) prose.protect(fence.start, end);
      fence = undefined;
    } else if (mark && (!fence || (answers && mark === fence.mark && prefix.length === fence.column))) {
      if (fence && !fence.holdsProse) abandon(fence, start);
      const holdsProse = holdsOwnProse(DIRECTIVE.exec(info)?.[1] ?? "") || QUOTATION.test(info);
      fence = { start, column: prefix.length, mark, holdsProse };
      if (fence.holdsProse) mask(start, end);
    } else if (!fence) {
      const isModule = isMdx && MODULE_STATEMENT.test(line);
      const blockEnd = isModule ? ahead.next(PROSE_AFTER_MODULE, start) : endOfBlock(line, start, ahead);
      if (blockEnd !== undefined) mask(start, blockEnd);
      else if (!/^\s*>/.test(line)) unwrap(start, end);
      if (blockEnd !== undefined && /^\s*\{(?:\s*\/\*|%-?\s*comment)/.test(line))
        prose.comments.push({ start: start + line.search(/\*|%\}|$/), end: blockEnd });
    }
  }
  if (fence && !fence.holdsProse) abandon(fence, text.length);
  return applyReplacements(text, masks);
}

/** A tag, or an element without prose, that opens in a stretch of a line and ends in a later line. */
function wrappedMarkup(text: string, from: number, lineEnd: number, ahead: Lookahead): Span | undefined {
  let position = from;
  for (const { 0: opener, 1: element, index } of text.slice(from, lineEnd).matchAll(OPENER)) {
    const start = from + index;
    if (start < position || opener[0] === "`") continue;
    const closing = element && ahead.closer(`</${element}>`, start + 1, `<${element}\\b`);
    position = closing || start + (WRAPPED_TAG.exec(text.slice(start, start + LONGEST_INLINE))?.[0].length ?? 0);
    if (position > lineEnd) return { start, end: position };
  }
  return undefined;
}

/** Where a block that a line opens ends, if the parser must not see it. */
function endOfBlock(line: string, start: number, ahead: Lookahead): number | undefined {
  for (const [opener, closerFor] of BLOCKS) {
    const opening = opener.exec(line);
    if (!opening) continue;
    const closing = ahead.closer(closerFor(opening), start + opening[0].length);
    const paragraphEnd = ahead.paragraphEnd(start);
    // The next `$$` may as well open another formula, so it counts only if no sentence lies between.
    const isFormula = opening[1] === undefined && line.includes("$$");
    if (!closing || (isFormula && closing >= ahead.next("^(?:[A-Za-z]{2,},? ){4}", paragraphEnd))) return paragraphEnd;
    return ahead.next(line.includes("$$") ? "(?<=\\$\\$)" : "$", closing + 1);
  }
  const html = HTML_BLOCK.exec(line);
  if (!html) return undefined;
  const opener = html[0].trim();
  const closer = html[1] ? `</${html[1]}>` : opener === "<?" ? "?>" : "-->";
  const closing = ahead.closer(literally(closer), start + html[0].length, `^\\s*${literally(opener)}`);
  return closing ? undefined : ahead.paragraphEnd(start);
}
