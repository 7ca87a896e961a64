// Bochum-2's decoding: a beam of five, which only follows words of the lexicon.
import type { Output, Translation, Translator } from "../../core/translator.ts";
import type { Normalizer } from "./normalizer.ts";
import type { PrefixTree } from "./prefix-tree.ts";

const BEAM_WIDTH = 5;
const WORDS_AT_ONCE = 64;
/** The network abstains rather than give a word that it finds less likely than this, in nats. */
const LEAST_LIKELY = -6;

interface Path {
  readonly output: Output;
  readonly tree: PrefixTree;
}

export function createNeuralNormalizer(translator: Translator, lexicon: PrefixTree): Normalizer {
  const { spellings, edge, longest } = translator;
  const alphabet = new Set(spellings);
  // A word with an unseen letter is left alone, since the network would answer with any short word.
  const isReadable = (word: string): boolean =>
    /\p{L}/u.test(word) && word.length <= 2 * longest && [...word].every((letter) => alphabet.has(letter));

  function search(translation: Translation): (string | undefined)[] {
    const best = translation.starts.map((): { word?: string; score: number } => ({ score: LEAST_LIKELY }));
    for (let paths = translation.starts.map((output): Path => ({ output, tree: lexicon })); paths.length > 0; ) {
      const beams = best.map((): Path[] => []);
      translation.extend(paths.map(({ output }) => output)).forEach(({ logProbabilities, outputWith }, at) => {
        const { output, tree } = paths[at];
        logProbabilities.forEach((logProbability, symbol) => {
          const score = output.logProbability + logProbability;
          if (score <= best[output.text].score) return;
          if (symbol === edge && tree.isWord) best[output.text] = { word: tree.prefix, score };
          const further = spellings[symbol] === "" ? undefined : tree.after(spellings[symbol]);
          if (further) beams[output.text].push({ output: outputWith(symbol), tree: further });
        });
      });
      paths = beams.flatMap((beam) =>
        beam.sort((a, b) => b.output.logProbability - a.output.logProbability).slice(0, BEAM_WIDTH),
      );
    }
    return best.map(({ word }) => word);
  }

  return {
    knows: () => false,
    normalize(words) {
      const sorted = words.filter(isReadable).sort((a, b) => a.length - b.length);
      const answers = new Map<string, string | undefined>();
      for (let first = 0; first < sorted.length; first += WORDS_AT_ONCE) {
        const batch = sorted.slice(first, first + WORDS_AT_ONCE);
        for (const [index, answer] of translator.read(batch, search).entries()) answers.set(batch[index], answer);
      }
      return words.map((word) => ({ word: answers.get(word), votes: [{ method: "neural", word: answers.get(word) }] }));
    },
  };
}
