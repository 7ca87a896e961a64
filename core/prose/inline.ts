import { decodeHTML } from "entities";
import { DIRECTIVE_PREFIX } from "./directives.ts";
import { matchFrom } from "./lookahead.ts";
import type { ProseBuilder } from "./prose.ts";

/**
 * What a piece of markup is to the reader. The model reads `context`, and nothing corrects it. `hidden` markup is not
 * there at all, and a `gap` parts words, as a `break` does paragraphs. Of a `label` only the first group that matched is prose. A function gives the
 * text that an escape stands for.
 */
export type Meaning = "context" | "hidden" | "gap" | "break" | "comment" | "label" | ((typed: string) => string);
export type InlineRule = readonly [pattern: RegExp, meaning: Meaning];
export type InlineReader = (prose: ProseBuilder, start: number, end: number) => void;

/** The source of a pattern that fails after the backtick of a `quotation' if the next backtick opens something too. */
export const NOT_A_QUOTATION = String.raw`(?![^\x60']{0,400}'[^\x60]{0,400}(?:[\s(]\x60+[^\s\x60]|\x60+\w))`;
export const BACKTICK_CODE: InlineRule = [
  new RegExp(String.raw`(?<!\x60)(\x60{1,3})(?!\x60)${NOT_A_QUOTATION}[\s\S]{1,400}?(?<!\x60)\1(?!\x60)`),
  "context",
];
export const ENTITY: InlineRule = [/&(?:#x?[\da-fA-F]{1,7}|[a-zA-Z][a-zA-Z\d]{1,30});/, (typed) => decodeHTML(typed)];
export const TEMPLATE_COMMENT: InlineRule = [
  /\{#\s[\s\S]{0,1000}?#\}|\{\{(?:-? ?\/\*|!)[\s\S]{0,1000}?\}\}/,
  "comment",
];
export const TEMPLATE_TAG: InlineRule = [
  /\{\{[\s\S]{0,1000}?\}\}\}?|\{%[\s\S]{0,1000}?%\}|<%[\s\S]{0,1000}?%>/,
  "context",
];
/** For formats that have no comment within a line. */
export const TRAILING_DIRECTIVE: InlineRule = [
  new RegExp(
    String.raw`(?<![^\s[(])${DIRECTIVE_PREFIX}(?:(?:words?|locale)[ \t][^\r\n]+|\p{L}+(?:[-_]\p{L}+)*[^\p{L}\r\n]*(?![^\r\n]))`,
    "iu",
  ),
  "comment",
];

/** Reads a stretch of text that ends its paragraph. */
export function addParagraph(prose: ProseBuilder, read: InlineReader, start: number, end: number): void {
  read(prose, start, end);
  prose.endParagraph();
}

/** Returns a reader that adds a stretch of text to the open paragraph. The earliest match wins, and then the first rule. */
export function inlineReader(rules: readonly InlineRule[]): InlineReader {
  const patterns = rules.map(([{ source, flags }]) => new RegExp(source, `dg${flags}`));

  function read(prose: ProseBuilder, start: number, end: number, depth: number): void {
    const text = prose.visible.slice(start, end);
    const search = (rule: number, from: number): RegExpExecArray | null => matchFrom(patterns[rule], text, from);
    const ahead = rules.map((_, rule) => search(rule, 0));
    let position = 0;
    for (;;) {
      let first = -1;
      let match: RegExpExecArray | undefined;
      for (const [rule, known] of ahead.entries()) {
        const next = known && known.index < position ? search(rule, position) : known;
        ahead[rule] = next;
        if (next && (!match || next.index < match.index)) [first, match] = [rule, next];
      }
      const { paragraph } = prose;
      paragraph.addProse(start + position, start + (match?.index ?? text.length));
      if (!match) return;
      position = match.index + match[0].length;
      const [from, to] = [start + match.index, start + position];
      const meaning = rules[first][1];
      const label = meaning === "label" && depth < 4 ? match.indices?.slice(1).find(Boolean) : undefined;
      if (typeof meaning === "function") paragraph.addEscaped(from, to, meaning(match[0]));
      else if (label) read(prose, start + label[0], start + label[1], depth + 1);
      else if (meaning === "context" || meaning === "label") paragraph.addContext(from, to);
      else if (meaning === "gap") paragraph.addSpace(from, to, true);
      else if (meaning === "break") prose.endParagraph();
      else if (meaning === "comment") prose.comments.push({ start: from, end: to });
    }
  }
  return (prose, start, end) => read(prose, start, end, 0);
}
