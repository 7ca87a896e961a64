import type { Notice, Where } from "../finding.ts";
import { runAtOnce, type Steps } from "../helpers/steps.ts";
import { namedLocale } from "../lexicon/locales.ts";
import { countUpTo, type Span, SpanSet } from "../span.ts";
import { type Locator, Paragraph } from "./paragraph.ts";

/** What a format finds in a document. The paragraphs are in its order, and none is empty. */
export type Prose = Readonly<Pick<Found, "paragraphs" | "comments" | "names"> & Partial<Found>>;

class Found {
  readonly paragraphs: Paragraph[] = [];
  /** Where directives may stand. */
  readonly comments: Span[] = [];
  /** Words that the document's code defines, and that its prose may therefore use. */
  readonly names: string[] = [];
  /** Where a fix is never sure, because the text is someone else's or other text may point to it. */
  readonly protectedSpans: Span[] = [];
  /** They are protected too. */
  readonly headings: Span[] = [];
  /** Where notes begin that are kept after all the text, each with the place that it belongs to. */
  readonly asides: { readonly start: number; readonly referredAt: number }[] = [];
  /** Its own text, if the file holds much else, such as outputs. */
  code?: string;
  /** Whether its kind of text is free with capitals, hyphens and marks, as a commit message is. */
  isInformal?: boolean;
  /** Where its code defines a name. */
  readonly identifiers: Identifier[] = [];
  readonly notices: Notice[] = [];
  readonly languageMarks: LanguageMark[] = [];
}

/** Where a document says what language it is in. */
export interface LanguageMark extends Span {
  readonly locale: string;
  /** A phrase stands within a sentence of another language. A document's mark, unlike the others, may be overruled. */
  readonly extent: "document" | "part" | "phrase";
}

export interface Identifier extends Span {
  /** In a notebook, the number of its cell. */
  readonly cell?: number;
  readonly where?: "filename";
}

export interface ReadOptions {
  /** The kinds of text to read. Unset, all are. */
  readonly check?: readonly Where[];
  /** The languages to read. Unset, it is English. */
  readonly locales?: readonly string[];
  /** For a LaTeX macro, a letter for each argument in braces: `p` for prose, `k` for a key or anything else. */
  readonly latexMacros?: Readonly<Record<string, string>>;
  /** LaTeX environments that hold no prose. */
  readonly latexEnvironments?: readonly string[];
}

export interface Reader {
  (source: string, options?: ReadOptions): Prose;
  /** The same work in steps. */
  readonly steps?: (source: string, options?: ReadOptions) => Steps<Prose>;
  /** Set if it has a grammar. It says why no one may rename a name so, and else why we may not. */
  readonly renamingFaults?: (renaming: { name: string; newName: string }, source: string) => [string?, string?];
}

