// Headings and quotations in the two notations that several formats share: that of plain text and mail, and HTML.
import type { Line } from "./lines.ts";
import type { ProseBuilder } from "./prose.ts";

const QUOTE_OR_HEADING = /^\s*(?:>|\p{Lu}{1,3}>|\| |#{1,6} |={1,6} )/u;
const UNDERLINE = /^\s*([-=~^*#+])\1{2,}\s*$/;
const QUOTED_MAIL = /^\s*(?:-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:)/i;

/** Headings, terms, quotations and struck text, as elements or as the tags of a template. */
const PROTECTED_TAG =
  /(?:<|\{\{[<%] ?|\{%-? ?)(\/ ?|end)?(h[1-6]|title|d[td]|dfn|(?:block|pull)?quote|q|cite|del|s|strike)(?=[\s>%])/gi;

/** Protects the headings and the quoted lines. */
export function protectMarkedLines(prose: ProseBuilder, lines: readonly Line[]): void {
  for (const [index, { start, end, text }] of lines.entries()) {
    if (QUOTED_MAIL.test(text)) prose.protect(start, lines[lines.length - 1].end);
    else if (QUOTE_OR_HEADING.test(text) || UNDERLINE.test(lines[index + 1]?.text ?? "")) prose.protect(start, end);
  }
}

/** Protects the elements of `PROTECTED_TAG`. It searches the whole text, since in Markdown an element's two tags may lie in different blocks. */
export function protectElements(prose: ProseBuilder): void {
  const open = new Map<string, number[]>();
  for (const { 1: closes, 2: tag, index } of prose.visible.matchAll(PROTECTED_TAG)) {
    // A term needs no closing tag before its definition.
    const name = tag.toLowerCase().replace("dd", "dt");
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    if (!closes && !/dd/i.test(tag)) starts.push(index);
    else prose.protect(starts.pop() ?? index, index);
  }
}
