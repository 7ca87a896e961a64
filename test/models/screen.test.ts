import { expect, test } from "vitest";
import { SMALL_WORDS, TAG_COUNT, Tag } from "../../core/screen/tags.ts";
import { readJson } from "../../models/folder/model-folder.ts";
import { openScreen } from "../../models/screen/open-screen.ts";
import { createSentenceEncoder, WORD_PIECES } from "../../models/screen/word-pieces.ts";
import { dataPath } from "../../models/storage/paths.ts";

const screen = await openScreen(dataPath("screen"), "onnx");
const SENTENCE = "The server reads the settings form the file.";

async function oddsIn(text: string, word: string, tagger = screen) {
  const tags = await tagger.tag({ text, locked: [] });
  return Array.from({ length: TAG_COUNT }, (_, tag) => tags(text.indexOf(word), tag));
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

test("a word scores the same alone or in a batch", async () => {
  const alone = await oddsIn(SENTENCE, "form");
  const amidOthers = await oddsIn(`It starts at once. ${SENTENCE} Then it waits for a request.`, "form");
  for (const [tag, odds] of alone.entries()) expect(Math.abs(amidOthers[tag] - odds)).toBeLessThan(0.15);
});

test("tfjs in float32 agrees with the 8-bit graph", async () => {
  const exact = await oddsIn(SENTENCE, "form", await openScreen(dataPath("screen"), "tfjs"));
  const rounded = await oddsIn(SENTENCE, "form");
  for (const [tag, odds] of exact.entries()) expect(Math.abs(rounded[tag] - odds)).toBeLessThan(0.6);
});

test("a word that JavaScript's objects also have is one token like any other", () => {
  const encode = createSentenceEncoder(readJson(dataPath("screen"), "tokenizer.json", WORD_PIECES));
  expect(encode({ text: "prototype", locked: [] })[0].tokens).toHaveLength(3);
});

test("what stands in code has no say", async () => {
  const odds = ["`a`", "`open(the, the)`"].map(async (code) => {
    const text = `${code} reads form the file.`;
    return (await screen.tag({ text, locked: [{ start: 0, end: code.length }] }))(text.indexOf("form"), Tag.misspelled);
  });
  expect(await odds[0]).toBe(await odds[1]);
});
