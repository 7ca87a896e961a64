import type { Steps } from "../../helpers/steps.ts";
import { BLANK_LINE } from "../lines.ts";
import { findCloser, Lookahead, matchFrom } from "../lookahead.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";

/** Markup, or code up to a bracket or to the end of its line. */
interface Frame {
  readonly isCode: boolean;
  readonly closer: string;
  /** Whether it is part of a call, which further brackets and fields may continue. */
  readonly isCall: boolean;
  /** Whether the sentence around it goes on inside. */
  readonly isInline: boolean;
  /** Where the call begins, if its content is protected. */
  readonly protectedFrom?: number;
  /** The languages that are set in it, each of which holds to its end. */
  readonly marks: { readonly tag: string; readonly start: number }[];
}

const SHARED = String.raw`//.*|/\*|\x60+|\$|[[\]]`;
const IN_MARKUP = new RegExp(
  String.raw`https?://[^\s\]>]+|${SHARED}|\\u\{[\da-fA-F]+\}|\\[\s\S]|#|<[\p{L}\d_][\p{L}\d_:.-]*>|@[\p{L}\d_](?:[\p{L}\d_:.-]*[\p{L}\d_])?|(?=[-+/=\d])(?<=^[ \t]*)(?:=+|[-+/]|\d+\.) |\*|(?<![\p{L}\d])_|_(?![\p{L}\d])|~|-\?|(?=${BLANK_LINE})[\r\n]+`,
  "gmu",
);
const IN_CODE = new RegExp(String.raw`"(?:[^"\\\r\n]|\\[\s\S]|(?!${BLANK_LINE})[\r\n])*"|${SHARED}|[(){};\r\n]`, "gu");
const STATEMENT = /(?:let|set|show|import|include|if|for|while|context|return)\b/y;
const NAME = /(?:\.?[\p{L}_][\p{L}\d_-]*)*|"[^"\r\n]*"/uy;
const INLINE_CALL = /^(?:emph|strong|text|underline|overline|highlight|strike|smallcaps|link|quote|upper|lower|box)$/;
const PROTECTED_CALL = /^(?:quote|blockquote|epigraph|heading|title|terms(?:\.item)?|strike)$/;
/** The named arguments whose strings are prose. */
const PROSE_ARGUMENT = /\b(?:caption|(?:sub)?title|alt|abstract|description): *$/;
/** Code is indented within its brackets. If text at the margin follows a blank line, one was left open. */
const BACK_AT_MARGIN = new RegExp(String.raw`${BLANK_LINE}\s*(?<=[\r\n])(?!let |set |show |if |for |//)[^\s)\]}]`, "y");
const TEXT_LANGUAGE =
  /(set\s+)?text\((?=(?:[^()]|\([^()]*\)){0,300}?\blang:\s*"(\w+)")(?:(?:[^()]|\([^()]*\)){0,300}?\bregion:\s*"(\w+)")?/y;
const CLOSERS: Record<string, string> = { "(": ")", "{": "}", "[": "]" };

export const readTypst: Reader = proseReader((prose) => new TypstScanner(prose).scan());

class TypstScanner {
  readonly #source: string;
  readonly #prose: ProseBuilder;
  readonly #ahead: Lookahead;
  readonly #frames: Frame[] = [{ isCode: false, closer: "", isCall: false, isInline: true, marks: [] }];
  #headingEnd = Number.POSITIVE_INFINITY;

  constructor(prose: ProseBuilder) {
    this.#source = prose.source;
    this.#prose = prose;
    this.#ahead = new Lookahead(prose.source);
  }

  *scan(): Steps<void> {
    for (let position = 0; position < this.#source.length; yield) {
      const { isCode } = this.#frame;
      const match = this.#match(isCode ? IN_CODE : IN_MARKUP, position);
      const start = match?.index ?? this.#source.length;
      if (!isCode) this.#addProse(position, start);
      if (!match) break;
      const end = start + match[0].length;
      position =
        this.#shared(match[0], start, end) ??
        (isCode ? this.#code(match[0], start, end) : this.#markup(match[0], start, end));
    }
  }

  get #frame(): Frame {
    return this.#frames[this.#frames.length - 1];
  }

  #addProse(start: number, end: number): void {
    const cut = Math.max(start, Math.min(this.#headingEnd, end));
    this.#prose.paragraph.addProse(start, cut);
    if (this.#headingEnd > end) return;
    this.#headingEnd = Number.POSITIVE_INFINITY;
    this.#prose.endParagraph();
    this.#prose.paragraph.addProse(cut, end);
  }

  /** What reads alike in markup and in code. This and the methods below return where the text goes on. */
  #shared(typed: string, start: number, end: number): number | undefined {
    if (typed.startsWith("//") || typed === "/*") {
      const last = typed === "/*" ? this.#commentEnd(end) : end;
      this.#prose.comments.push({ start, end: last });
      return last;
    }
    if (typed === this.#frame.closer && typed !== "\n") return this.#close(end);
    if (typed[0] !== "`" && typed !== "$") return undefined;
    const isBlock = typed.length >= 3;
    const closing = this.#ahead.closer(typed === "$" ? "(?<!\\\\)\\$" : typed, end, isBlock ? undefined : BLANK_LINE);
    // A raw block that is left open must not take the next one's opening, with its language, for its end.
    const isClosed = closing && !(isBlock && /\w/.test(this.#source.charAt(closing + typed.length)));
    const unclosed = this.#ahead.next(isBlock ? BLANK_LINE : "\\s", end);
    const last = typed === "``" ? end : isClosed ? closing + typed.length : unclosed;
    if (!this.#frame.isCode) this.#prose.paragraph.addContext(start, last);
    return last;
  }

  #markup(typed: string, start: number, end: number): number {
    const { paragraph } = this.#prose;
    if (typed === "#") return this.#expression(start, end);
    if (typed === "[") this.#frames.push({ isCode: false, closer: "]", isCall: false, isInline: true, marks: [] });
    if (/^[[\]~]/.test(typed) || /^\\\s/.test(typed)) paragraph.addSpace(start, end, true);
    else if (typed.startsWith("\\u{"))
      paragraph.addEscaped(start, end, String.fromCodePoint(Math.min(0x10ffff, Number.parseInt(typed.slice(3), 16))));
    else if (typed[0] === "\\") paragraph.addEscaped(start, end, typed.slice(1));
    else if (/^[h@]/.test(typed)) paragraph.addContext(start, end);
    else if (/\s$/.test(typed)) this.#prose.endParagraph();
    if (typed[0] === "=") this.#headingEnd = this.#ahead.next("$", end);
    if (typed[0] === "=") this.#prose.addHeading(start, this.#headingEnd);
    else if (typed === "/ ") this.#prose.protect(start, this.#ahead.next(":|$", end));
    return end;
  }

  #code(typed: string, start: number, end: number): number {
    if (Object.hasOwn(CLOSERS, typed)) return this.#open(start, false, false);
    if (typed[0] === '"' && PROSE_ARGUMENT.test(this.#source.slice(Math.max(0, start - 20), start))) {
      this.#prose.endParagraph();
      if (this.#source.slice(Math.max(0, start - 8), start).includes("title")) this.#prose.protect(start, end);
      this.#prose.paragraph.addProse(start + 1, end - 1);
      this.#prose.endParagraph();
    }
    if (!/^[;\r\n]$/.test(typed)) return end;
    if (this.#frame.closer === "\n") this.#frames.pop();
    else if (this.#match(BACK_AT_MARGIN, start)) this.#frames.length = 1;
    else return end;
    return typed === ";" ? end : start;
  }

  #expression(start: number, end: number): number {
    const [, isSet, language, region] = this.#match(TEXT_LANGUAGE, end) ?? [];
    const marks = language ? [{ tag: region ? `${language}-${region}` : language, start }] : [];
    if (isSet && this.#frames.length === 1) this.#prose.markLanguage(marks[0].tag, start);
    else if (isSet) this.#frame.marks.push(...marks);
    if (this.#match(STATEMENT, end)) {
      this.#frames.push({ isCode: true, closer: "\n", isCall: false, isInline: false, marks: [] });
      return end;
    }
    const name = this.#match(NAME, end)?.[0] ?? "";
    const last = end + name.length;
    const isInline = INLINE_CALL.test(name) && (language ?? "en") === "en";
    if (!isInline) this.#prose.paragraph.addContext(start, last);
    const opensBracket = /[([]/.test(this.#source.charAt(last)) || (name === "" && this.#source[last] === "{");
    return opensBracket ? this.#open(last, true, isInline, PROTECTED_CALL.test(name) ? start : undefined, marks) : last;
  }

  #open(at: number, isCall: boolean, isInline: boolean, protectedFrom?: number, marks: Frame["marks"] = []): number {
    const isCode = this.#source[at] !== "[";
    if (!isCode && !isInline) this.#prose.endParagraph();
    this.#frames.push({ isCode, closer: CLOSERS[this.#source[at]], isCall, isInline, protectedFrom, marks });
    return at + 1;
  }

  #close(end: number): number {
    const { isCode, isCall, isInline, protectedFrom, marks } = this.#frames.pop() as Frame;
    for (const { tag, start } of marks) this.#prose.markLanguage(tag, start, end);
    if (protectedFrom !== undefined) this.#prose.protect(protectedFrom, end);
    if (!isCode && !isInline) this.#prose.endParagraph();
    if (!isCode && isInline && !isCall) this.#prose.paragraph.addSpace(end - 1, end, true);
    if (!isCall) return end;
    const last = end + (this.#match(/(?:\.[a-z][\w-]*)*/y, end)?.[0].length ?? 0);
    return /[([]/.test(this.#source.charAt(last)) ? this.#open(last, true, isInline, protectedFrom, marks) : last;
  }

  /** Block comments nest. */
  #commentEnd(from: number): number {
    if (!this.#ahead.closer("\\*/", from)) return this.#ahead.paragraphEnd(from);
    const { index, closer } = findCloser(/(\*\/)|(\/\*)/g, this.#source, from);
    return closer ? index + closer.length : this.#ahead.paragraphEnd(from);
  }

  #match(pattern: RegExp, position: number): RegExpExecArray | null {
    return matchFrom(pattern, this.#source, position);
  }
}
