import { editDistance } from "../../core/channel/edit-distance.ts";
import type { TypoPair } from "../evaluation/pairs.ts";
import { JOINER, plainForm } from "./pairs.ts";
import { tokensIn } from "./tokens.ts";

/** The kinds of link, as [written words, meant words]. A zero means that a word has no counterpart. */
const LINKS = [
  [1, 1],
  [1, 2],
  [1, 3],
  [2, 1],
  [3, 1],
  [1, 0],
  [0, 1],
] as const;
/** The cost, in edits, of each extra word in a link. */
const JOINING = 1.1;
/** No alignment strays further from the diagonal than this many words. */
const BAND = 30;

/**
 * Pairs up the words of one sentence in two spellings, so that their total edit distance is least. If one written word
 * matches several meant words, those are joined. If several written words match one meant word, it is cut into as many
 * pieces, so that every pair has one written word.
 */
export function alignSentence(writtenLine: string, meantLine: string): TypoPair[] {
  const [written, meant] = [writtenLine, meantLine].map(wordsOf);
  const [writtenLetters, meantLetters] = [written, meant].map((words) => words.map(skeleton));
  const width = meant.length + 1;
  const cells = new Map([[0, { cost: 0, link: [0, 0] as readonly number[] }]]);
  for (let row = 0; row <= written.length; row++) {
    const diagonal = Math.round((row * meant.length) / Math.max(1, written.length));
    const reach = BAND + Math.abs(meant.length - written.length);
    for (let column = Math.max(0, diagonal - reach); column <= Math.min(meant.length, diagonal + reach); column++) {
      for (const link of LINKS) {
        const [rows, columns] = link;
        const before =
          row >= rows && column >= columns ? cells.get((row - rows) * width + column - columns) : undefined;
        if (!before) continue;
        const distance = editDistance(
          writtenLetters.slice(row - rows, row).join(""),
          meantLetters.slice(column - columns, column).join(""),
        );
        const cost = before.cost + distance + JOINING * Math.abs(rows - columns) + (rows * columns === 0 ? JOINING : 0);
        if (cost < (cells.get(row * width + column)?.cost ?? Number.POSITIVE_INFINITY))
          cells.set(row * width + column, { cost, link });
      }
    }
  }

  const pairs: TypoPair[][] = [];
  for (let [row, column] = [written.length, meant.length]; row + column > 0; ) {
    const [rows, columns] = (cells.get(row * width + column) as { link: readonly number[] }).link;
    if (rows * columns > 0)
      pairs.push(cutUp(written.slice(row - rows, row), meant.slice(column - columns, column).join(JOINER)));
    [row, column] = [row - rows, column - columns];
  }
  return pairs.reverse().flat();
}

/** The words of a line in lower case, without the punctuation at their edges. */
function wordsOf(line: string): string[] {
  return plainForm(line.trim())
    .split(JOINER)
    .flatMap((chunk) => tokensIn(chunk).map(({ text }) => text));
}

/** A word without accents and old letter forms, which say little about which words belong together. */
function skeleton(word: string): string {
  return word.normalize("NFKD").replace(/\p{M}/gu, "");
}

function cutUp([first, ...rest]: readonly string[], meant: string): TypoPair[] {
  if (rest.length === 0) return [{ wrong: first, right: meant }];
  const letters = [...meant];
  const cuts = Array.from({ length: Math.max(0, letters.length - rest.length) }, (_, index) => {
    const [head, tail] = [letters.slice(0, index + 1).join(""), letters.slice(index + 1).join("")];
    return { head, tail, distance: editDistance(first, head) + editDistance(rest.join(""), tail) };
  });
  const [best] = cuts.sort((a, b) => a.distance - b.distance);
  return best ? [{ wrong: first, right: best.head }, ...cutUp(rest, best.tail)] : [];
}
