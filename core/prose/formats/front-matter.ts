import type { Span } from "../../span.ts";
import { addParagraph, inlineReader, TEMPLATE_TAG } from "../inline.ts";
import { linesIn, nextLine } from "../lines.ts";
import type { ProseBuilder } from "../prose.ts";

const FIRST_FENCE = /^(---|\+\+\+)[ \t]*[\r\n]+(?:[ \t]*(?:#.*)?[\r\n])*?(?:[^\s:=]+(?: \w+)? ?[:=]|\[|\1)/;
const PROSE_KEY =
  /^(?:title|subtitle|description|summary|excerpt|abstract)[ \t]*[:=][ \t]*(?:[|>][-+]?[ \t]*$|("""|'''|["']))?/i;
const LANGUAGE = /^(?:lang|locale)[ \t]*[:=][ \t]*["']?([\w-]+)/m;
const readValue = inlineReader([
  [/`[^`]+`/, "context"],
  TEMPLATE_TAG,
  [/\\./, "gap"],
  [/(?<=\p{L})''(?=\p{L})/u, () => "'"],
]);

/** The YAML or TOML block that opens a document, or nothing. One that is not closed yet ends at the first blank line. */
function frontMatterOf(source: string): string {
  const fence = FIRST_FENCE.exec(source)?.[1];
  if (!fence) return "";
  const rest = source.slice(fence.length);
  const closing = (fence === "---" ? /[\r\n](?:---|\.\.\.)[ \t]*$/m : /[\r\n]\+\+\+[ \t]*$/m).exec(rest);
  const length = closing ? closing.index + closing[0].length : rest.search(/\n[ \t]*\r?\n|\r\r|$/);
  return source.slice(0, fence.length + length);
}

/** Only the values that readers get to see are prose. Returns the span of the rest of the document. */
export function readFrontMatter(prose: ProseBuilder): Span {
  const matter = frontMatterOf(prose.source);
  prose.markLanguage(LANGUAGE.exec(matter)?.[1]);
  const lines = linesIn(matter);
  for (const [index, { start, end, text }] of lines.entries()) {
    if (/^\s*#/.test(text)) prose.comments.push({ start, end });
    const key = PROSE_KEY.exec(text);
    if (!key) continue;
    const last = lines[nextLine(lines, index + 1, ({ indent }) => indent === 0) - 1];
    prose.paragraph.isQuoted = key[1] === "'";
    // A page's address may be made from its title.
    if (/^title/i.test(text)) prose.protect(start, last.end);
    addParagraph(prose, readValue, start + key[0].length, last.end);
  }
  return { start: matter.length, end: prose.source.length };
}
