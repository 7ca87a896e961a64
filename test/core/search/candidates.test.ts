import { expect, test } from "vitest";
import { findWords } from "../../../core/prose/words.ts";
import { EnglishCandidateFinder } from "../../../core/search/english-candidates.ts";
import { applyReplacements } from "../../../core/span.ts";
import { embeddedChannel, embeddedLexicon } from "../../../models/embedded/embedded.ts";

const finder = new EnglishCandidateFinder(embeddedLexicon(), embeddedChannel());

/** Each candidate for the first word, by the text that it makes. */
async function candidates(text: string, terms: string[] = []) {
  const [position] = await finder.candidatesOf(findWords({ text, locked: [] }), terms);
  return new Map(position.candidates.map((candidate) => [applyReplacements(text, [candidate]), candidate]));
}

test.each([
  ["edit", "algoritXhm", "algorithm"],
  ["edit", "aglorihm", "algorithm"],
  ["split", "algorithmruns", "algorithm runs"],
  ["merge", "algo rithm", "algorithm"],
  ["split-edit", "algorithrmruns", "algorithm runs"],
  ["merge-edit", "amlgori thm", "algorithm"],
  ["double-split", "algorithmrunsin", "algorithm runs in"],
  ["double-merge", "a lgor ithm", "algorithm"],
  ["merge-split", "algo rithmruns", "algorithm runs"],
  ["sound-alike", "nollij", "knowledge"],
  ["edit", "acomodatien", "accommodation"],
  ["possessive", "Chekhovs", "Chekhov's"],
  ["confusion", "their", "they're"],
])("%s: %s may be %s", async (_, typed, meant) => {
  expect([...(await candidates(typed)).keys()]).toContain(meant);
});

test.each([
  ['("Wurld!")', '("World!")'],
  ["RECIEVE", "RECEIVE"],
  ["inLondon", "in London"],
  ["githbu", "GitHub"],
  ["febuary", "February"],
  ["konty", "County"],
  ["Fcivil", "civil"],
])("case and punctuation: %s may be %s", async (typed, meant) => {
  expect([...(await candidates(typed)).keys()]).toContain(meant);
});

test.each([
  "colour color",
  "centre center",
  "organize organise",
  "cat cats",
  "has had",
  "in on",
  "a an",
  "users user's",
])("dialect and grammar are not offered: %s", async (pair) => {
  const [typed, other] = pair.split(" ");
  expect([...(await candidates(typed)).keys()]).not.toContain(other);
});

test("a term is offered for its misspelling", async () => {
  expect((await candidates("Vantreksa's", ["Vantreska"])).has("Vantreska's")).toBe(true);
});

test("the pre-filter keeps a hundred words at most, and the frequent ones", async () => {
  const words = new Set([...(await candidates("tle")).keys()].map((text) => text.toLowerCase()));
  expect(words.size).toBe(100);
  expect(words).toContain("the");
});
