// Headings, quotations and what may be no prose, in the two notations that several formats share: that of plain text and mail, and HTML.
import { cached } from "../helpers/memo.ts";
import { holdsOwnProse } from "./block-names.ts";
import { isBlank, type Line, nextLine } from "./lines.ts";
import type { ProseBuilder } from "./prose.ts";

const QUOTE = /^\s*(?:>|\p{Lu}{1,3}>|\| )/u;
const HEADING = /^\s*(?:#{1,6}|={1,6}) /;
const UNDERLINE = /^\s*([-=~^*#+])\1{2,}\s*$/;
const QUOTED_MAIL = /^\s*(?:-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:)/i;

/** What follows a prompt is a program's answer, up to the next blank line. */
const PROMPT = /^\s*(?:>>>|\$|In \[\d+\]:|\w+@[\w.-]+\S*[$#]|irb\S*>) /;
/** An element, or the tag of a template. */
const TAG = /(?:<|\{\{[<%] ?|\{%-? ?)(\/ ?|end)?([a-z][\w.:-]*)(?=[\s>%])/gi;
/** Those that hold the writer's own running text. Headings, terms, quotations and struck text are not among them. */
const PROSE_TAG =
  /^(?:html|head|body|main|article|section|nav|header|footer|div|p|span|[uod]l|li|t(?:able|head|body|foot|[rhd])|(?:fig)?caption|summary|form|fieldset|legend|label|button|a|[biu]|em|strong|small|mark|ins|abbr|font|para|remarks|param|returns|if|for|unless|block)$/i;

/** Protects the headings and the quoted lines. */
export function protectMarkedLines(prose: ProseBuilder, lines: readonly Line[]): void {
  let outputEnd = 0;
  for (const [index, { start, end, text }] of lines.entries()) {
    if (QUOTED_MAIL.test(text)) prose.protect(start, lines[lines.length - 1].end);
    else if (start < outputEnd) continue;
    else if (PROMPT.test(text)) {
      outputEnd = lines[nextLine(lines, index, isBlank) - 1].end;
      prose.protect(start, outputEnd);
    } else if (QUOTE.test(text)) prose.protect(start, end);
    else if (HEADING.test(text) || UNDERLINE.test(lines[index + 1]?.text ?? "")) prose.addHeading(start, end);
  }
}

/** Protects the elements that are not known to hold prose. It searches the whole text, since in Markdown an element's two tags may lie in different blocks. */
export function protectElements(prose: ProseBuilder): void {
  const open = new Map<string, number[]>();
  for (const { 1: closes, 2: tag, index } of prose.visible.matchAll(TAG)) {
    if (PROSE_TAG.test(tag) || holdsOwnProse(tag)) continue;
    // A term needs no closing tag before its definition.
    const name = tag.toLowerCase().replace(/^dd$/, "dt");
    const starts = cached(open, name, () => []);
    if (!closes && !/^dd$/i.test(tag)) starts.push(index);
    else prose[/^h\d$/.test(name) ? "addHeading" : "protect"](starts.pop() ?? index, index);
  }
}
