// Text in other languages than English, from Debian's translated manuals.
import { ANY_SCRIPT } from "../../core/prose/words.ts";
import { findDictionary } from "../../models/hunspell/find-dictionary.ts";
import { lexiconOpener } from "../../models/hunspell/open-lexicon.ts";
import { describeMissing } from "../../models/hunspell/packages.ts";
import { manualPages } from "./debian.ts";
import { hunspellNoise } from "./hunspell-noise.ts";
import { addNoise } from "./noise.ts";
import type { ParallelLines } from "./pairs.ts";
import { type Random, seededRandom } from "./random.ts";

type Purpose = "fit" | "report";

/** No manual is both fitted and reported on. */
const MANUALS: Record<Purpose, (language: string) => [name: string, pattern: string][]> = {
  fit: (language) => [
    [`debian-reference-${language}`, "**/*.html"],
    [`maint-guide-${language}`, "**/*.html"],
    [`gimp-help-${language}`, "**/*.html"],
    ["installation-guide-amd64", `**/${language}/*.html`],
  ],
  report: (language) => [["debian-handbook", `**/${language}-*/*.html`]],
};
const MOST_PARAGRAPHS = 25;

/** Documents of about so many words in all, which take the rates of noise in turn. */
export async function noisyManuals(
  language: string,
  purpose: Purpose,
  words: number,
  rates: readonly number[],
): Promise<ParallelLines[]> {
  const dictionary = findDictionary(language, []);
  if (!dictionary) throw new Error(describeMissing(language));
  const lexicon = (await lexiconOpener())(dictionary);
  const [noise, random] = [hunspellNoise(lexicon.hunspell), seededRandom(1)];
  return translatedDocuments(language, purpose, words, random).map((correct, index) => ({
    correct,
    corrupt: correct.map((line) => addNoise(line, noise, rates[index % rates.length], random, ANY_SCRIPT)),
  }));
}

/** In equal parts from each manual. */
function translatedDocuments(language: string, purpose: Purpose, words: number, random: Random): string[][] {
  const manuals = MANUALS[purpose](language);
  return manuals.flatMap(([name, pattern]) => {
    // Parts of each translation are still in English.
    const paragraphs = manualPages(name, pattern, true)
      .flat()
      .filter((text) => !/\b(?:the|and|with|that)\b/i.test(text));
    const documents = Array.from({ length: Math.ceil(paragraphs.length / MOST_PARAGRAPHS) }, (_, index) => ({
      lines: paragraphs.slice(index * MOST_PARAGRAPHS, (index + 1) * MOST_PARAGRAPHS),
      rank: random(),
    }));
    let left = words / manuals.length;
    return documents
      .sort((a, b) => a.rank - b.rank)
      .map(({ lines }) => lines)
      .filter((lines) => {
        const isTaken = left > 0;
        left -= lines.join(" ").split(" ").length;
        return isTaken;
      });
  });
}
