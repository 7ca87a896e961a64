// Text between quotation marks is someone else's, or is shown for its spelling.
import type { Steps } from "../helpers/steps.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { type Span, SpanSet, spansOf } from "../span.ts";

/** A paragraph's text has straight quotes in place of curly ones, so a mark's neighbours tell which way it faces. */
const DOUBLE_MARK = /["„‟＂«»‹›「」『』]|''/g;
const SINGLE_MARK = /(?<![\p{L}\d'])['`‚](?!')|(?<!')'(?![\p{L}\d'])/gu;
/** Some books open each line of dialogue with a dash. */
const DIALOGUE = /^[—―]/;
/** In paragraphs. A closing mark that is further away is not taken to belong to an open quotation. */
const LONGEST_QUOTATION = 30;

/** Where the quotations stand in the document. */
export function* quotationsIn(paragraphs: readonly Paragraph[]): Steps<Span[]> {
  const found: Span[] = [];
  for (const marks of [DOUBLE_MARK, SINGLE_MARK]) {
    let unclosed: { start: number; index: number } | undefined;
    for (const [index, paragraph] of paragraphs.entries()) {
      const { text } = paragraph;
      const at = (offset: number): Span => paragraph.toSource({ start: offset, end: offset + 1 });
      const spans = DIALOGUE.test(text) ? [{ start: 0, end: text.length }] : quotedIn(paragraph, marks);
      for (const { start, end } of spans) {
        const earlier = start < 0 && unclosed && index - unclosed.index <= LONGEST_QUOTATION ? unclosed : undefined;
        const from = earlier?.start ?? at(Math.max(0, start)).start;
        found.push({ start: from, end: at(Math.min(end, text.length) - 1).end });
        unclosed = end > text.length ? { start: from, index } : undefined;
      }
      yield;
    }
  }
  return found;
}

/** Whether a single quotation mark is open at an offset into a paragraph. */
export function isWithinSingleQuotes({ text, locked }: Paragraph, offset: number): boolean {
  const context = new SpanSet(locked);
  const before = spansOf(SINGLE_MARK, text.slice(0, offset));
  return before.some((mark) => /[\p{L}\d]/u.test(text.charAt(mark.end)) && !context.overlaps(mark));
}

/** A quotation that opens in an earlier paragraph starts at -1, and one that is left open ends at infinity. */
function quotedIn({ text, locked }: Paragraph, marks: RegExp): Span[] {
  const isSingle = marks === SINGLE_MARK;
  const spans: Span[] = [];
  const open: number[] = [];
  let context: SpanSet | undefined;
  for (const { start, end } of spansOf(marks, text)) {
    context ??= new SpanSet(locked);
    if (context.overlaps({ start, end })) continue;
    const [before, after] = [text[start - 1] ?? " ", text[end] ?? " "];
    const mayOpen = after !== " " && !/[\p{L}\d]/u.test(before);
    const mayClose = before !== " " && !/[\p{L}\d]/u.test(after);
    if (open.length > 0 && (mayClose || !mayOpen)) spans.push({ start: open.pop() as number, end });
    else if (mayOpen || (!mayClose && !isSingle)) open.push(start);
    // A mark that closes nothing shows that the last one was an apostrophe, as in 'I was goin' home.'
    else if (isSingle && spans.length > 0) spans.push({ start: spans[spans.length - 1].start, end });
    // Otherwise it closes a quotation from further up, unless it stands for inches or is an apostrophe.
    else if (mayClose && (isSingle ? /[.,!?…—]/ : /\D/).test(before)) spans.push({ start: -1, end });
  }
  // A lone single mark within a paragraph is more likely an apostrophe, as in 'tis and '90s.
  const first = open.find((start) => !isSingle || start === 0 || /\p{Lu}/u.test(text[start + 1]));
  return first === undefined ? spans : [...spans, { start: first, end: Number.POSITIVE_INFINITY }];
}
