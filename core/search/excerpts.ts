import type { LanguageModel, Reading } from "../language-model.ts";
import { byPosition, countUpTo, type Replacement, type Span } from "../span.ts";

/** In characters. A left-to-right model needs only its lookahead of what follows a place. */
const CONTEXT = { before: 100, after: 32 };
const SENTENCE_START = /(?<=[.!?:] )\p{Lu}/gu;

/**
 * Has a model read only the text around some places. The excerpts are joined into one text, so that they share
 * their batches. Offsets are still those of the whole text, and must lie near the places.
 */
export async function readAround(places: readonly Span[], text: string, model: LanguageModel): Promise<Reading> {
  const excerpts = excerptsOf(text, places);
  const starts = excerpts.map(({ start }) => start);
  let length = 0;
  const shifts = excerpts.map(({ start, end }) => {
    length += end - start + 1;
    return length - end - 1;
  });
  const moved = (offset: number): number => offset + shifts[countUpTo(starts, offset) - 1];
  const inExcerpts = (one: Replacement): Replacement => ({ ...one, start: moved(one.start), end: moved(one.end) });

  const reading = await model.read(excerpts.map(({ start, end }) => text.slice(start, end)).join(" "));
  return {
    estimates: [],
    logProbability: (start, end) => reading.logProbability(moved(start), moved(end)),
    logProbabilityAfter: (offset, count) => reading.logProbabilityAfter(moved(offset), count),
    score: (replacements, lookahead) => reading.score(replacements.map(inExcerpts), lookahead),
  };
}

/** Sorted and disjoint. Each begins with the earliest sentence within reach, or else with a word. */
function excerptsOf(text: string, places: readonly Span[]): Span[] {
  const sentences = [0, ...Array.from(text.matchAll(SENTENCE_START), ({ index }) => index)];
  const excerpts: Span[] = [];
  for (const place of places.toSorted(byPosition)) {
    const reach = place.start - CONTEXT.before;
    const sentence = sentences.find((at) => at >= reach && at <= place.start - CONTEXT.before / 4);
    let start = sentence ?? (reach <= 0 ? 0 : text.lastIndexOf(" ", reach) + 1);
    let end = `${text} `.indexOf(" ", Math.min(text.length, place.end + CONTEXT.after));
    while (excerpts.length > 0 && start <= excerpts[excerpts.length - 1].end + 1) {
      const last = excerpts.pop() as Span;
      [start, end] = [Math.min(start, last.start), Math.max(end, last.end)];
    }
    excerpts.push({ start, end });
  }
  return excerpts;
}
