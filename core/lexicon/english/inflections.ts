import type { Entry } from "../lexicon.ts";
import type { EnglishLexicon } from "./english-lexicon.ts";

/** Forms that no ending makes of each other. */
const IRREGULAR = `is/are is/be are/be was/were be/been been/being has/have had/have does/do doesn't/don't isn't/aren't
  hasn't/haven't this/these that/those you/your it/its they/their them/their`
  .split(/\s+/)
  .map((pair) => pair.split("/"));
/** Shorter words only seem to have endings: "as" is not the plural of "a". */
const SHORTEST_STEM = 3;
const RAREST_FORM = -16;

/** The other forms of a lower-case word that a slip could turn it into: its inflections, and its adverb or adjective. */
export function otherFormsOf(lexicon: EnglishLexicon, word: string): Entry[] {
  const entry = lexicon.findListed(word);
  if (entry?.capitals !== 0) return [];
  const irregular = IRREGULAR.filter((pair) => pair.includes(word)).flat();
  const stem = lexicon.lemmaOf(word) ?? word;
  const inflected = irregular.length > 0 || stem.length < SHORTEST_STEM ? [] : inflectionsOf(stem);
  const adverbs = word.length > 4 ? [`${word}ly`, word.replace(/ly$/, "")] : [];
  return [
    ...listed(lexicon, [...irregular, ...adverbs]),
    ...listed(lexicon, inflected).filter(({ lemma, word: form }) => lemma === entry.lemma || form === stem),
  ].filter((other) => other.word !== word && other.logFrequency >= RAREST_FORM);
}

/** Every way to attach the regular endings, whether or not it makes a word. */
function inflectionsOf(stem: string): string[] {
  const stems = [stem, stem.replace(/e$/, ""), stem.replace(/y$/, "i"), stem + stem.slice(-1)];
  return [stem, `${stem}s`, ...stems.flatMap((one) => [`${one}es`, `${one}ed`, `${one}ing`])];
}

function listed(lexicon: EnglishLexicon, words: readonly string[]): Entry[] {
  return [...new Set(words)].flatMap((word) => lexicon.findListed(word) ?? []).filter(({ capitals }) => capitals === 0);
}
