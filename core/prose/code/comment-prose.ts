// The prose of a comment, a docstring or a commit message, in whichever convention of documentation it is written.
import { ROLE_RULES } from "../formats/restructuredtext.ts";
import { addParagraph, BACKTICK_CODE, ENTITY, inlineReader, TRAILING_DIRECTIVE } from "../inline.ts";
import { isBlank, type Line, nextLine } from "../lines.ts";
import type { ProseBuilder } from "../prose.ts";
import { protectMarkedLines } from "../protected-markup.ts";
import { isCode, isPragma } from "./code-lines.ts";

const TYPE = String.raw`(?:\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\[[^\]]*\](?=\s+[A-Za-z$]|$)))?`;
/** Markers that begin a paragraph, with the names and types that belong to them. */
const OPENERS = [
  new RegExp(
    String.raw`^\s*[@\\](?:t?param|arg|argument|prop|property|throws|exception|raise|template|typeParam|typedef|retval|option|var)\b(?:\[[\w,]+\](?=\s))?${TYPE}(?:\s+[\w\\|]+(?=\s+\$))?\s*\S*${TYPE}(?:\s+-)?`,
  ),
  new RegExp(String.raw`^\s*[@\\](?!link|code|ref\b)[a-zA-Z]{2,}\b${TYPE}`),
  /^\s*:[a-z]+[^:`]*:(?!`)/,
  /^\s*(?:[-*+•]|\d+[.)]|#{1,6})\s/,
  /^\s*(?:TODO|FIXME|XXX|HACK|NOTE|SAFETY|BUG)\b(?:\([^)]*\))?:?/,
  /^\s*\.\. [\w-]+::/,
  /^\s+\*{0,2}\w+(?: \([^)]*\))?:\s/,
  /^\s*<(?:p|li|para|summary|remarks|param|typeparam|returns|exception|value)\b[^>]*>/,
];
/** Lines that hold only names and types, or a key and its value. */
const WITHOUT_PROSE =
  /^\s*(?!\s)(?:[@\\](?:author|see|since|version|type|module|package|namespace|name|alias|memberof|extends|implements|file|ingroup|license|copyright|import)\b|:(?:r?type|vartype)\b|\*{0,2}\w+(?:, \w+)* : \S|(?:\[[^\]]+\]|(?:- )?[a-z][\w.-]*): \S+\s*$|\P{L}*$)/u;
/** What opens an example, and the line that ends it. One that is left open ends with the comment. */
const EXAMPLES: readonly [opener: RegExp, closer: RegExp, isCloserProse: boolean][] = [
  [/^\s*(?:```|~~~)(?!.*```)/, /^\s*(?:```|~~~)/, false],
  [/^\s*<(?:pre|code)\b(?!.*<\/(?:pre|code)>)/, /<\/(?:pre|code)>/, false],
  [/^\s*[@\\](?:code|verbatim)\b/, /[@\\]end(?:code|verbatim)/, false],
  [/^\s*@example\b/, /^\s*@\w/, true],
  [/^\s*>>>/, /^\s*$/, true],
];
/** What follows may be what a program prints, or may describe it. */
const OUTPUT = /^\s*(?:(?:expected |example )?(?:outputs?|prints?|stdout|stderr)|expected|result):/i;
const CODE_INDENT = 4;

const readInline = inlineReader([
  ...ROLE_RULES,
  BACKTICK_CODE,
  [
    /\{@\w+(?:[^{}]|\{[^{}]*\}){0,300}\}|<(code|c|tt)>[\s\S]{0,300}?<\/\1>|<(?:see|seealso|paramref|typeparamref)\b[^>]{0,300}\/>/,
    "context",
  ],
  [/[@\\](?:[pca]|ref) \S+|\$[^\s$][^$]{0,100}\$|\+\w+\+|\|\w+\||\[[\w.:*]+\](?!\()/, "context"],
  // Perl's POD, whose letter nobody reads out.
  [/\b[BCEFILSX](?=<[^\s\d=])/, "hidden"],
  [/(?<=\b[BCEFILSX])<(?:<[\s\S]{0,300}?>|(?:->|[^<>]|<[^<>]{0,100}>){0,300})>/, "context"],
  [/\[([^[\]]{1,200})\]\([^()]{0,500}\)/, "label"],
  [/<\/?(?:a|b|i|em|strong)\b[^<>]{0,300}>|\*+/, "hidden"],
  [/<\/?[a-z]+(?: \w+="[^"]*")*\s*\/?>|(?<!\S)\\[nt]|\\(?![^\r\n])/, "gap"],
  // An identifier in camel case.
  [/(?<![\p{L}\d])[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+)+(?![\p{L}\d_(]|\.\p{L})/u, "context"],
  // A star within a word is a product or a wildcard, and no emphasis.
  [/(?<![\p{L}\d])[\p{L}\d]+(?:\*+[\p{L}\d]+)+/u, "context"],
  ENTITY,
  TRAILING_DIRECTIVE,
]);

/** The lines come without their comment markers. A sentence that is wrapped over several is one sentence. */
export function addCommentProse(prose: ProseBuilder, lines: readonly Line[]): void {
  protectMarkedLines(prose, lines);
  let margin = lines.find((line) => !isBlank(line))?.indent ?? 0;
  for (let index = 0; index < lines.length; ) {
    const line = lines[index];
    const [, closer, isCloserProse] = EXAMPLES.find(([opener]) => opener.test(line.text)) ?? [];
    const previous = lines.slice(Math.max(0, index - 2), index);
    const isIntroduced = previous.some(({ text }) => /::\s*$|^\s*\.\. (?:code|math)/.test(text));
    if (closer) index = nextLine(lines, index + 1, ({ text }) => closer.test(text)) + Number(!isCloserProse);
    else if (!isBlank(line) && isBlank(lines[index - 1]) && isIndentedCode(line, margin, isIntroduced))
      index = nextLine(lines, index, (one) => one.indent < line.indent);
    else if (!isProse(line)) index++;
    else {
      const marker = markerOf(line) ?? "";
      const end = nextLine(lines, index + 1, endsParagraph);
      addParagraph(prose, readInline, line.start + marker.length, lines[end - 1].end);
      const output = lines.slice(index, end).find(({ text }) => OUTPUT.test(text));
      if (output) prose.protect(output.start, lines[end - 1].end);
      margin = lines[end - 1].indent;
      index = end;
    }
  }
}

function markerOf({ text }: Line): string | undefined {
  return OPENERS.map((opener) => opener.exec(text)?.[0]).find((marker) => marker !== undefined);
}

function isProse(line: Line): boolean {
  const rest = line.text.slice(markerOf(line)?.length ?? 0);
  return !isBlank(line) && !WITHOUT_PROSE.test(line.text) && !isPragma(line.text) && !isCode(rest);
}

function endsParagraph(line: Line): boolean {
  return !isProse(line) || markerOf(line) !== undefined || EXAMPLES.some(([opener]) => opener.test(line.text));
}

function isIndentedCode(line: Line, margin: number, isIntroduced: boolean): boolean {
  return isIntroduced ? line.indent > margin : line.indent >= margin + CODE_INDENT && markerOf(line) === undefined;
}
