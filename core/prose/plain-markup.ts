// How headings and block quotes are written where there is no markup language: in text, mail, comments and commits.
import type { Line } from "./lines.ts";
import type { ProseBuilder } from "./prose.ts";

const QUOTE_OR_HEADING = /^\s*(?:>|\p{Lu}{1,3}>|\| |#{1,6} |={1,6} )/u;
const UNDERLINE = /^\s*([-=~^*#+])\1{2,}\s*$/;
const QUOTED_MAIL = /^\s*(?:-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:)/i;

/** Protects the headings and the quoted lines. */
export function protectMarkedLines(prose: ProseBuilder, lines: readonly Line[]): void {
  for (const [index, { start, end, text }] of lines.entries()) {
    if (QUOTED_MAIL.test(text)) prose.protect(start, lines[lines.length - 1].end);
    else if (QUOTE_OR_HEADING.test(text) || UNDERLINE.test(lines[index + 1]?.text ?? "")) prose.protect(start, end);
  }
}
