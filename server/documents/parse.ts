import type { Engine } from "../../api/engine/engine.ts";
import { type DocumentWindow, type ProseDocument, readPart } from "../../core/document/document.ts";
import type { Preferences } from "../../core/preferences.ts";
import { mayHoldDirective } from "../../core/prose/directives.ts";
import type { Paragraph } from "../../core/prose/paragraph.ts";
import { type Reader, readProseInSteps, stepwiseReader } from "../../core/prose/prose.ts";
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

export interface WholeParse extends Parse {
  readonly paragraphs: readonly Paragraph[];
  readonly reader: Reader;
}

export async function parseWhole(
  engine: Engine,
  source: string,
  reader: Reader,
  options: { readonly preferences: Preferences; readonly earlier?: ProseDocument; readonly signal?: AbortSignal },
): Promise<WholeParse> {
  let paragraphs: readonly Paragraph[] = [];
  const keepingParagraphs = stepwiseReader(function* (text, preferences) {
    const prose = yield* readProseInSteps(reader, text, preferences);
    paragraphs = prose.paragraphs;
    return prose;
  });
  const prose = await engine.parse(source, keepingParagraphs, options);
  return { prose, paragraphs, reader, allWindows: prose.windows };
}

/** Parses only what has changed in a long document. Returns nothing if that cannot be parsed on its own. */
export function parseChanges(source: string, whole: WholeParse): Parse | undefined {
  if (source.length < LONG_DOCUMENT) return undefined;
  const before = whole.prose.source;
  const old = blocksAround(before, difference(before, source));
  const part = { start: old.start, end: old.end + source.length - before.length };
  const [oldText, text] = [before.slice(old.start, old.end), source.slice(part.start, part.end)];
  if ([oldText, text].some((one) => one.length > LONGEST_PART || mayHoldDirective(one)) || whole.prose.isSilenced(old))
    return undefined;
  const read = (some: string): readonly Paragraph[] =>
    whole
      .reader(some, whole.prose.preferences)
      .paragraphs.map((paragraph) => Object.assign(paragraph, { origin: paragraph.origin + part.start }));

  // If the old blocks parse alone as they did in the document, no fence or other markup from further up holds them.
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
    signature(read(oldText).flatMap(windowsOf)) !== signature(inWhole.flatMap(windowsOf))
  )
    return undefined;

  const prose = readPart(read(text), whole.prose);
  const others = whole.prose.windows.filter(({ placed }) => !overlaps(old, placed.source));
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
