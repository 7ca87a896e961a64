import { increase } from "../../core/helpers/counts.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { createNgramModel } from "../../models/ngram/ngram-model.ts";
import type { NgramTables } from "../../models/ngram/ngram-tables.ts";
import { type ChunkEncoder, TokenizedText } from "../../models/tokenized-text.ts";
import { type Corpus, wordsIn } from "../../research/training/corpus.ts";

const DISCOUNT = 0.75;

/** Per word, of a Kneser-Ney bigram model over the networks' own tokens, so that both predict exactly the same text. */
export function bigramPerplexity(
  corpus: Corpus,
  text: readonly string[],
  encoder: ChunkEncoder,
  vocabulary: number,
): number {
  const [pairs, uses, followers, leaders] = [0, 1, 2, 3].map(() => new Map<number, number>());
  function* bigramsOf(paragraphs: readonly string[]): Generator<[number, number]> {
    for (const paragraph of paragraphs) {
      const { tokens } = new TokenizedText(paragraph, encoder);
      for (let at = 1; at < tokens.length; at++) yield [tokens[at - 1], tokens[at]];
    }
  }
  for (let part = 0; part < corpus.parts; part++) {
    for (const [first, second] of bigramsOf(corpus.part(part))) {
      if (!pairs.has(first * vocabulary + second)) {
        increase(followers, first);
        increase(leaders, second);
      }
      increase(pairs, first * vocabulary + second);
      increase(uses, first);
    }
  }
  let total = 0;
  for (const [first, second] of bigramsOf(text)) {
    const lower = ((leaders.get(second) ?? 0) + 1) / (pairs.size + vocabulary);
    const seen = Math.max(0, (pairs.get(first * vocabulary + second) ?? 0) - DISCOUNT);
    total += Math.log((seen + DISCOUNT * (followers.get(first) ?? 1 / DISCOUNT) * lower) / (uses.get(first) ?? 1));
  }
  return Math.exp(-total / text.reduce((sum, paragraph) => sum + wordsIn(paragraph), 0));
}

/** An n-gram model without its bigrams and trigrams. */
export function wordFrequencies(tables: NgramTables): LanguageModel {
  const none = new Uint32Array(tables.bigramStarts.length);
  return createNgramModel({
    ...tables,
    bigramStarts: none,
    trigramStarts: none,
    unigramBackoffs: new Int8Array(none.length),
  });
}
