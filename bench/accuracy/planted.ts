// Errors that are put into edited documents, far apart, as a careful writer leaves them.
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { findWords, type Word } from "../../core/prose/words.ts";
import { applyReplacements, byPosition, type Replacement } from "../../core/span.ts";
import { percent } from "../../research/evaluation/metrics.ts";
import { type Random, seededRandom } from "../../research/evaluation/random.ts";
import type { System } from "./systems.ts";

/** Draws one of a document's words and what is typed for it. It may decline. */
export type Planter = (words: readonly Word[], random: Random) => { word: Word; typed: string } | undefined;

const WORDS_PER_ERROR = 200;
/** In characters. */
const LEAST_DISTANCE = 100;

/** The share of planted errors whose first suggestion is the original word, and their number. */
export async function plantedRecall(texts: readonly string[], system: System, plant: Planter): Promise<string> {
  const random = seededRandom(1);
  let [planted, mended] = [0, 0];
  for (const text of texts) {
    const words = readMarkdown(text).paragraphs.flatMap((paragraph) =>
      findWords(paragraph).map((word) => ({ ...word, ...paragraph.toSource(word) })),
    );
    const errors: (Replacement & { meant: string })[] = [];
    for (let tries = 0; tries < 2000 && errors.length < words.length / WORDS_PER_ERROR; tries++) {
      const { word, typed = "" } = plant(words, random) ?? {};
      if (word && errors.every(({ start }) => Math.abs(start - word.start) >= LEAST_DISTANCE))
        errors.push({ start: word.start, end: word.end, text: typed, meant: word.text });
    }
    const findings = await system.check(applyReplacements(text, errors.sort(byPosition)), readMarkdown, true);
    let shift = 0;
    for (const { start, end, text: typed, meant } of errors) {
      mended += Number(
        findings.some((one) => one.start === start + shift && one.suggestions[0]?.replace("’", "'") === meant),
      );
      shift += typed.length - (end - start);
      planted++;
    }
  }
  return `${percent(mended, planted).toFixed(1)} of ${planted}`;
}
