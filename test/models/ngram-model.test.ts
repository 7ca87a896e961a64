import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { WordTable } from "../../core/lexicon/word-table.ts";
import { embeddedNgramModel, embeddedNgramTables } from "../../models/embedded/embedded.ts";
import { trigramLogProbability } from "../../models/ngram/ngram-tables.ts";
import { dataPath } from "../../models/storage/paths.ts";

const score = async (text: string) => (await embeddedNgramModel().read(text, [])).logProbabilityAfter(0, 100);

test("the tables fit in 15 MB", () => {
  expect(statSync(dataPath("ngram.bin")).size).toBeLessThanOrEqual(15_000_000);
});

test.each(["one of", "<s> the", "purple syntax", "<unk> <unk>"])(
  "the probabilities after '%s' sum to one",
  (context) => {
    const tables = embeddedNgramTables();
    const words = new WordTable(tables);
    const [first, second] = context.split(" ").map((word) => words.find(word));
    let sum = 0;
    for (let word = 0; word < words.size; word++) sum += Math.exp(trigramLogProbability(tables, first, second, word));
    expect(Math.abs(sum - 1)).toBeLessThan(0.06);
  },
);

test("the word two places back counts", async () => {
  const preference = async (start: string) =>
    (await score(`${start} as possible`)) - (await score(`${start} as follows`));
  expect(await preference("soon")).toBeGreaterThan((await preference("defined")) + 3);
});

test("an unknown word that looks like English is likelier than one that does not", async () => {
  expect(await score("the flimbering cat")).toBeGreaterThan((await score("the xkqzvwjqpf cat")) + 10);
});
