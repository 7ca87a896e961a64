import { expect, test } from "vitest";
import { describeFinding } from "../../../core/finding.ts";
import { createWordReader } from "../../../core/vocabulary/file-words.ts";
import { ProjectWords } from "../../../core/vocabulary/project-words.ts";
import { embeddedLexicon } from "../../../models/embedded/embedded.ts";
import { corrected, findings } from "../../support/check.ts";

const model = "builtin";

function projectOf(isCode: boolean, ...files: string[]) {
  const keys = files.map((text) => createWordReader(embeddedLexicon())(text, isCode));
  return new ProjectWords((key) => keys.filter((own) => own.has(key)).length, embeddedLexicon());
}

test.each([
  ["capital", "After lunch i went back to the library.", "i", "I"],
  ["capital", "My aunt has lived in london for years.", "london", "London"],
  ["hyphen", "The village is a ten minute walk from here.", "ten minute", "ten-minute"],
  ["apostrophe", "We read about it in todays newspaper.", "todays", "today's"],
  ["spacing", "You must login to the site before you order.", "login", "log in"],
  ["grammar", "The price depends of the season.", "of", "on"],
  ["punctuation", "They didn;t answer the door.", "didn;t", "didn't"],
  ["punctuation", "She was born on the 23th of May.", "23th", "23rd"],
  ["punctuation", "The shop was shut.We went home.", "shut.We", "shut. We"],
])("%s: %j", async (kind, text, wrong, right) => {
  expect(await findings(text, { model })).toMatchObject([{ kind, text: wrong, sure: false }]);
  expect(await corrected(text, { model })).toBe(text.replace(new RegExp(`\\b${wrong}\\b`), right));
  const left = await findings(text, { model, preferences: { skipKinds: [kind] } });
  expect(left.map((finding) => finding.kind)).not.toContain(kind);
});

test("one slip does not raise a doubt about a right tense", async () => {
  expect(await corrected("We fly to london on Monday.", { model })).toBe("We fly to London on Monday.");
});

test("a message says what is wrong in plain words", async () => {
  const [finding] = await findings("After lunch i went back to the library.", { model });
  expect(describeFinding(finding)).toBe("'i': it needs a capital here. Did you mean 'I'?");
});

test.each([
  ["markdown", "# A ten minute walk that i like"],
  ["markdown", "after lunch i took a ten minute walk. it was fine."],
  ["markdown", "| Walk |\n|---|\n| A ten minute walk |"],
  ["python", "# After lunch i took a ten minute walk.\nx = 1\n"],
  ["python", 'print("After lunch i took a ten minute walk.")\n'],
  ["git-commit", "Add a timer\n\nAfter lunch i added a ten minute timer.\n"],
  ["markdown", "Call time.Sleep before you read a,b from the file."],
])("capitals, hyphens and marks are only for sentences of prose: %s %j", async (language, text) => {
  expect(await findings(text, { model, language })).toEqual([]);
});

test.each([
  ["Ms Okonedo spoke first. We thanked Ms Okonedo, and Ms Okonedo sat down. Then Ms Okonido left.", "Okonedo"],
  ["The colour is red. We chose the colour last year. The colour has faded, but we still like this color.", "colour"],
  ["The website is new. Our website is fast. The website has a shop. Visit the web site today.", "website"],
])("the rare one of two spellings is flagged: %j", async (text, twin) => {
  expect(await findings(text, { model })).toMatchObject([{ suggestions: [twin], sure: false }]);
});

test("two names that differ at an end are two people", async () => {
  const text = "We met Daniel there. Then Daniel sang, and we thanked Daniel. His sister Daniela played.";
  expect(await findings(text, { model })).toEqual([]);
});

test("a key that stands once is flagged beside the one that other files use", async () => {
  const text = 'def age(record):\n    return record["publised_at"]\n';
  const others = Array(3).fill('print(row["published_at"])');
  const check = (files: string[]) =>
    findings(text, { model, language: "python", preferences: { projectWords: projectOf(true, ...files) } });
  expect(await check(others)).toMatchObject([{ kind: "consistency", suggestions: ["published"], sure: false }]);
  expect(await check([])).toEqual([]);
  expect(await check([...others, 'save("publised_at")'])).toEqual([]);
});

test("an uncommon word that the project often uses is not taken for another", async () => {
  const text = "You can vet the latest version from our site.";
  const projectWords = projectOf(false, "We vet samples.\nYou vet them too.\nThey vet the rest.");
  expect(await findings(text, { model })).toMatchObject([{ text: "vet" }]);
  expect(await findings(text, { model, preferences: { projectWords } })).toEqual([]);
});

test.each(["ngram", model])("%s suggests no obscenity that was not nearly typed", async (model) => {
  const found = await findings("They watched per movies on a sitte with frie pern videos.", { model });
  expect(found).not.toEqual([]);
  expect(found.filter(({ text }) => text !== "pern").flatMap(({ suggestions }) => suggestions)).not.toContain("porn");
});
