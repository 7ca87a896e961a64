// A misspelling is meant where the text is about that spelling, or where a speaker breaks off.
import { literally } from "../prose/lookahead.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import type { Span } from "../span.ts";

/** In characters, to either side. */
const NEARBY = 80;
const ABOUT_SPELLING =
  /\b(?:typos?|(?:mis-?)?spell?(?:s|t|ed|ings?)?(?![ -]?check)|mis-?(?:typed|print(?:s|ed)?|named)|renam(?:e[ds]?|ing)|pronounc(?:e[ds]|ing)|sic|errat(?:a|um)|archaic|autocorrect\w*)\b/i;
/** The same in the other languages that have sure fixes. */
const ABOUT_SPELLING_ELSEWHERE =
  /(?:tipp|schreib|druck)fehler|schreibweise|schreibung|geschrieben|umbenann|orthogra|ortogr[aá]f|coquille|faute|renomm[eé]|s'écri[tv]|errata|se escribe|mal escrit|renombr/i;
/** What names or contrasts the word after it, and the word before it. */
const NAMING =
  /(?:\bthe (?:word|term|form|variant|name)s?|\b(?:das Wort|le mot|le terme|la palabra|el término)|\b(?:written|writes?|wrote|typed|called|named) as|->|=>|→)[ :]*$/i;
const NAMED = /^ ?(?:->|=>|→|should (?:read|have been)\b)/;
/** A short word recurs by chance, so it counts only in a contrast such as "teh for the". */
const SHORTEST_TELLING = 5;
const CONTRAST = String.raw`(?:[ ,(]+(?:to|for|not|with|or|into|as|vs\.?|versus|instead of|rather than|should be|is now|becomes) | *[/|:=(]+ *)`;
const FEW_WORDS = String.raw`(?:[^ \n]* ){0,6}[^ \n]*`;
const BREAK = /^(?:[—–―…'-]|\.\.\.| [—―…]$)/;
const OPENS_EMPHASIS = /(?:(?<![*_])[*_]|<(?:i|em)>|\\(?:emph|textit)\{|#emph\[)$/;
const CLOSES_EMPHASIS = /^(?:[*_}\]]|<\/)/;

/** Whether the words at a span of a paragraph may be meant as they are, though `right` is their usual spelling. */
export function isMention(paragraph: Paragraph, span: Span, right: string, source: string): boolean {
  const typed = paragraph.text.slice(span.start, span.end);
  const [before, after] = around(paragraph.text, span);
  // The source also shows markup, and the other cells in a table's row.
  const [sourceBefore, sourceAfter] = around(source, paragraph.toSource(span));
  const [lineBefore, lineAfter] = [sourceBefore.split(/[\r\n]/).at(-1) as string, sourceAfter.split(/[\r\n]/)[0]];
  const sentence = `${before.replace(/^.*[.!?] (?=\p{Lu}|$)/u, "")} _ ${after.replace(/[.!?] \p{Lu}.*/u, "")}`;
  const word = String.raw`(?<![\p{L}'])${literally(right)}(?![\p{L}'])`;
  const gap = right.length < SHORTEST_TELLING ? CONTRAST : FEW_WORDS;
  const row = /[|&]|<t[dh]/.test(lineBefore + lineAfter)
    ? `${lineBefore}\0${lineAfter}`.replace(/<[^<>]*>|&/g, "|")
    : "";
  const isAlone = !/\p{L}/u.test(before + after) || /^\s*$/.test(lineBefore + lineAfter);
  // A macro that touches the word may add its ending.
  const touchesMacro = after[0] !== " " && paragraph.locked.some(({ start }) => start === span.end);
  return (
    isAlone ||
    ABOUT_SPELLING.test(sentence) ||
    ABOUT_SPELLING_ELSEWHERE.test(sentence) ||
    NAMING.test(before) ||
    NAMED.test(after) ||
    new RegExp(`${word}${gap}\0|\0${gap}${word}`, "iu").test(`${before}\0${after}\n${row}`) ||
    (OPENS_EMPHASIS.test(lineBefore) && CLOSES_EMPHASIS.test(lineAfter)) ||
    (right.toLowerCase().startsWith(typed.toLowerCase()) && (BREAK.test(after) || touchesMacro))
  );
}

function around(text: string, { start, end }: Span): [before: string, after: string] {
  return [text.slice(Math.max(0, start - NEARBY), start), text.slice(end, end + NEARBY)];
}
