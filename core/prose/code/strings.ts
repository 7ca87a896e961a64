// The prose in the strings of code and the values of data, around their placeholders and escapes.
import { LONGEST_WORD } from "../../finding.ts";
import type { Steps } from "../../helpers/steps.ts";
import { countUpTo, type Span, spansOf } from "../../span.ts";
import { BACKTICK_CODE, ENTITY, type InlineRule, inlineReader, TEMPLATE_TAG } from "../inline.ts";
import { BLANK_LINE } from "../lines.ts";
import { ProseBuilder } from "../prose.ts";
import { gapsBetween, masked } from "../spans.ts";
import { isData, isForPeople, type Literal, readsAsProse, testCodeFrom } from "./string-roles.ts";

/** Those of printf, Python, the shell, Swift, Ruby, ICU messages and the like. */
const PLACEHOLDER =
  /%(?:\(\w+\)|<\w+>|\d+\$)?[-+#0]*[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|z)?[a-zA-Z@]|[$#%]?\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}|\\?\$\w+|\\?\$?\\\([^()]{0,100}\)|\$\([^()]{0,100}\)|(?<![\w:]):[a-z_]+|~[a-zA-Z](?!\w)/;
/** What stands around the choices of an ICU message, as in `{count, plural, one {# file} other {# files}}`. */
const CHOICE =
  /\{\s*\w+\s*,\s*(?:plural|select(?:ordinal)?)\s*,[^{}]{1,40}\{#?|\}\s*(?:=\d+|zero|one|two|few|many|other)\s*\{#?/;
const ESCAPE =
  /\\(?:(?:033|e|x1[bB]|u001[bB])\[[\d;]*[a-zA-Z]|x[\da-fA-F]{2}|U[\da-fA-F]{8}|[uN]\{[\w ]+\}|\d{1,3}|[\s\S])/;
const TAG = /<\/?[a-zA-Z\d][^<>]{0,300}>/;
const NOT_WORDS = new RegExp(
  `${TEMPLATE_TAG[0].source}|${CHOICE.source}|${PLACEHOLDER.source}|${TAG.source}|\`[^\`]{1,200}\``,
  "g",
);
/** What parts the blocks of a long string, each of which may be prose or not. */
const BLOCK_BREAK = new RegExp(String.raw`\x60{3}[\s\S]*?(?:\x60{3}|$)|${BLANK_LINE}|\\n\\n`, "g");
/** Code that may hold strings, comments or elements, which have paragraphs of their own. */
const NESTED_TEXT = /["'`]|\/[/*]|<[\w>]/;

const CODE_POINT = /\\u(?:[\da-fA-F]{4}|\{[\da-fA-F]{1,5}\})/;
/** In Quarto's chunks and the attributes of tags and shortcodes. */
const NAMED_TEXT = /(?<![\w:@.-])([\w.-]+)(?:=|: )(["'])((?:(?!\2)[^\r\n{}])+)\2/dg;

const RULES: InlineRule[] = [
  TEMPLATE_TAG,
  [CHOICE, "break"],
  [PLACEHOLDER, "context"],
  [CODE_POINT, characterOf],
  [/\\['"`/]|(?<=\p{L})''(?=\p{L})/u, (typed) => typed[1]],
  // A line that a backslash continues, and the seam between two strings of a message catalogue.
  [/\\\r?\n|(?<!\\)"[ \t]*[\r\n]+[ \t]*"/, "hidden"],
  // A backslash before any other letter is part of a path or of a qualified name.
  [/\w{0,40}(?:\\{1,2}[A-MO-TV-Zcdg-mo-qswyz]\w*)+/, "context"],
  [ESCAPE, "gap"],
  [/\}/, "gap"],
  BACKTICK_CODE,
  [/<(code|kbd|pre|script|style)\b[\s\S]{0,2000}?<\/\1>/, "context"],
  [/\[([^[\]]{1,200})\]\([^()]{0,500}\)/, "label"],
  [/<\/?(?:a|b|i|em|strong|span)\b[^<>]{0,300}>|\*+/, "hidden"],
  [TAG, "context"],
  // The mark of a menu's shortcut key stands before one of a word's letters.
  [
    /(?<=(?:^|[ (])\p{L}{0,20})&(?:amp;)?(?=\p{L}+(?![\p{L};=]))|(?<=(?:^| )\p{Lu}?)_(?=\p{L}\p{Ll}*(?![\w(]))/u,
    "hidden",
  ],
  ENTITY,
  // An identifier in camel case.
  [/(?<![\p{L}\d])[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]*)+(?![\p{L}\d_(;]|\.\p{L})/u, "context"],
];
export const readString = inlineReader(RULES);
export const readRawString = inlineReader([[/(?<!\S)[^\s\\]{0,200}\\\S*/, "context"], ...RULES]);

function characterOf(escaped: string): string {
  return String.fromCodePoint(Number.parseInt(escaped.slice(2).replace("{", ""), 16));
}

/** Adds the captions, titles and the like that some markup or code gives as quoted values. */
export function addNamedTexts(prose: ProseBuilder, start: number, end: number): void {
  for (const { 1: key, 3: text, indices } of prose.visible.slice(start, end).matchAll(NAMED_TEXT)) {
    if (!isForPeople({ keys: [key] }) || !readsAsProse(text, false)) continue;
    const inner = new ProseBuilder(text);
    readString(inner, 0, text.length);
    inner.doubtAll();
    prose.embed(inner, start + (indices?.[3]?.[0] ?? 0));
  }
}

export function* addStrings(prose: ProseBuilder, literals: readonly Literal[]): Steps<void> {
  const source = prose.visible;
  const testsFrom = literals.some(({ outer }) => outer) ? testCodeFrom(source) : source.length;
  prose.where = "string";
  let outerEnd = 0;
  for (const literal of literals) {
    const first = prose.paragraphs.length;
    if (literal.start < literal.end && !isData(source, literal, testsFrom)) addString(prose, literal);
    // One within another string has that one's quotes too, and in Java's and ICU's messages an apostrophe is an escape.
    const isPlain = literal.takesApostrophe && literal.start >= outerEnd;
    for (const one of prose.paragraphs.slice(first)) one.isQuoted = !isPlain || /\{\d/.test(one.text);
    if (literal.outer) outerEnd = Math.max(outerEnd, literal.end);
    yield;
  }
}

function addString(prose: ProseBuilder, literal: Literal): void {
  const source = prose.visible;
  const { start, end } = withoutLooseEnds(source, literal);
  const holes = (literal.holes ?? []).filter((hole) => start <= hole.start && hole.end <= end);
  const holeStarts = holes.map((hole) => hole.start);
  const text = masked(source, holes, ({ length }) => "\0".repeat(length), { start, end });
  const isShown = literal.isShown || isForPeople(literal);
  for (const block of gapsBetween(spansOf(BLOCK_BREAK, text), { start: 0, end: text.length })) {
    const [from, to] = [start + block.start, start + block.end];
    const words = text
      .slice(block.start, block.end)
      .replace(new RegExp(CODE_POINT, "g"), characterOf)
      .replace(NOT_WORDS, "\0")
      .replace(/\\'|''/g, "'")
      .replace(/\\"/g, '"')
      .replace(/\\[nrt]/g, " ");
    const inBlock = holes.slice(countUpTo(holeStarts, from - 1), countUpTo(holeStarts, to - 1));
    if (readsAsProse(words, isShown)) addBlock(prose, { start: from, end: to }, inBlock, literal.isRaw);
  }
}

function addBlock(prose: ProseBuilder, { start, end }: Span, holes: readonly Span[], isRaw = false): void {
  let position = start;
  for (const hole of [...holes, { start: end, end }]) {
    // The letters that touch a hole may be only part of a word, as in `categor${ending}`.
    const text = prose.visible.slice(position, hole.start);
    const code = prose.visible.slice(hole.start, hole.end);
    const from =
      position + (position > start && prose.paragraph.text !== "" ? (/^\p{L}*/u.exec(text)?.[0].length ?? 0) : 0);
    const stem =
      code === "" || code.startsWith("<") || /^\{\s*["'] ["']\s*\}$/.test(code)
        ? ""
        : /\p{L}*$/u.exec(text.slice(-LONGEST_WORD))?.[0];
    const to = Math.max(from, hole.start - (stem?.length ?? 0));
    prose.paragraph.addContext(position, from);
    (isRaw ? readRawString : readString)(prose, from, to);
    if (NESTED_TEXT.test(code)) prose.endParagraph();
    else prose.paragraph.addContext(to, hole.end);
    position = hole.end;
  }
  prose.endParagraph();
}

/** Leaves out a word that a neighbouring string may complete, as in `"categor" + ending`. */
function withoutLooseEnds(source: string, { start, end, outer }: Literal): Span {
  if (!outer) return { start, end };
  const text = source.slice(start, end);
  const isLed = /(?:[^\s\\]\p{L}["']\s*[+.]?)\s*$/u.test(source.slice(Math.max(0, outer.start - 60), outer.start));
  const isFollowed = /^\s*(?:(?:\+|\.\.? )(?!\s*["'](?:\s|\\n))|["']\p{L})/u.test(
    source.slice(outer.end, outer.end + 60),
  );
  return {
    start: start + (isLed ? (/^\p{L}*/u.exec(text)?.[0].length ?? 0) : 0),
    end: end - (isFollowed ? (/(?:(?<!\\)\p{L})*$/u.exec(text.slice(-LONGEST_WORD))?.[0].length ?? 0) : 0),
  };
}