/** In characters. */
export const LARGEST_DOCUMENT = 30_000_000;
/** Memory goes with the number of lines, marks and paragraphs rather than with the text's length. */
const MOST_MARKS = 1_000_000;
const MOST_PARAGRAPHS = 300_000;
const SYNTAX_ERROR = "The file could not be parsed here, so some of its text may not have been checked.";
const MARK = /[\n|<&*_`[\\${]|\r(?!\n)/g;

export function stepwiseReader(steps: NonNullable<Reader["steps"]>): Reader {
  return Object.assign((source: string, options?: ReadOptions) => runAtOnce(steps(source, options)), { steps });
}

/** A reader that `isContainer` hands its parts to other readers, and only those count against the limits. */
export function proseReader(
  addProse: (prose: ProseBuilder, source: string, options: ReadOptions) => Steps<void>,
  isContainer = false,
): Reader {
  return stepwiseReader(function* (source, options = {}) {
    let marks = 0;
    if (!isContainer) assertSize(source.length);
    for (const _ of source.length > MOST_MARKS && !isContainer ? source.matchAll(MARK) : [])
      if (++marks > MOST_MARKS) throw overLimit(MOST_MARKS, "lines and marks of markup");
    const prose = new ProseBuilder(source);
    yield* addProse(prose, source, options);
    const paragraphs = prose.paragraphs.filter(({ text, where }) => text !== "" && isRead(where, options));
    paragraphs.sort((a, b) => a.start - b.start);
    return { ...prose, paragraphs, identifiers: isRead("identifier", options) ? prose.identifiers : [] };
  });
}

/** Whether it has comments or strings, as source code and data have. */
export function isFromCode({ paragraphs }: Prose): boolean {
  return paragraphs.some(({ where }) => where !== "prose");
}

export function isRead(where: Where, options?: ReadOptions): boolean {
  return options?.check?.includes(where) ?? true;
}

/** Returns a function that gives the text of the last heading up to an offset. */
export function headingFinder(prose: Prose): (offset: number) => string | undefined {
  const { paragraphs, headings = [], asides = [] } = prose;
  const spans = new SpanSet(headings);
  const found = (headings[0] ? paragraphs : []).filter((one) => spans.overlaps(one.toSource({ start: 0, end: 1 })));
  const starts = found.map(({ start }) => start);
  return (offset) => {
    const at = asides.findLast(({ start }) => start <= offset)?.referredAt ?? offset;
    return found[countUpTo(starts, at) - 1]?.text.replace(/^[#=]+ /, "");
  };
}

/** Takes bytes or characters. */
export function assertSize(size: number, limit: number = LARGEST_DOCUMENT): void {
  if (size > limit)
    throw new Error(
      `it is over the limit of ${limit / 1e6} MB for one document; split it, or stream it through "fix --lines"`,
    );
}

function overLimit(limit: number, what: string): Error {
  return new Error(`it is over the limit of ${limit.toLocaleString("en")} ${what} for one document; split it`);
}

/** Reads in steps, or in one if the reader has none. */
export function* readProseInSteps(read: Reader, source: string, options?: ReadOptions): Steps<Prose> {
  return read.steps ? yield* read.steps(source, options) : read(source, options);
}

/** Collects a document's prose as a reader goes through it. */
export class ProseBuilder extends Found {
  /** That of the paragraphs to come. */
  where: Where = "prose";
  /** The document, or a copy of the same length in which a reader has masked what it must not see. */
  visible: string;
  readonly source: string;
  #open?: Paragraph;

  constructor(source: string) {
    super();
    this.source = source;
    this.visible = source;
  }

  /** The open paragraph, or a new one. */
  get paragraph(): Paragraph {
    if (!this.#open) {
      if (this.paragraphs.length === MOST_PARAGRAPHS) throw overLimit(MOST_PARAGRAPHS, "paragraphs and table cells");
      this.#open = new Paragraph(this.source, this.visible);
      this.#open.where = this.where;
      this.paragraphs.push(this.#open);
    }
    return this.#open;
  }

  protect(start: number, end: number): void {
    this.protectedSpans.push({ start, end });
  }

  addHeading(start: number, end: number): void {
    this.headings.push({ start, end });
  }

  /** For text that was told from code by a guess. The paragraphs so far may be code, and may stand between any quotes. */
  doubtAll(): void {
    for (const paragraph of this.paragraphs) Object.assign(paragraph, { isCertain: false, isQuoted: true });
  }

  /** Marks a part or, with no end, the document from `start` on. What names no language, such as "js", marks nothing. */
  markLanguage(
    tag: string | undefined,
    start = 0,
    end?: number,
    extent: LanguageMark["extent"] = end === undefined ? "document" : "part",
  ): void {
    const locale = tag && namedLocale(tag);
    if (locale) this.languageMarks.push({ start, end: end ?? this.source.length, locale, extent });
  }

  /** A phrase in another language is context in its sentence, and a paragraph of its own. */
  addForeignPhrase(locale: string, { start, end }: Span, read: (source: string) => Prose): void {
    this.paragraph.addContext(start, end);
    this.languageMarks.push({ start, end, locale, extent: "phrase" });
    this.embed(read(this.visible.slice(start, end)), start);
  }

  endParagraph(): void {
    this.#open = undefined;
  }

  /** Tells the user of the first place at which some text was not read. */
  reportUnread(offset: number, message: string = SYNTAX_ERROR): void {
    if (this.notices.length === 0) this.notices.push({ kind: "syntax", message, span: { start: offset, end: offset } });
  }

  /** Adds what another reader has found in a text that begins at an offset, or that a `Locator` places. */
  embed(inner: Prose, place: number | Locator, cell?: number): void {
    const locate: Locator = typeof place === "number" ? (at) => ({ start: place + at, end: place + at + 1 }) : place;
    const moved = ({ start, end }: Span): Span => ({
      start: locate(start).start,
      end: locate(Math.max(start, end - 1)).end,
    });
    for (const one of inner.paragraphs)
      this.paragraphs.push(Object.assign(one.relocated(this.source, locate), { cell }));
    for (const span of inner.comments) this.comments.push(moved(span));
    for (const span of inner.protectedSpans ?? []) this.protectedSpans.push(moved(span));
    for (const span of inner.headings ?? []) this.headings.push(moved(span));
    for (const span of inner.identifiers ?? []) this.identifiers.push({ ...moved(span), cell });
    for (const mark of inner.languageMarks ?? []) this.languageMarks.push({ ...mark, ...moved(mark) });
    for (const name of inner.names) this.names.push(name);
    for (const { span, message } of inner.notices ?? []) this.reportUnread(locate(span?.start ?? 0).start, message);
  }
}
