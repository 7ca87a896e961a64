import { embeddedAnalyzer, openDocument } from "../api/engine/check-document.ts";
import { type DocumentWindow, type ProseDocument, readPart } from "../core/document/document.ts";
import type { Paragraph } from "../core/prose/paragraph.ts";
import type { Reader } from "../core/prose/prose.ts";
import { windowsOf } from "../core/prose/windows.ts";
import type { Rules } from "../core/rules.ts";
import { contains, difference, overlaps, type Span } from "../core/span.ts";

/** In characters. A shorter document is read whole sooner than anyone notices. */
const LONG_DOCUMENT = 20_000;
const LONGEST_PART = 10_000;
const BLOCK_BREAK = /\n[ \t]*\r?\n/g;

const analyzer = embeddedAnalyzer();

interface Whole {
  readonly source: string;
  readonly prose: ProseDocument;
  readonly paragraphs: readonly Paragraph[];
}

/** A document's text as prose. Of a long one, the part around an edit is read first, and the whole in a pause. */
export class Reading {
  /** Of the current text: all of it, or only `part`. Unset from an edit until the text is read again. */
  latest?: { readonly prose: ProseDocument; readonly part?: Span };
  /** Those whose results must be kept: of the last whole reading, and of a part that was read since. */
  allWindows: readonly DocumentWindow[] = [];
  /** How long the last whole reading took. */
  milliseconds = 0;
  #whole?: Whole;

  readWhole(source: string, reader: Reader, rules: Rules): void {
    const [began, earlier] = [performance.now(), this.#whole?.prose];
    // Should the reader throw, the document has no windows, and nothing waits for them.
    this.clear();
    let paragraphs: readonly Paragraph[] = [];
    const read: Reader = (text, options) => {
      const prose = reader(text, options);
      paragraphs = prose.paragraphs;
      return prose;
    };
    const prose = openDocument(source, read, rules, earlier, analyzer);
    this.#whole = { source, prose, paragraphs };
    this.latest = { prose };
    this.allWindows = prose.windows;
    this.milliseconds = performance.now() - began;
  }

  /** Returns false if the changes since the last whole reading cannot be read on their own. */
  readChanges(source: string, reader: Reader, rules: Rules): boolean {
    const whole = this.#whole;
    if (!whole || source.length < LONG_DOCUMENT) return false;
    const old = blocksAround(whole.source, difference(whole.source, source));
    const part = { start: old.start, end: old.end + source.length - whole.source.length };
    const text = source.slice(part.start, part.end);
    if (
      Math.max(text.length, old.end - old.start) > LONGEST_PART ||
      text.includes("nlmspell:") ||
      whole.prose.isSilenced(old)
    )
      return false;
    const read = (some: string): readonly Paragraph[] =>
      reader(some, rules).paragraphs.map((paragraph) =>
        Object.assign(paragraph, { origin: paragraph.origin + part.start }),
      );

    // Blocks that read alone as they did in the document lie in no fence or other markup that begins further up.
    const signature = (windows: readonly { text: string; source: Span }[]): string =>
      JSON.stringify(windows.map(({ text, source }) => [text, source]));
    const inWhole = whole.paragraphs.filter(
      (one) => one.text !== "" && overlaps(old, one.toSource({ start: 0, end: 1 })),
    );
    const reachesIn = whole.prose.windows.some(
      ({ placed }) => overlaps(old, placed.source) && !contains(old, placed.source),
    );
    if (
      reachesIn ||
      inWhole.length === 0 ||
      signature(read(whole.source.slice(old.start, old.end)).flatMap(windowsOf)) !==
        signature(inWhole.flatMap(windowsOf))
    )
      return false;

    const prose = readPart(read(text), analyzer, whole.prose);
    this.latest = { prose, part };
    this.allWindows = [...prose.windows, ...whole.prose.windows.filter(({ placed }) => !overlaps(old, placed.source))];
    return true;
  }

  clear(): void {
    this.#whole = undefined;
    this.latest = { prose: openDocument("", () => ({ paragraphs: [], comments: [], names: [] })) };
    this.allWindows = [];
  }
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
