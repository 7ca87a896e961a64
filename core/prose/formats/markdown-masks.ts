// The parser knows only "\n", reads an unclosed block to the document's end, and ends a formula or a template's block
// at a blank line. So it is given a copy with the same offsets, in which such blocks are empty lines.
import { applyReplacements, type Span } from "../../span.ts";
import { linesIn } from "../lines.ts";
import { Lookahead, literally } from "../lookahead.ts";

export interface MaskedMarkdown {
  readonly text: string;
  /** Those that are no longer in the text. */
  readonly comments: readonly Span[];
}

interface Fence {
  readonly start: number;
  readonly column: number;
  readonly mark: string;
}

const FENCE = /^((?:[ \t>]|[-*+] |\d+[.)] )*)(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** A MyST directive whose body is prose. */
const PROSE_FENCE = /^\{(?:note|tip|hint|warning|caution|danger|important|attention|error|seealso|admonition)\}/;
/** Blocks without prose that may hold blank lines: how each opens a line, and what closes it. */
const BLOCKS: readonly [RegExp, (opening: RegExpExecArray) => string][] = [
  [/^[ \t>]*\$\$(?!.*\$\$)/, () => "\\$\\$"],
  [/^\s*\{%-?\s*(highlight|comment|capture|codeblock)\b/, ([, name]) => `\\{%-?\\s*end${name}\\s*-?%\\}`],
  [/^\s*\{\{[<%]\s*(highlight|code|mermaid|math)\b/, ([, name]) => `\\{\\{[<%]\\s*/\\s*${name}\\s*[>%]\\}\\}`],
  [/^\s*\{\s*\/\*(?!.*\*\/)/, () => "\\*/\\s*\\}"],
];
/** The parser knows these, as long as they are closed. */
const HTML_BLOCK = /^\s*<(?:!--|\?|(pre|script|style|textarea)\b)/;
const MODULE_STATEMENT = /^(?:import|export)\s/;
const PROSE_AFTER_MODULE = String.raw`\n[ \t]*\n(?![\s}\])])`;

export function maskMarkdown(source: string, frontMatter: string, isMdx: boolean): MaskedMarkdown {
  const text = ("\n".repeat(frontMatter.length) + source.slice(frontMatter.length))
    .replace(/\\?\r\n|\r/g, (ending) => "\n".padStart(ending.length))
    // The parser allows no space after a table's rule.
    .replace(/\|(?<=-:? *\|)([ \t]+)$/gm, "$1|");
  const ahead = new Lookahead(text);
  const masks: Span[] = [];
  const comments: Span[] = [];
  const maskedUntil = (): number => masks.at(-1)?.end ?? 0;
  const mask = (start: number, end: number): void =>
    void masks.push({ start: Math.max(start, maskedUntil()), end: Math.max(end, maskedUntil()) });
  let fence: (Fence & { readonly holdsProse: boolean }) | undefined;
  const abandon = ({ start }: Fence, limit: number): void => mask(start, Math.min(limit, ahead.paragraphEnd(start)));

  for (const { start, end, text: line } of linesIn(text)) {
    if (start < maskedUntil()) continue;
    const [, prefix, mark, info] = FENCE.exec(line) ?? [];
    const answers = fence && mark?.startsWith(fence.mark) && Math.abs(prefix.length - fence.column) < 4;
    if (fence && answers && info.trim() === "") {
      if (fence.holdsProse) mask(start, end);
      fence = undefined;
    } else if (mark && (!fence || (answers && mark === fence.mark && prefix.length === fence.column))) {
      if (fence && !fence.holdsProse) abandon(fence, start);
      fence = { start, column: prefix.length, mark, holdsProse: PROSE_FENCE.test(info) };
      if (fence.holdsProse) mask(start, end);
    } else if (!fence) {
      const blockEnd =
        isMdx && MODULE_STATEMENT.test(line)
          ? ahead.next(PROSE_AFTER_MODULE, start)
          : endOfBlock(line, start, text, ahead);
      if (blockEnd !== undefined) mask(start, blockEnd);
      if (blockEnd !== undefined && /^\s*\{(?:\s*\/\*|%-?\s*comment)/.test(line))
        comments.push({ start: start + line.search(/\*|%\}|$/), end: blockEnd });
    }
  }
  if (fence && !fence.holdsProse) abandon(fence, text.length);
  return {
    text: applyReplacements(
      text,
      masks.map((span) => ({ ...span, text: "\n".repeat(span.end - span.start) })),
    ),
    comments,
  };
}

/** Where a block that a line opens ends, if the parser must not see it. */
function endOfBlock(line: string, start: number, text: string, ahead: Lookahead): number | undefined {
  for (const [opener, closerFor] of BLOCKS) {
    const opening = opener.exec(line);
    if (!opening) continue;
    const closing = ahead.next(closerFor(opening), start + opening[0].length);
    const paragraphEnd = ahead.paragraphEnd(start);
    // The next `$$` may as well open another formula, so it counts only if no sentence lies between.
    const isClosed =
      closing < text.length &&
      (opening[1] !== undefined ||
        !line.includes("$$") ||
        closing < ahead.next("^(?:[A-Za-z]{2,},? ){4}", paragraphEnd));
    return isClosed ? ahead.next(line.includes("$$") ? "(?<=\\$\\$)" : "$", closing + 1) : paragraphEnd;
  }
  const html = HTML_BLOCK.exec(line);
  if (!html) return undefined;
  const opener = html[0].trim();
  const closer = html[1] ? `</${html[1]}>` : opener === "<?" ? "?>" : "-->";
  const from = start + html[0].length;
  return ahead.next(literally(closer), from) < ahead.next(`^\\s*${literally(opener)}`, from)
    ? undefined
    : ahead.paragraphEnd(start);
}
