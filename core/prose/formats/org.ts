// Emacs's Org.
import { spansOf } from "../../span.ts";
import { holdsOwnProse } from "../block-names.ts";
import { addParagraph, inlineReader } from "../inline.ts";
import { blankOr, isBlank, linesIn, nextLine } from "../lines.ts";
import { Lookahead } from "../lookahead.ts";
import { proseReader, type Reader } from "../prose.ts";

/** Its stars, keyword and priority, and the tags at its end. */
const HEADING = /^(\*+) +(?:[A-Z]{3,} +)?(?:\[#\w\] +)?/;
const TAGS = /\s:[\w@#%:]+:\s*$/;
const PROSE_KEYWORD = /^\s*#\+(?:(title|subtitle)|description|caption):\s*/i;
const ITEM = /^\s*(?:(?:[-+*]|\d+[.)])\s+(?:\[[ xX-]\]\s+)?|\[fn:[\w-]+\]\s*)/;
/** What opens a block or a drawer, with its name. */
const BLOCK = /^\s*(?:#\+begin_(\w+)|:([\w-]+):\s*$|\\begin\{)/i;
const VERBATIM_BLOCK = /^(?:src|example|export|comment|properties|logbook|results|)$/i;
/** What follows is a program's output, and is written again when that runs. */
const RESULTS = /^\s*#\+results\b/i;
const BLOCK_END = { "#": "#\\+(?:end|END)_", ":": ":(?:end|END):", "\\": "\\\\end\\{" };
const COMMENT = /^\s*#(?:\s|$)/;
/** Other keywords, drawers, literal lines, planning and rules. */
const WITHOUT_PROSE = /^\s*(?:#\+|:[\w-]*:|:(?:\s|$)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|-{5,}|\|-)/;
const endsParagraph = blankOr(HEADING, ITEM, BLOCK, COMMENT, WITHOUT_PROSE, /^\s*\|/);

const readInline = inlineReader([
  [/(?<![^\s('"{-])([=~])(?!\s)[\s\S]{1,300}?(?<!\s)\1(?![^\s.,:;!?'")}-])/, "context"],
  [/\[\[[^\]]{1,500}\]\[([^\]]{1,300})\]\]|\[fn:[\w-]*:([^[\]]{1,1000})\]/, "label"],
  [/\[(?:fn:[\w-]+|\d*[/%]\d*)\]|\\\\$/m, "gap"],
  [
    /\[\[[^\]]{1,500}\]\]|\[cite[^\]]{1,300}\]|[<[]\d{4}-\d\d-\d\d[^>\]]{0,50}[>\]]|<<+[^<>]{1,100}>>+|\{\{\{.{1,200}?\}\}\}|@@.{1,300}?@@|src_\w+(?:\[[^\]]{0,100}\])?\{[^}]{0,300}\}|\$[^\s$][^$]{0,300}\$|\\[([][\s\S]{0,1000}?\\[)\]]/,
    "context",
  ],
  [
    /(?<![^\s('"{-])(?:\*(?!\s)([^*]{1,300})\*|\/(?!\s)([^/]{1,300})\/|_(?!\s)([^_]{1,300})_)(?![^\s.,:;!?'")}-])/,
    "label",
  ],
]);

export const readOrg: Reader = proseReader(function* (prose, source) {
  prose.markLanguage(/^#\+language: *(\S+)/im.exec(source)?.[1]);
  const lines = linesIn(source);
  const ahead = new Lookahead(source);
  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const { start, end, text } = lines[index];
    const [block, title] = [BLOCK.exec(text), HEADING.exec(text) ?? PROSE_KEYWORD.exec(text)];
    const name = block?.[1] ?? block?.[2] ?? "";
    if (RESULTS.test(text) && !BLOCK.test(lines[next]?.text ?? "")) next = nextLine(lines, next, isBlank);
    else if (block && !/^end$/i.test(name)) {
      const closer = `^[ \\t]*${BLOCK_END[block[0].trim()[0] as keyof typeof BLOCK_END]}`;
      const last = ahead.closer(closer, end) ?? ahead.paragraphEnd(end);
      if (VERBATIM_BLOCK.test(name)) next = nextLine(lines, next, (line) => line.start > last);
      else if (!holdsOwnProse(name)) prose.protect(start, last);
    } else if (title) {
      if (title[1]) prose.addHeading(start, end);
      addParagraph(prose, readInline, start + title[0].length, end - (TAGS.exec(text)?.[0].length ?? 0));
    } else if (COMMENT.test(text)) prose.comments.push({ start, end });
    else if (/^\s*\|(?!-)/.test(text))
      for (const cell of spansOf(/[^|]+/g, text)) addParagraph(prose, readInline, start + cell.start, start + cell.end);
    else if (!isBlank(lines[index]) && !WITHOUT_PROSE.test(text)) {
      next = nextLine(lines, next, endsParagraph);
      const marker = ITEM.exec(text)?.[0] ?? "";
      // The term of a description list.
      if (marker && text.includes(" :: ")) prose.protect(start, start + text.indexOf(" :: "));
      addParagraph(prose, readInline, start + marker.length, lines[next - 1].end);
    }
    yield;
  }
  for (const struck of spansOf(/(?<!\S)\+[^\s+][^+]{0,300}\+/g, source)) prose.protectedSpans.push(struck);
});
