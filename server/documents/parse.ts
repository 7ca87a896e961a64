import { type DocumentWindow, type ProseDocument, readPart } from "../../core/document/document.ts";
import { isIdentifierWindow } from "../../core/identifiers/identifier-windows.ts";
import { mayHoldDirective } from "../../core/prose/directives.ts";
import type { Paragraph } from "../../core/prose/paragraph.ts";
import type { Reader } from "../../core/prose/prose.ts";
import { windowsOf } from "../../core/prose/windows.ts";
import { contains, difference, overlaps, type Span } from "../../core/span.ts";

/** In characters. A shorter document is parsed whole sooner than anyone notices. */
const LONG_DOCUMENT = 20_000;
const LONGEST_PART = 10_000;
const BLOCK_BREAK = /\n[ \t]*\r?\n/g;

/** One version of a document as prose. */
export interface Parse {
  /** Of all the text, or only of `part`. */
  readonly prose: ProseDocument;
  readonly part?: Span;
  /** Those of `prose`, and outside `part` those of the last whole parse. */
  readonly allWindows: readonly DocumentWindow[];
}

/** Parses only what has changed in a long document. Returns nothing if that cannot be parsed on its own. */
export function parseChanges(source: string, whole: ProseDocument, reader: Reader): Parse | undefined {
  if (source.length < LONG_DOCUMENT) return undefined;
  const before = whole.source;
  const old = blocksAround(before, difference(before, source));
  const part = { start: old.start, end: old.end + source.length - before.length };
  const [oldText, text] = [before.slice(old.start, old.end), source.slice(part.start, part.end)];
  if ([oldText, text].some((one) => one.length > LONGEST_PART || mayHoldDirective(one)) || whole.isSilenced(old))
    return undefined;
  const read = (some: string): readonly Paragraph[] =>
    reader(some, whole.preferences).paragraphs.map((paragraph) =>
      Object.assign(paragraph, { origin: paragraph.origin + part.start }),
    );

  // If the old blocks parse alone as they did in the document, no fence or other markup from further up holds them.
  const signature = (paragraphs: readonly Paragraph[]): string =>
    JSON.stringify(paragraphs.flatMap(windowsOf).map(({ text, source }) => [text, source]));
  const inWhole = whole.paragraphs.filter(
    (one) => one.text !== "" && overlaps(old, one.toSource({ start: 0, end: 1 })),
  );
  const inOld = whole.windows.filter(({ placed }) => overlaps(old, placed.source));
  // A name is judged by all the code around it, so only a whole parse finds it again.
  if (inOld.some((window) => isIdentifierWindow(window) || !contains(old, window.placed.source))) return undefined;
  if (!inWhole[0] || signature(read(oldText)) !== signature(inWhole)) return undefined;

  const prose = readPart(read(text), whole);
  const others = whole.windows.filter(({ placed }) => !overlaps(old, placed.source));
  return { prose, part, allWindows: [...prose.windows, ...others] };
}

/** The blocks between blank lines that a span touches, and one more on either side. */
function blocksAround(source: string, { start, end }: Span): Span {
  const from = Math.max(0, start - LONGEST_PART);
  const breaks = Array.from(
    source.slice(from, end + LONGEST_PART).matchAll(BLOCK_BREAK),
    ({ 0: gap, index }) => from + index + gap.length,
  );
  return {
    start: breaks.filter((at) => at <= start).at(-2) ?? 0,
    end: breaks.filter((at) => at > end)[1] ?? source.length,
  };
}
