import { expect, test } from "vitest";
import { searchBeams } from "../../../core/search/beam.ts";

const at = (start: number, text: string, end = start + 3) => ({ start, end, text, cost: 0 });

/** Scores a hypothesis by a table of its texts, and records how many batches it was given. */
function scorer(table: Record<string, number>) {
  const score = async (groups) => {
    score.batches++;
    const totalOf = (choices) => (choices[0] ? (table[choices.map(({ text }) => text).join(" ")] ?? -20) : 0);
    return groups.map((group) => group.map((choices) => ({ replaced: 0, following: 0, total: totalOf(choices) })));
  };
  score.batches = 0;
  return score;
}

const winners = async (places, table) =>
  (await searchBeams(places, scorer(table))).map((choices) => choices.map(({ text }) => text).join(" "));

test("the text stays if no choice beats it", async () => {
  expect(await winners([[at(0, "a"), at(0, "b")]], { a: -1, b: -0.1 })).toEqual([]);
});

test("two neighbours win together, though each loses alone", async () => {
  expect(await winners([[at(0, "a")], [at(4, "b")]], { a: -2, b: -2, "a b": 3 })).toEqual(["a b"]);
});

test("the best choice for one word gives way to the best for both", async () => {
  const table = { a: 4, b: 2, c: 1, "a c": 3, "b c": 7 };
  expect(await winners([[at(0, "a"), at(0, "b")], [at(4, "c")]], table)).toEqual(["b c"]);
});

test("choices that overlap exclude each other", async () => {
  const table = { merged: 3, word: 2, "merged word": 9 };
  expect(await winners([[at(0, "merged", 7)], [at(4, "word")]], table)).toEqual(["merged"]);
});

test("distant places are searched apart, in batches that they share", async () => {
  const places = Array.from({ length: 20 }, (_, index) => [at(100 * index, "a")]);
  const score = scorer({ a: 1 });
  expect(await searchBeams(places, score)).toEqual(places);
  expect(score.batches).toBe(2);
});
