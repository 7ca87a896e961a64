// The components of Vue, Svelte and Astro: HTML with scripts, style sheets and expressions in braces.
import type { Steps } from "../../helpers/steps.ts";
import type { Span } from "../../span.ts";
import { STYLE_SHEET } from "../code/languages.ts";
import { scanningReader } from "../code/scanner.ts";
import { openCodeReader } from "../code/source-code.ts";
import { readString } from "../code/strings.ts";
import { addComments, type Comment } from "../code/syntax.ts";
import { addParagraph, ENTITY, inlineReader } from "../inline.ts";
import { proseReader, type Reader, readProseInSteps } from "../prose.ts";
import { masked, pairsIn } from "../spans.ts";
import { addHtml } from "./html.ts";

/** A comment, Astro's script between fences, or an element that holds no HTML. One that is left open takes the rest. */
const BLOCK =
  /(<!--)[\s\S]*?(?:-->|$)|^\s*---[ \t]*[\r\n]([\s\S]*?)(?:[\r\n]---|$)|<(script|style|i18n|docs|template(?=[^>]{0,200}lang=["'](?!html)))(?=[\s>])((?:[^>"]|"[^"]{0,500}"){0,500})(?<!\/)>([\s\S]*?)(?:<\/\3\s*>|$)/d;
/** A template literal that opens an expression may hold what looks like a block, so it is passed over first. */
const BLOCK_OR_LITERAL = new RegExp(String.raw`${BLOCK.source}|(?<=\{\s*)\x60(?:[^\x60\\]|\\[\s\S])*\x60`, "dg");
/** The text after a tag of Pug, or after its bar. */
const PUG_TEXT =
  /(?<=^[ \t]*(?:\||(?!(?:if|else|each|case|when|include|mixin)\b)[\w.#-]+(?:\((?:[^()]|\([^()]*\))*\))?) )\S.*/gm;
/** An expression that may hold a string with prose, a comment or an element. */
const HOLDS_TEXT = /["'`][^"'`]{0,200} [^"'`]{0,200}["'`]|\/[/*]|<\w/;
/** Svelte's `{#if}`, `{:else}` and `{/if}`. */
const BLOCK_TAG = /^\{[#:/@]\w/;
const readStyle = scanningReader(STYLE_SHEET);
/** A block, or an expression that parts paragraphs, has become underscores in braces. */
const readText = inlineReader([[/\{_+\}/, "break"], [/\p{L}{0,40}\{(?!_+\})[^{}]*\}\p{L}*/u, "context"], ENTITY]);

const readPug = proseReader(function* (prose, source) {
  prose.where = "string";
  for (const { 0: text, index } of source.matchAll(PUG_TEXT)) {
    addParagraph(prose, readString, index, index + text.length);
    yield;
  }
});

export async function openComponentReader(load: (name: string) => Uint8Array): Promise<Reader> {
  const [readScript, readJsx] = await Promise.all([openCodeReader("typescript", load), openCodeReader("tsx", load)]);
  return proseReader(function* (prose, source, options) {
    const blocks = [...source.matchAll(BLOCK_OR_LITERAL)].filter(([typed]) => typed[0] !== "`");
    const markup = source.replace(BLOCK_OR_LITERAL, (typed) =>
      typed[0] === "`" ? typed.replace(/[{}]/g, "_") : `{${"_".repeat(typed.length - 2)}}`,
    );
    const expressions = bracedIn(markup);
    prose.visible = masked(markup, expressions, maskOf);
    function* embed(read: Reader, start: number, end: number, isWhole: boolean): Steps<void> {
      const inner = yield* readProseInSteps(read, source.slice(start, end), options);
      prose.embed(isWhole ? inner : { ...inner, notices: [], identifiers: [] }, start);
    }

    const comments: Comment[] = [];
    for (const { 0: typed, 1: marker, 3: element, 4: attributes = "", index: start, indices } of blocks) {
      const [from, to] = indices?.[2] ?? indices?.[5] ?? [0, 0];
      const isClosed = to < source.length && (!marker || typed.endsWith("-->"));
      if (!isClosed) prose.reportUnread(start);
      if (marker)
        comments.push({ start, end: start + typed.length, marker, closer: isClosed && typed.length > 6 ? "-->" : "" });
      else if (element === "style") yield* embed(readStyle, from, to, false);
      else if (/lang=.pug/.test(attributes)) yield* embed(readPug, from, to, false);
      else if ((element ?? "script") === "script" && !/json/.test(attributes))
        yield* embed(/lang=.[jt]sx/.test(attributes) ? readJsx : readScript, from, to, true);
    }
    yield* addComments(prose, comments);
    for (const { start, end } of expressions)
      if (HOLDS_TEXT.test(markup.slice(start, end))) yield* embed(readJsx, start, end, false);
    prose.where = "string";
    yield* addHtml(prose, { start: 0, end: source.length }, readText);
    // Patterns have found its parts, since each framework's own parser is a large part of its compiler.
    prose.doubtAll();
  });
}

/** The outermost pairs of braces. */
function bracedIn(markup: string): Span[] {
  const spans: Span[] = [];
  for (const { start, end } of pairsIn(markup, /(?<open>\{)|(?<close>\})/g)) {
    while (start < (spans.at(-1)?.start ?? -1)) spans.pop();
    spans.push({ start, end: end + 1 });
  }
  return spans;
}

/** An expression without what would end a tag or an attribute. */
function maskOf(code: string): string {
  const hidden = HOLDS_TEXT.test(code) || BLOCK_TAG.test(code) ? /[\s\S]/g : /[\s<>"'={}]/g;
  return `{${code.slice(1, -1).replace(hidden, "_")}}`;
}
