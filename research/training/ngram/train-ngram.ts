import { increase } from "../../../core/helpers/counts.ts";
import {
  MARKERS,
  type NgramTables,
  SENTENCE_END,
  UNKNOWN,
  VOCABULARY_LIMIT,
} from "../../../models/ngram/ngram-tables.ts";
import { ngramWords } from "../../../models/ngram/ngram-words.ts";
import type { Corpus } from "../corpus.ts";
import { estimateModel, pruneModel } from "./estimate.ts";
import { toTables } from "./to-tables.ts";

/** Words that occur once teach the model how likely an unknown word is, and are often typos. */
const FEWEST_USES = 2;

/** A trigram model, in two passes over the corpus. */
export function trainNgram(corpus: Corpus, onProgress: (share: number) => void): NgramTables {
  function* paragraphs(pass: number): Generator<string[]> {
    for (let part = 0; part < corpus.parts; part++) {
      onProgress((pass + part / corpus.parts) / 2);
      for (const text of corpus.part(part)) yield ngramWords(text).map(({ word }) => word);
    }
  }
  const uses = new Map<string, number>();
  for (const words of paragraphs(0)) for (const word of words) increase(uses, word);
  const frequent = [...uses]
    .filter(([word, count]) => count >= FEWEST_USES && !MARKERS.includes(word))
    .sort((a, b) => b[1] - a[1]);
  const vocabulary = [...MARKERS, ...frequent.map(([word]) => word)].slice(0, VOCABULARY_LIMIT);
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  function* numbered(): Generator<number[]> {
    for (const words of paragraphs(1)) yield [...words.map((word) => ids.get(word) ?? UNKNOWN), SENTENCE_END];
  }
  const model = estimateModel(numbered());
  pruneModel(model);
  return toTables(model, vocabulary);
}
