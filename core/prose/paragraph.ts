import type { Where } from "../finding.ts";
import { countUpTo, difference, type Span } from "../span.ts";

/** A stretch of a paragraph's text and where it stands in the document. Between two pieces lies hidden markup, if anything. */
interface Piece extends Span {
  readonly text: string;
  /** Whether `text` is the document's own, character for character. */
  readonly verbatim: boolean;
}

/** Where a paragraph stands in a document that has no lines. */
export interface Place {
  readonly slide?: number;
  /** Counted from the heading above it, or from the start. For a note or a text box, that which it belongs to. */
  readonly paragraph?: number;
  /** Such as "footnote", if it is no running text. */
  readonly part?: string;
}

/** Where the character at an offset into an embedded text stands in the document around it. */
export type Locator = (offset: number) => Span;

/** What is typed in several ways but reads in one: white space, a word broken over two lines, accents, ligatures, curly quotes, invisible marks. */
const IRREGULAR =
  /(\s+)|(-(?<=\p{Ll}-)[ \t]*(?:\r\n?|\n)[ \t]*(?!(?:and|or|to)\b)(?=\p{Ll}))|\p{L}\p{M}+|[\ufb00-\ufb06]|[‘’ʼ“”\u2010\u2011]|[\u00ad\u200b\u2060]|(?<=\p{L})(?:´|\u200c|\u200d)(?=\p{L})/gu;
const PLAIN_FORMS: Record<string, string> = {
  "‘": "'",
  "’": "'",
  ʼ: "'",
  "´": "'",
  "“": '"',
  "”": '"',
  "\u2010": "-",
  "\u2011": "-",
};
/** Code and addresses are cut to this length, since more tells the model nothing about the sentence. */
const LONGEST_CONTEXT = 48;

/** Prose as one plain line, and the way back to the document. A format adds the parts in order. */
export class Paragraph {
  /** Spans of `text` that are context for the model and must not change. */
  readonly locked: Span[] = [];
  /** Where the text that it was read from begins in the document. */
  origin = 0;
  where: Where = "prose";
  /** In a notebook, the number of its cell. */
  cell?: number;
  place?: Place;
  /** Whether the markup between its words means nothing, so that a fix may reach across it. */
  isSeamless?: boolean;
  /** Whether a parser, and no guess, has found that it is running text or a comment. */
  isCertain = true;
  /** Whether it may stand between quotes that an apostrophe would close. */
  isQuoted = false;
  /** Whether a word of another length would break the layout, as in a drawn table. */
  hasFixedWidth = false;
  readonly #source: string;
  readonly #visible: string;
  readonly #pieces: Piece[] = [];
  readonly #offsets: number[] = [];
  #text = "";
  /** White space waits here, so that none ends up at either end of the text. */
  #space?: Span & { readonly locked: boolean };

  /** `visible` is the source with any markers between its lines blanked out. */
  constructor(source: string, visible: string) {
    this.#source = source;
    this.#visible = visible;
  }

  get text(): string {
    return this.#text;
  }

  /** Where its text begins in the document. */
  get start(): number {
    return this.toSource({ start: 0, end: 1 }).start;
  }

