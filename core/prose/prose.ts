import { runAtOnce, type Steps } from "../helpers/steps.ts";
import type { Span } from "../span.ts";
import { Paragraph } from "./paragraph.ts";

/** What a format finds in a document. */
export interface Prose {
  /** In the order of the document. */
  readonly paragraphs: readonly Paragraph[];
  /** Where directives may stand. */
  readonly comments: readonly Span[];
  /** Words that the document's code defines, and that its prose may therefore use. */
  readonly names: readonly string[];
  /** Where a fix is never sure, because the text is someone else's or other text may point to it. */
  readonly protectedSpans?: readonly Span[];
}

export interface ReadOptions {
  /** For a LaTeX macro, a letter for each argument in braces: `p` for prose, `k` for a key or anything else. */
  readonly latexMacros?: Readonly<Record<string, string>>;
  /** LaTeX environments that hold no prose. */
  readonly latexEnvironments?: readonly string[];
}

export interface Reader {
  (source: string, options?: ReadOptions): Prose;
  /** The same work in steps. */
  readonly steps?: (source: string, options?: ReadOptions) => Steps<Prose>;
}

/** Memory goes with the number of lines, marks and paragraphs rather than with the text's length. */
const MOST_MARKS = 1_000_000;
const MOST_PARAGRAPHS = 300_000;
const MARK = /[\n|<&*_`[\\${]|\r(?!\n)/g;

export function stepwiseReader(read: NonNullable<Reader["steps"]>): Reader {
  function steps(source: string, options?: ReadOptions): Steps<Prose> {
    let marks = 0;
    for (const _ of source.length > MOST_MARKS ? source.matchAll(MARK) : [])
      if (++marks > MOST_MARKS) throw overLimit(MOST_MARKS, "lines and marks of markup");
    return read(source, options);
  }
  return Object.assign((source: string, options?: ReadOptions) => runAtOnce(steps(source, options)), { steps });
}

function overLimit(limit: number, what: string): Error {
  return new Error(`it is over the limit of ${limit.toLocaleString("en")} ${what} for one document; split it`);
}

/** Reads in steps, or in one if the reader has none. */
export function* readProseInSteps(read: Reader, source: string, options?: ReadOptions): Steps<Prose> {
  return read.steps ? yield* read.steps(source, options) : read(source, options);
}

/** Collects a document's prose as a reader goes through it. */
export class ProseBuilder implements Prose {
  readonly paragraphs: Paragraph[] = [];
  readonly comments: Span[] = [];
  readonly names: string[] = [];
  readonly protectedSpans: Span[] = [];
  /** The document, or a copy of the same length in which markers at the edges of lines are blank. */
  readonly visible: string;
  readonly #source: string;
  #open?: Paragraph;

  constructor(source: string, visible: string = source) {
    this.#source = source;
    this.visible = visible;
  }

  /** The open paragraph, or a new one. */
  get paragraph(): Paragraph {
    if (!this.#open) {
      if (this.paragraphs.length === MOST_PARAGRAPHS) throw overLimit(MOST_PARAGRAPHS, "paragraphs and table cells");
      this.#open = new Paragraph(this.#source, this.visible);
      this.paragraphs.push(this.#open);
    }
    return this.#open;
  }

  protect(start: number, end: number): void {
    this.protectedSpans.push({ start, end });
  }

  endParagraph(): void {
    this.#open = undefined;
  }
}
