// TranslationSpell's best-first search (§5.2.4).
import type { Output, Translation, Translator } from "../translator.ts";

export interface Rewriting {
  readonly text: string;
  /** In nats, against leaving the sentence as it is. */
  readonly gain: number;
}

/** The thesis's guard against output that drops part of the input: each edit between the two costs this much. */
const EDIT_PENALTY = 0.99;
/** A round takes this many of a sentence's best outputs further, in one batch with those of the other sentences. */
const EXTENDED_AT_ONCE = 3;
const LEAST_LIKELY_SYMBOL = -9;
const LONGEST_QUEUE = 40;
/** Rounds for each unit of the longest sentence. A weak model would otherwise never finish. */
const MOST_ROUNDS = 1.5;

interface Path {
  readonly output: Output;
  /** The edit distance from the output to each beginning of the input. */
  readonly distances: readonly number[];
  /** No way of ending it scores more. */
  readonly bound: number;
}

export function translate(translator: Translator, sentences: readonly string[]): Rewriting[] {
  return translator.read(sentences, (translation) => search(translator, translation, sentences));
}

function search(translator: Translator, translation: Translation, sentences: readonly string[]): Rewriting[] {
  const inputs = sentences.map(translator.toUnits);
  // The sentence as it stands is the first complete output, so nothing that scores less is ever followed.
  const unchanged = translation.logProbabilities(sentences);
  const best = inputs.map((units, index) => ({ units, score: unchanged[index] }));
  const queues = translation.starts.map((output, index): Path[] => [
    { output, distances: Array.from({ length: inputs[index].length + 1 }, (_, length) => length), bound: 0 },
  ]);
  for (let round = MOST_ROUNDS * Math.max(...inputs.map(({ length }) => length)); round > 0; round--) {
    const paths = queues.flatMap((queue) => queue.splice(0, EXTENDED_AT_ONCE));
    if (paths.length === 0) break;
    translation.extend(paths.map(({ output }) => output)).forEach(({ logProbabilities, outputWith }, at) => {
      const { text } = paths[at].output;
      const least = Math.max(LEAST_LIKELY_SYMBOL, best[text].score - paths[at].bound);
      for (let symbol = 0; symbol < logProbabilities.length; symbol++) {
        if (logProbabilities[symbol] <= least) continue;
        const output = outputWith(symbol);
        const distances = further(paths[at].distances, inputs[text], translator.spellings[symbol]);
        const score = output.logProbability - EDIT_PENALTY * distances[inputs[text].length];
        if (symbol !== translator.edge)
          queues[text].push({
            output,
            distances,
            bound: output.logProbability - EDIT_PENALTY * Math.min(...distances),
          });
        else if (score > best[text].score) best[text] = { units: output.units, score };
      }
    });
    queues.forEach((queue, text) => {
      queues[text] = queue
        .filter(({ bound }) => bound > best[text].score)
        .sort((a, b) => b.bound - a.bound)
        .slice(0, LONGEST_QUEUE);
    });
  }
  return best.map(({ units, score }, index) => ({ text: translator.fromUnits(units), gain: score - unchanged[index] }));
}

/** The next rows of Levenshtein's table. */
function further(distances: readonly number[], input: string, added: string): readonly number[] {
  let row = distances;
  for (const unit of added) {
    const next = [row[0] + 1];
    for (let column = 1; column < row.length; column++)
      next.push(Math.min(row[column] + 1, next[column - 1] + 1, row[column - 1] + Number(unit !== input[column - 1])));
    row = next;
  }
  return row;
}
