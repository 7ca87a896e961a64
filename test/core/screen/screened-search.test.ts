import { expect, test } from "vitest";
import { proposeScreened } from "../../../core/screen/screened-words.ts";
import { EnglishCandidateFinder } from "../../../core/search/english-candidates.ts";
import { readAround } from "../../../core/search/excerpts.ts";
import { createSearch } from "../../../core/search/search.ts";
import { embeddedChannel, embeddedLexicon, embeddedNgramModel } from "../../../models/embedded/embedded.ts";
import { openScreen } from "../../../models/screen/open-screen.ts";

const CLEAN = "The server reads the file when it starts. You can change the settings at any time. ";
const [lexicon, ngram] = [embeddedLexicon(), embeddedNgramModel()];
const finder = new EnglishCandidateFinder(lexicon, embeddedChannel());
const propose = proposeScreened({ finder, lexicon, ngram }, await openScreen("onnx"));

/** The n-gram model, with a record of the texts that it was given. */
function recordingModel() {
  const texts: string[] = [];
  const read = (text, probes) => {
    texts.push(text);
    return embeddedNgramModel().read(text, probes);
  };
  return { texts, read };
}

async function textsRead(text: string) {
  const model = recordingModel();
  await createSearch({ propose, model, ngram }).correct({ text, locked: [], terms: [] });
  return model.texts;
}

test("the language model is not asked about a clean text", async () => {
  expect(await textsRead(CLEAN.trim())).toEqual([]);
});

test("it reads only the text around a doubted word", async () => {
  const text = `${CLEAN.repeat(5)}It reads the settings form the file. ${CLEAN.repeat(3)}`.trim();
  const [read, ...others] = await textsRead(text);
  expect(others).toEqual([]);
  expect(read).toContain("It reads the settings form the file.");
  expect(read.length).toBeLessThan(text.length / 2);
});

test("excerpts keep the offsets of the whole text", async () => {
  const text = `${CLEAN.repeat(4)}We get mail form them. ${CLEAN.repeat(6)}It is larger then that. ${CLEAN}`.trim();
  const replacements = [
    { start: text.indexOf("form"), end: text.indexOf("form") + 4, text: "from" },
    { start: text.indexOf("then"), end: text.indexOf("then") + 4, text: "than" },
  ];
  const model = recordingModel();
  const [part, whole] = [await readAround(replacements, text, model), await embeddedNgramModel().read(text, [])];
  expect(model.texts[0].length).toBeLessThan(0.7 * text.length);
  const { start, end } = replacements[1];
  expect(part.logProbability(start, end)).toBe(whole.logProbability(start, end));
  expect(await part.score(replacements, 2)).toEqual(await whole.score(replacements, 2));
});
