import { expect, test } from "vitest";
import { editDistance } from "../../../core/channel/edit-distance.ts";
import { areDialectTwins, respell } from "../../../core/lexicon/dialect.ts";
import { offensiveKey } from "../../../core/lexicon/english/english-lexicon.ts";
import { WordSet } from "../../../core/lexicon/word-set.ts";
import { buildWordTable, WordTable } from "../../../core/lexicon/word-table.ts";
import { embeddedLanguages, embeddedLexicon } from "../../../models/embedded/embedded.ts";

const lexicon = embeddedLexicon();

test.each([
  ["known", "color colour organise organize Kubernetes stdin middleware café doesn't sister's London THE"],
  ["known", "functionals terephthalic hypokalaemia nebuliser"],
  ["miscased", "london february"],
  ["derived", "isosurface repolarisation reindexable subtraits eigenbuckets thermoreadable"],
  ["unknown", "recieve hopeing teh Vantreska commerically hartree"],
])("these are %s: %s", (standing, words) => {
  for (const word of words.split(" ")) expect([word, lexicon.statusOf(word)]).toEqual([word, standing]);
});

test.each(["teh", "recieve", "xinternationl", "abcommodation", "a"])(
  "the delete index finds all common words within two edits of %s",
  (typed) => {
    const common = ({ word, logFrequency }) => logFrequency > -14 && !lexicon.isMisspelling(offensiveKey(word));
    const scanned = [...lexicon.entries()].filter(
      (entry) => common(entry) && entry.word !== typed && editDistance(typed, entry.word, 2) <= 2,
    );
    const found = lexicon.near(typed, 2).map(({ entry }) => entry);
    expect(scanned.length).toBeGreaterThan(0);
    expect(new Set(found.filter(common).map(({ word }) => word))).toEqual(new Set(scanned.map(({ word }) => word)));
  },
);

test.each(["color colour", "neighbors neighbours", "analyze analyse", "center centre", "traveled travelled"])(
  "%s are one word in two dialects",
  (pair) => {
    const [american, british] = pair.split(" ");
    expect(respell(lexicon, american, "british")?.word).toBe(british);
    expect(respell(lexicon, british, "american")?.word).toBe(american);
  },
);

test.each([
  [["tea", "café"], 1],
  [["tea", "чай"], 2],
])("a table of %j takes %i bytes a letter, and gives its words back", (words, bytes) => {
  const arrays = buildWordTable(words);
  const table = new WordTable(arrays);
  expect(arrays.characters.BYTES_PER_ELEMENT).toBe(bytes);
  expect(words.map((word) => table.word(table.find(word)))).toEqual(words);
});

test("a word set accepts its words and offers them for near ones", () => {
  const wordSet = new WordSet(["Vantreska", "zorb"]);
  expect(["vantreska", "vantreska's", "vantreksa"].map((word) => wordSet.has(word))).toEqual([true, true, false]);
  expect(["vantreksa", "zrob", "zebra"].map((word) => wordSet.near(word))).toEqual([["Vantreska"], ["zorb"], []]);
});

test.each([
  ["wir bitten um ihr verständnis", "fffff"],
  ["configuración del servidor", "fff"],
  ["she told me je ne sais pas pourquoi il est parti and then went home", "eeeffffffffeeee"],
  ["my siter gose to scool evry day", "eeeeeee"],
])("the languages of %j are told apart", (text, expected) => {
  expect(
    embeddedLanguages()
      .foreignWords(text.split(" "))
      .map((foreign) => (foreign ? "f" : "e"))
      .join(""),
  ).toBe(expected);
});

test.each(
  `filed/filled filing/filling pored/poured scoring/scouring taler/taller refiled/refilled singing/singeing pets/poets
  canes/canoes timber/timbre enter/entre willed/wilt tired/tyred award/awards`.split(/\s+/),
)("%s only look like one word in two dialects", (pair) => {
  const [a, b] = pair.split("/").map((word) => lexicon.find(word));
  expect(a && b && areDialectTwins(a, b)).toBe(false);
});
