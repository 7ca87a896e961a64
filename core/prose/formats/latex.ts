import { cached } from "../../helpers/memo.ts";
import type { Span } from "../../span.ts";
import { BLANK_LINE } from "../lines.ts";
import { Lookahead, literally, matchFrom } from "../lookahead.ts";
import { type ProseBuilder, proseReader, type Reader, type ReadOptions } from "../prose.ts";
import { pairsIn } from "../spans.ts";
import {
  ACCENTS,
  CODE_DEFINITION,
  LAYOUT_ENVIRONMENT,
  MATH_ENVIRONMENT,
  PROSE_ENVIRONMENT,
  PROTECTED_COMMAND,
  SKIPPED_ENVIRONMENT,
  SYMBOLS,
  signatureOf,
} from "./latex-commands.ts";
import { localeOfLatexName, mainLocaleIn } from "./latex-languages.ts";

const MARKUP = new RegExp(String.raw`\\(?:[a-zA-Z@]+\*?|[\s\S])|%.*|\$\$?|[{}~&]|\x60\x60?|''|${BLANK_LINE}`, "g");
/** For German, babel writes `"a` for ä. */
const GERMAN_MARKUP = new RegExp(`${MARKUP.source}|"[aouAOUs=~|"\x60'-]`, "g");
const GERMAN_SHORTHANDS: Record<string, string> = {
  s: "ß",
  "=": "-",
  "~": "-",
  "`": '"',
  "'": '"',
  "-": "",
  "|": "",
  '"': "",
};
const BRACE = /\\[\s\S]|%(?<!\\(?:url|href)\{[^\s}]{0,500}%).*|(?<open>\{)|(?<close>\})/g;
const ACCENTED = /\\(?:([`'^~=."])|([urHvdck])(?![a-zA-Z]) ?)(?:\{\\?([a-zA-Z])\}|\\([ij])(?![a-zA-Z]) ?|([a-zA-Z]))/y;
const VERBATIM = /\\(?:[vV]erb\*?|lstinline(?:\[[^\]]*\])?|mint(?:inline)?\{\w+\})([^\s{a-zA-Z[]).*?\1/y;
const DEFINED_NAME = /\s*\\[a-zA-Z@]+(?:#\d)*/y;
const OPTION = /\[(?:[^[\]{}]|\{[^{}]*\}){0,600}\]|<[\d+,-]+>/y;
const READS_AS_PROSE = /^[^=]*\p{L}{2}[,.;:]?\s+\p{L}[^=]*$|(?:\p{L}{2}\s+\p{L}+){2}/u;
const QUOTES: Record<string, string> = { "``": '"', "''": '"', "`": "'" };
const MATH_CLOSERS: Record<string, string> = { $: "$", $$: "$$", "\\(": "\\)", "\\[": "\\]" };
/** Not in a subscript or a superscript, where it is an abbreviation. */
const TEXT_IN_MATH = /(?<![_^]\{?)\\(?:text|textrm|mbox|intertext)\{([^{}]{1,500})\}/g;
/** `\iff` is an arrow, and a test with arguments in braces, such as `\ifthenelse`, has no `\fi`. */
const CONDITIONAL = /\\(if(?!f\b)[a-zA-Z@]*|else|fi)(?![a-zA-Z@]|(?<!fi|else)\{)|\\.|%.*/g;
const DEEPEST_NESTING = 50;

export const readLatex: Reader = proseReader(function* (prose, source, options) {
  const defined = Array.from(source.matchAll(CODE_DEFINITION), ([, name]) => name);
  const latexEnvironments = [...defined, ...(options.latexEnvironments ?? [])];
  const scanner = new LatexScanner(prose, { ...options, latexEnvironments });
  const body = Math.max(0, source.search(/^[^%\r\n]*\\begin\s*\{document\}/m));
  scanner.scanPreamble(body);
  for (let position = body; position < source.length; yield) position = scanner.step(position, source.length);
});

class LatexScanner {
  readonly #prose: ProseBuilder;
  readonly #source: string;
  readonly #options: ReadOptions;
  readonly #ahead: Lookahead;
  /** For each opening brace, the one that closes it. */
  readonly #closers = new Map<number, number>();
  /** Where the bodies of open environments begin, by name, for those that are not known to hold prose. */
  readonly #bodyStarts = new Map<string, number[]>();
  readonly #markupPattern: RegExp;
  #depth = 0;

  constructor(prose: ProseBuilder, options: ReadOptions) {
    this.#prose = prose;
    this.#source = prose.source;
    this.#options = options;
    this.#ahead = new Lookahead(prose.source);
    // A chapter in a file of its own does not name its language, so the shorthands are known by their use.
    this.#markupPattern = /\p{L}"[aous=|-]\p{L}/u.test(prose.source) ? GERMAN_MARKUP : MARKUP;
    for (const { start, end } of pairsIn(prose.source, BRACE)) this.#closers.set(start, end);
  }

  /** In the preamble, only the title is prose. */
  scanPreamble(end: number): void {
    this.#prose.markLanguage(mainLocaleIn(this.#source.slice(0, end || undefined)));
    for (const { 0: found, index } of this.#source.slice(0, end).matchAll(/\\(?:sub)?title\b|\\.|%.*/g)) {
      if (found[0] === "%") this.#prose.comments.push({ start: index, end: index + found.length });
      else if (found.endsWith("title")) this.#command(found, index);
    }
  }

  /** Reads up to the next markup, and that. Returns where the text goes on. */
  step(position: number, end: number): number {
    const match = this.#match(this.#markupPattern, position);
    const at = Math.min(match?.index ?? end, end);
    this.#prose.paragraph.addProse(position, at);
    return match && at < end ? this.#markup(match[0], at) : end;
  }

  /** This and the methods below return where the text goes on. */
  #markup(typed: string, start: number): number {
    const { paragraph } = this.#prose;
    const end = start + typed.length;
    if (Object.hasOwn(MATH_CLOSERS, typed)) return this.#math(typed, start);
    if (typed[0] === "\\") return this.#backslash(typed, start);
    if (typed[0] === "%") this.#prose.comments.push({ start, end });
    else if (typed[0] === '"')
      paragraph.addEscaped(start, end, GERMAN_SHORTHANDS[typed[1]] ?? `${typed[1]}\u0308`.normalize());
    else if (typed === "~") paragraph.addSpace(start, end, true);
    else if (Object.hasOwn(QUOTES, typed)) paragraph.addEscaped(start, end, QUOTES[typed]);
    else if (typed !== "{" && typed !== "}") this.#prose.endParagraph();
    return end;
  }

  #backslash(typed: string, start: number): number {
    const { paragraph } = this.#prose;
    const end = start + typed.length;
    const accented = this.#match(ACCENTED, start);
    const verbatim = this.#match(VERBATIM, start);
    const symbol = SYMBOLS.get(typed.slice(1));
    if (verbatim) return this.#context(start, start + verbatim[0].length);
    if (accented) {
      const [accent, letter] = accented.slice(1).filter(Boolean);
      paragraph.addEscaped(start, start + accented[0].length, (letter + ACCENTS[accent]).normalize());
      return start + accented[0].length;
    }
    if (symbol) {
      // TeX drops the space after a command, which matters within a word.
      const last = /\p{L}/u.test(symbol) && this.#source[end] === " " ? end + 1 : end;
      paragraph.addEscaped(start, last, symbol);
      return last;
    }
    if (/^\\[a-zA-Z]/.test(typed)) return this.#command(typed, start);
    if (/^\\[%&#_${}]/.test(typed)) paragraph.addEscaped(start, end, typed[1]);
    else if (!/^\\[-/@]/.test(typed)) paragraph.addSpace(start, end, true);
    return typed === "\\\\" ? this.#afterOptions(end) : end;
  }

  #command(typed: string, start: number): number {
    const name = typed.slice(1).replace("*", "");
    let position = start + typed.length;
    if (name === "begin" || name === "end") return this.#environment(name, position);
    if (name === "item" || name === "par") {
      this.#prose.endParagraph();
      // An item's label is a term.
      this.#prose.protect(position, this.#afterOptions(position + Number(this.#source[position] === " ")));
      return position;
    }
    if (name === "iffalse") return this.#falseBranchEnd(position);
    if (name === "selectlanguage") this.#prose.markLanguage(this.#localeAt(position), start);
    const phraseEnd = this.#foreignPhrase(name, position);
    if (phraseEnd) return phraseEnd;

    const { latexMacros = {} } = this.#options;
    const isDefinition = /^(?:[egx]?def|let)$/.test(name);
    let signature = Object.hasOwn(latexMacros, name) ? latexMacros[name] : isDefinition ? "hh" : signatureOf(name);
    const defined = signature?.startsWith("hh") && this.#match(DEFINED_NAME, position);
    if (defined) [position, signature] = [position + defined[0].length, signature?.slice(1)];

    // The start of a key or an unknown macro that is still to be added as context.
    let contextFrom = signature === undefined || signature[0] === "k" ? start : undefined;
    for (let index = 0; index < (signature?.length ?? 9); index++) {
      const argument = this.#argument(this.#afterOptions(position), signature !== undefined);
      if (!argument) {
        if (signature === undefined) position = this.#afterOptions(position);
        break;
      }
      const kind = signature?.[index] ?? (this.#readsAsProse(argument) ? "p" : "k");
      if (kind === "k") contextFrom ??= position;
      else if (kind !== "h") {
        if (contextFrom !== undefined && index > 0) this.#context(contextFrom, position);
        if (index > 0 && signature === undefined) this.#prose.paragraph.addSpace(position, argument.start, true);
        contextFrom = undefined;
        if (signature === undefined || PROTECTED_COMMAND.test(name)) this.#prose.protect(argument.start, argument.end);
        if (/chapter|section/.test(name)) this.#prose.addHeading(argument.start, argument.end);
        this.#scanArgument(argument, kind);
      }
      position = argument.end + Number(this.#source[argument.end] === "}");
    }
    return contextFrom === undefined ? position : this.#context(contextFrom, position);
  }

  /** `\foreignlanguage{german}{…}` or `\textgerman{…}`. */
  #foreignPhrase(name: string, position: number): number | undefined {
    const isNamed = name === "foreignlanguage" || name === "textlang";
    const isShort = name.startsWith("text") && signatureOf(name) === undefined;
    if (!isNamed && !isShort) return undefined;
    const from = this.#afterOptions(position);
    const locale = isNamed ? this.#localeAt(from) : localeOfLatexName(name.slice("text".length));
    const phrase = locale && this.#argument(isNamed ? (this.#argument(from, true) as Span).end + 1 : from, true);
    if (!locale || !phrase) return undefined;
    this.#prose.addForeignPhrase(locale, phrase, (source) => readLatex(source, this.#options));
    return phrase.end + 1;
  }

  /** The language that the argument at a position names. */
  #localeAt(position: number): string | undefined {
    const argument = this.#argument(this.#afterOptions(position), true);
    return argument && localeOfLatexName(this.#source.slice(argument.start, argument.end));
  }

  #scanArgument({ start, end }: Span, kind: string): void {
    if (++this.#depth > DEEPEST_NESTING) throw new Error(`its arguments are nested more than ${DEEPEST_NESTING} deep`);
    if (kind === "b") this.#prose.endParagraph();
    if (kind === "a") this.#prose.paragraph.addSpace(start - 1, start - 1, true);
    if (kind === "a") this.#prose.paragraph.addEscaped(start - 1, start, "(");
    for (let position = start; position < end; ) position = this.step(position, end);
    this.#depth--;
    if (kind === "a" && this.#source[end] === "}") this.#prose.paragraph.addEscaped(end, end + 1, ")");
    if (kind === "b") this.#prose.endParagraph();
  }

  #environment(command: "begin" | "end", position: number): number {
    const argument = this.#argument(position, true);
    if (!argument) return position;
    const name = this.#source.slice(argument.start, argument.end);
    let end = argument.end + 1;
    this.#prose.endParagraph();
    if (command === "end") {
      this.#prose.protect(this.#bodyStarts.get(name)?.pop() ?? position, position);
      return end;
    }
    const isSwitch = name.startsWith("otherlanguage");
    const mayBeLanguage = this.#prose.languageMarks.length > 0 && !PROSE_ENVIRONMENT.test(name);
    const locale = isSwitch ? this.#localeAt(end) : mayBeLanguage && localeOfLatexName(name);
    if (locale) this.#prose.markLanguage(locale, end, this.#environmentEnd(name, end));
    if (MATH_ENVIRONMENT.test(name)) return this.#displayedMath(end, this.#environmentEnd(name, end));
    if ((isSwitch && !locale) || SKIPPED_ENVIRONMENT.test(name) || this.#options.latexEnvironments?.includes(name))
      return this.#environmentEnd(name, end);
    if (!PROSE_ENVIRONMENT.test(name) && !LAYOUT_ENVIRONMENT.test(name))
      cached(this.#bodyStarts, name, () => []).push(end);
    for (;;) {
      const option = this.#match(OPTION, end);
      const next = option ? { start: end + 1, end: end + option[0].length - 1 } : this.#argument(end, false);
      if (!next) break;
      if (!LAYOUT_ENVIRONMENT.test(name) && this.#readsAsProse(next)) this.#scanArgument(next, "b");
      end = next.end + 1;
    }
    return end;
  }

  /** One that opens again before it is closed was left open, and ends with its paragraph. */
  #environmentEnd(name: string, from: number): number {
    const closing = this.#ahead.closer(literally(`\\end{${name}}`), from, literally(`\\begin{${name}}`));
    return closing ? closing + `\\end{${name}}`.length : this.#ahead.paragraphEnd(from);
  }

  /** A formula that is not closed in its paragraph ends with that or, within a sentence, with its first word. */
  #math(opener: string, start: number): number {
    const [from, closer, isInline] = [start + opener.length, MATH_CLOSERS[opener], opener === "$" || opener === "\\("];
    const closing = this.#ahead.closer(`(?<!(?<!\\\\)\\\\)${literally(closer)}`, from, BLANK_LINE);
    const end = closing ? closing + closer.length : this.#ahead.next(isInline ? "\\s" : BLANK_LINE, from);
    this.#context(start, end);
    return isInline ? end : this.#displayedMath(start, end);
  }

  /** Reads the words within a formula that is set on its own lines. In a sentence they would break it up. */
  #displayedMath(start: number, end: number): number {
    for (const { 0: found, 1: words, index } of this.#source.slice(start, end).matchAll(TEXT_IN_MATH)) {
      const last = start + index + found.length - 1;
      // The words may be a label rather than English.
      this.#prose.protect(last - words.length, last);
      this.#scanArgument({ start: last - words.length, end: last }, "b");
    }
    return end;
  }

  /** Conditionals nest. One that is left open ends with its paragraph. */
  #falseBranchEnd(from: number): number {
    if (!this.#ahead.closer("\\\\fi(?![a-zA-Z])", from)) return this.#ahead.paragraphEnd(from);
    let [depth, end] = [1, from];
    for (let match = this.#match(CONDITIONAL, from); match && depth > 0; match = this.#match(CONDITIONAL, end)) {
      end = match.index + match[0].length;
      if (match[1] === "fi" || (match[1] === "else" && depth === 1)) depth--;
      else if (match[1]?.startsWith("if")) depth++;
    }
    return end;
  }

  /** The inside of the braces at a position. Without the closing one, that is the first word. */
  #argument(position: number, mayFollowSpace: boolean): Span | undefined {
    const open = position + (mayFollowSpace ? (this.#match(/[ \t]*(?:\r?\n[ \t]*)?/y, position)?.[0].length ?? 0) : 0);
    if (this.#source[open] !== "{") return undefined;
    return { start: open + 1, end: this.#closers.get(open) ?? this.#ahead.next("\\s", open) };
  }

  #afterOptions(position: number): number {
    let end = position;
    for (let option = this.#match(OPTION, end); option; option = this.#match(OPTION, end)) end += option[0].length;
    return end;
  }

  #readsAsProse({ start, end }: Span): boolean {
    return READS_AS_PROSE.test(this.#source.slice(start, Math.min(end, start + 300)).replace(/\\[a-zA-Z]+/g, "\\"));
  }

  #context(start: number, end: number): number {
    this.#prose.paragraph.addContext(start, end);
    return end;
  }

  #match(pattern: RegExp, position: number): RegExpExecArray | null {
    return matchFrom(pattern, this.#source, position);
  }
}