  addProse(start: number, end: number): void {
    let position = start;
    for (const match of this.#visible.slice(start, end).matchAll(IRREGULAR)) {
      const [found, space, wordBreak] = match;
      const at = start + match.index;
      if (space === " " && at > position && at + 1 < end && /\p{L}/u.test(this.#source[at + 1])) continue;
      this.#add(position, at);
      position = at + found.length;
      if (space) this.addSpace(at, position);
      else if (!wordBreak) this.#add(at, position, plainForm(found));
    }
    this.#add(position, end);
  }

  /** Markup that stands for some text, such as an entity. */
  addEscaped(start: number, end: number, text: string): void {
    if (/^\s+$/.test(text)) this.addSpace(start, end);
    else this.#add(start, end, text.replace(IRREGULAR, plainForm));
  }

  /** White space, or markup that reads as such. If `locked`, the words on its two sides are never joined. */
  addSpace(start: number, end: number, locked = false): void {
    const open = this.#space;
    this.#space = open
      ? { start: open.start, end, locked: locked || open.locked || open.end < start }
      : { start, end, locked };
  }

  /** Code, an address or the like, which the model reads and nothing corrects. */
  addContext(start: number, end: number, quote = ""): void {
    let text = this.#visible.slice(start, end).replace(/\s+/g, " ").trim();
    if (text === "") return;
    text = quote + text + quote;
    if (text.length > LONGEST_CONTEXT) text = text.slice(0, LONGEST_CONTEXT - 1) + text.slice(-1);
    this.#add(start, end, text);
    this.locked.push({ start: this.#text.length - text.length, end: this.#text.length });
  }

  /** The same, with the white space at its two ends kept. */
  addSpacedContext(start: number, end: number): void {
    if (/\s/.test(this.#visible[start])) this.addSpace(start, start + 1, true);
    this.addContext(start, end);
    if (/\s/.test(this.#visible[end - 1])) this.addSpace(end - 1, end, true);
  }

  /** Text that is read elsewhere, and of which the model sees only that something is left out. */
  addEllipsis(start: number, end: number): void {
    this.addSpace(start, start, true);
    this.#add(start, end, "…");
    this.locked.push({ start: this.#text.length - 1, end: this.#text.length });
    this.addSpace(end, end, true);
  }

  /** Where a span of `text` stands in the document. */
  toSource(span: Span): Span {
    const pieces = this.#piecesOf(span);
    return { start: this.origin + pieces[0].start, end: this.origin + pieces[pieces.length - 1].end };
  }

  sourceText(span: Span): string {
    const { start, end } = this.toSource(span);
    return this.#source.slice(start - this.origin, end - this.origin);
  }

  /** What must replace `toSource(span)` for the span to read as `corrected`. Markup and unchanged letters stay as typed. */
  rewrite(span: Span, corrected: string, apostrophe: string): string {
    const pieces = this.#piecesOf(span);
    const typed = this.#text.slice(span.start, span.end);
    const change = difference(typed, corrected);
    let [first, last, prefix, suffix] = [0, pieces.length, 0, 0];
    while (first < last && prefix + pieces[first].text.length <= change.start) prefix += pieces[first++].text.length;
    while (first < last && suffix + pieces[last - 1].text.length <= typed.length - change.end)
      suffix += pieces[--last].text.length;

    const changed = pieces.slice(first, last);
    const from = changed[0]?.start ?? pieces[first - 1]?.end ?? pieces[0].start;
    const to = changed.at(-1)?.end ?? from;
    const markup = changed.slice(1).map((piece, index) => this.#source.slice(changed[index].end, piece.start));
    // A space that only moves may be a line break, which should survive.
    const space = changed.find((piece) => piece.text === " ");
    const middle = corrected
      .slice(prefix, corrected.length - suffix)
      .replaceAll("'", apostrophe)
      .replace(" ", () => (space ? this.#source.slice(space.start, space.end) : " "));
    return (
      this.#source.slice(pieces[0].start, from) +
      middle +
      markup.join("") +
      this.#source.slice(to, pieces[pieces.length - 1].end)
    );
  }

  /** The same paragraph as part of `source`, in which the text that it was read from is embedded. */
  relocated(source: string, locate: Locator): Paragraph {
    const moved = new Paragraph(source, source);
    // Assigning copies the public fields alone.
    Object.assign(moved, this);
    for (const { start, end, text, verbatim } of this.#pieces) {
      const span = { start: locate(start).start, end: locate(end - 1).end };
      if (!verbatim || span.end - span.start === text.length) moved.#push({ ...span, text, verbatim });
      else for (let at = start; at < end; at++) moved.#push({ ...locate(at), text: text[at - start], verbatim: false });
    }
    return moved;
  }

  #add(start: number, end: number, text?: string): void {
    if (start >= end) return;
    const space = this.#space;
    const previous = this.#pieces.at(-1);
    if (space && text === "") {
      this.addSpace(start, end);
      return;
    }
    this.#space = undefined;
    if (space && previous) {
      const touchesMarkup = !this.isSeamless && (previous.end < space.start || space.end < start);
      if (space.locked || touchesMarkup) this.locked.push({ start: this.#text.length, end: this.#text.length + 1 });
      this.#push({ start: space.start, end: space.end, text: " ", verbatim: false });
    }
    this.#push({ start, end, text: text ?? this.#source.slice(start, end), verbatim: text === undefined });
  }

  #push(piece: Piece): void {
    this.#pieces.push(piece);
    this.#offsets.push(this.#text.length);
    this.#text += piece.text;
  }

  /** The pieces of a span, with verbatim ones cut into single characters. */
  #piecesOf(span: Span): Piece[] {
    const pieces: Piece[] = [];
    for (let index = countUpTo(this.#offsets, span.start) - 1; this.#offsets[index] < span.end; index++) {
      const piece = this.#pieces[index];
      const offset = this.#offsets[index];
      if (!piece.verbatim) pieces.push(piece);
      const end = piece.verbatim ? Math.min(span.end - offset, piece.text.length) : 0;
      for (let at = Math.max(0, span.start - offset); at < end; at++) {
        pieces.push({ start: piece.start + at, end: piece.start + at + 1, text: piece.text[at], verbatim: true });
      }
    }
    return pieces;
  }
}

function plainForm(typed: string): string {
  return PLAIN_FORMS[typed] ?? typed.normalize("NFKC").replace(/\p{Cf}/gu, "");
}
