import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SMALL_WORDS, TAG_COUNT, Tag } from "../../core/screen/tags.ts";
import { readTokenizer } from "../../models/folder/model-folder.ts";
import { SHAPE_EMBEDDINGS, screenShapes } from "../../models/screen/encoder.ts";
import { openScreen, SHIPPED_SCREEN, screenWeights } from "../../models/screen/open-screen.ts";
import { createWordPieces } from "../../models/screen/word-pieces.ts";
import { writeSafetensors } from "../../research/training/write-safetensors.ts";
import { corrected } from "../support/check.ts";
import { scratchFolder } from "../support/process.ts";

const screen = await openScreen("onnx");
const SENTENCE = "The server reads the settings form the file.";

async function oddsIn(text: string, word: string, tagger = screen) {
  return [...(await tagger.read({ text, locked: [] })).tagOdds(text.indexOf(word))];
}

test.each([
  [SENTENCE, "form", Tag.misspelled],
  ["This function can be used to to open the file.", "to open", Tag.extra],
  ["This function return the name of the file.", "return", Tag.form],
  ["This function can used to open the file.", "used", Tag.missing + SMALL_WORDS.indexOf("be")],
])("the likeliest error in %j is at %j", async (text, word, tag) => {
  const odds = (await oddsIn(text, word)).with(Tag.keep, Number.NEGATIVE_INFINITY);
  expect(odds.indexOf(Math.max(...odds))).toBe(tag);
  expect(odds[tag]).toBeGreaterThan(-1.5);
});

test.each([
  [SENTENCE, "form", "from", ["for", "farm", "fork"]],
  ["The second number is larger that the first.", "that", "than", ["then", "what", "hat"]],
])("in %j it names the word that was meant", async (text, typed, right, others) => {
  const { meant } = await screen.read({ text, locked: [] });
  expect(meant(text.indexOf(typed), right)).toBeGreaterThan(-1.5);
  for (const other of others) expect(meant(text.indexOf(typed), other)).toBeLessThan(-2.5);
});

test("a word scores the same whatever else is being read", async () => {
  const [amidOthers] = await Promise.all([oddsIn(SENTENCE, "form"), oddsIn("It starts at once.", "once")]);
  expect(amidOthers).toEqual(await oddsIn(SENTENCE, "form"));
});

// A real one has 90 MB, so this one is put together from the shipped weights, with the tensors of that format.
test("a screen folder of format 1 opens, and its own tags count", async () => {
  const folder = scratchFolder({ "nlmspell-model.json": '{ "format": 1, "kind": "screen" }' });
  cpSync(join(SHIPPED_SCREEN, "tokenizer.json"), join(folder, "tokenizer.json"));
  const shipped = screenWeights(SHIPPED_SCREEN);
  const names = Object.keys(screenShapes(0)).filter((name) => name !== SHAPE_EMBEDDINGS);
  const withoutLastTag = ({ rows, columns, data }) =>
    rows === 1
      ? { rows, columns: columns - 1, data: data.slice(0, -1) }
      : { rows: rows - 1, columns, data: data.slice(0, -columns) };
  writeSafetensors(
    join(folder, "model.safetensors"),
    names.map((name) => [name, name.startsWith("tags.") ? withoutLastTag(shipped(name)) : shipped(name)]),
  );
  const odds = await oddsIn(SENTENCE, "form", await openScreen("onnx", folder));
  // The shipped screen gives the tags that the folder lacks.
  expect(odds).toHaveLength(TAG_COUNT);
  expect(odds[Tag.smallWord]).toBeCloseTo((await oddsIn(SENTENCE, "form"))[Tag.smallWord], 3);
  expect(odds).not.toEqual(await oddsIn(SENTENCE, "form"));
  expect(await corrected("We recieve a letter form them.", { model: folder })).toBe("We receive a letter from them.");
});

test("tfjs in float32 agrees with the 8-bit graph", async () => {
  const exact = await oddsIn(SENTENCE, "form", await openScreen("tfjs"));
  const rounded = await oddsIn(SENTENCE, "form");
  for (const [tag, odds] of exact.entries()) expect(Math.abs(rounded[tag] - odds)).toBeLessThan(0.6);
});

test("a word that JavaScript's objects also have is one token like any other", () => {
  const { sequencesOf } = createWordPieces(readTokenizer(SHIPPED_SCREEN, true));
  expect(sequencesOf({ text: "prototype", locked: [] })[0].tokens).toHaveLength(3);
});

test("what stands in code has no say", async () => {
  const odds = ["`a`", "`open(the, the)`"].map(async (code) => {
    const text = `${code} reads form the file.`;
    return (await screen.read({ text, locked: [{ start: 0, end: code.length }] })).tagOdds(text.indexOf("form"))[
      Tag.misspelled
    ];
  });
  expect(await odds[0]).toBe(await odds[1]);
});
