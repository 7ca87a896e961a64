// Trains Norma on each historical set and prints the tables of docs/normalize.md. Needs `npm run build`.
// Usage: npm run bench:normalize -- DATA [SEQ2SEQ], the last a folder trained on the Bohorič set.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countEach } from "../core/helpers/counts.ts";
import { builtPath } from "../models/storage/paths.ts";
import { DataFolder } from "../research/evaluation/data-folder.ts";
import { linesOf, parsePairs, type TypoPair } from "../research/evaluation/pairs.ts";
import { alignSentence } from "../research/normalize/align-sentence.ts";
import { NORMA_METHODS } from "../research/normalize/norma.ts";
import { plainForm } from "../research/normalize/pairs.ts";
import { tokensIn } from "../research/normalize/tokens.ts";
import { printTable } from "./accuracy/systems.ts";

const BOHORIC = "slovene-goo300k-bohoric";
const LEXICONS = {
  "german-anselm": "de",
  "german-ridges": "de",
  "icelandic-icepahc": "is",
  [BOHORIC]: "sl",
  "slovene-goo300k-gaj": "sl",
};
const SENTENCE_WORDS = 15;

const [root, seq2seq] = process.argv.slice(2);
const data = new DataFolder(root);
const pathOf = (set: string, split: string): string => join(root, `histnorm-${set}`, `${split}.tsv`);
const pairsOf = (set: string, split: string): TypoPair[] =>
  parsePairs(data.lines(`histnorm-${set}/${split}.tsv`).join("\n"), set);
const model = mkdtempSync(join(tmpdir(), "nlmspell-norma-"));

const rows = Object.entries(LEXICONS).map(([set, language]) => {
  const lexicon = join(root, `histnorm-lexicons/${language}.txt`);
  const { seconds } = nlmspell([
    "train",
    "norma",
    pathOf(set, "train"),
    "--out",
    model,
    ...(existsSync(lexicon) ? ["--lexicon", lexicon] : []),
  ]);
  const results = NORMA_METHODS.map((method) => measure(set, model, method));
  return [set, ...results.map(({ accuracy }) => accuracy), seconds, results[0].speed];
});
rmSync(model, { recursive: true });
printTable("Word accuracy on dev", ["Set", ...NORMA_METHODS, "Training, s", "Tokens/s"], rows);
if (seq2seq) console.log("\nBochum-2:", measure(BOHORIC, seq2seq, "neural"));
console.log("\nAlignment:", recovered(pairsOf(BOHORIC, "train")));

function measure(set: string, folder: string, method: string): { accuracy: number; speed: string } {
  const pairs = pairsOf(set, "dev");
  const { output, seconds } = nlmspell([
    "normalize",
    pathOf(set, "dev"),
    "--tokens",
    "--model",
    folder,
    "--method",
    method,
  ]);
  const right = linesOf(output).filter((word, index) => word === pairs[index].right).length;
  return { accuracy: (100 * right) / pairs.length, speed: (pairs.length / seconds).toFixed(0) };
}

/** Joins the columns into sentences and aligns them again. A pair's punctuation is no part of it. */
function recovered(pairs: readonly TypoPair[]): string {
  const bare = (text: string): string =>
    tokensIn(plainForm(text))
      .map((token) => token.text)
      .join("_");
  let found = 0;
  for (let first = 0; first < pairs.length; first += SENTENCE_WORDS) {
    const own = pairs.slice(first, first + SENTENCE_WORDS);
    const aligned = alignSentence(own.map(({ wrong }) => wrong).join(" "), own.map(({ right }) => right).join(" "));
    const [wanted, got] = [own, aligned].map((some) =>
      countEach(some.map(({ wrong, right }) => `${bare(wrong)} ${bare(right)}`)),
    );
    for (const [pair, count] of wanted) found += Math.min(count, got.get(pair) ?? 0);
  }
  return `${((100 * found) / pairs.length).toFixed(1)}% of ${pairs.length} pairs`;
}

function nlmspell(args: string[]): { output: string; seconds: number } {
  const began = performance.now();
  const output = execFileSync(process.execPath, [builtPath("lib/cli.cjs"), ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return { output, seconds: (performance.now() - began) / 1000 };
}
