import { readFileSync } from "node:fs";

const MAGIC = "Trie Language Model";
const LOG_BASE = 1.0001;
const BINS = 2 ** 16;

export interface SphinxNgram {
  readonly words: readonly string[];
  readonly probability: number;
  readonly backoff: number;
}

/**
 * The n-grams of a CMU Sphinx binary trigram model. (`sphinx_lm_convert` aborts on the one that Debian ships.)
 * The file is a bit-packed trie that runs from the predicted word back through its context.
 */
export function* readSphinxFile(path: string): Generator<SphinxNgram> {
  const file = readFileSync(path);
  if (file.toString("latin1", 0, MAGIC.length) !== MAGIC || file[MAGIC.length] !== 3) {
    throw new Error(`${path} is not a Sphinx trigram model`);
  }
  const [unigrams, bigrams, trigrams] = [0, 1, 2].map((order) => file.readUInt32LE(MAGIC.length + 1 + 4 * order));
  const wordBits = 32 - Math.clz32(unigrams);
  const pointerBits = 32 - Math.clz32(trigrams);
  const bigramBits = wordBits + 32 + pointerBits;
  const trigramBits = wordBits + 16;

  const binsAt = MAGIC.length + 1 + 12 + 4;
  const unigramsAt = binsAt + 3 * BINS * 4;
  const bigramsAt = unigramsAt + (unigrams + 1) * 12;
  const trigramsAt = bigramsAt + Math.ceil(((bigrams + 1) * bigramBits) / 8) + 8;
  const wordsAt = trigramsAt + Math.ceil(((trigrams + 1) * trigramBits) / 8) + 8 + 4;
  const words = file.toString("utf8", wordsAt).split("\0");

  const value = (at: number): number => LOG_BASE ** file.readFloatLE(at);
  const bin = (table: number, index: number): number => value(binsAt + (table * BINS + index) * 4);
  const bits = (at: number, offset: number, width: number): number =>
    (file.readUInt32LE(at + (offset >>> 3)) >>> (offset & 7)) & (2 ** width - 1);
  const firstBigram = (unigram: number): number => file.readUInt32LE(unigramsAt + unigram * 12 + 8);
  const firstTrigram = (bigram: number): number => bits(bigramsAt, bigram * bigramBits + wordBits + 32, pointerBits);

  for (let unigram = 0; unigram < unigrams; unigram++) {
    const at = unigramsAt + unigram * 12;
    yield { words: [words[unigram]], probability: value(at), backoff: value(at + 4) };
    for (let bigram = firstBigram(unigram); bigram < firstBigram(unigram + 1); bigram++) {
      const offset = bigram * bigramBits;
      const pair = [words[bits(bigramsAt, offset, wordBits)], words[unigram]];
      yield {
        words: pair,
        backoff: bin(1, bits(bigramsAt, offset + wordBits, 16)),
        probability: bin(0, bits(bigramsAt, offset + wordBits + 16, 16)),
      };
      for (let trigram = firstTrigram(bigram); trigram < firstTrigram(bigram + 1); trigram++) {
        yield {
          words: [words[bits(trigramsAt, trigram * trigramBits, wordBits)], ...pair],
          probability: bin(2, bits(trigramsAt, trigram * trigramBits + wordBits, 16)),
          backoff: 1,
        };
      }
    }
  }
}
