import { expect, test } from "vitest";
import { describeFinding } from "../../../core/finding.ts";
import { articleBefore } from "../../../core/lexicon/english/articles.ts";
import { embeddedLexicon } from "../../../models/embedded/embedded.ts";
import { corrected, findings } from "../../support/check.ts";

test.each([
  ["doubled", "Put the key back in the the drawer.", "Put the key back in the drawer.", true],
  ["doubled", "Put the key back in the\nthe drawer.", "Put the key back in the drawer.", true],
  [
    "doubled",
    "You must restart the server server after each change.",
    "You must restart the server after each change.",
    false,
  ],
  ["article", "We waited for a hour at the station.", "We waited for an hour at the station.", undefined],
  ["article", "It returns a error if the file is missing.", "It returns an error if the file is missing.", undefined],
  ["article", "Each page is found by an URL of its own.", "Each page is found by a URL of its own.", undefined],
  ["article", "Put the call inside a `if` statement.", "Put the call inside an `if` statement.", undefined],
  [
    "missing",
    "This option can used to change the name of the file.",
    "This option can be used to change the name of the file.",
    false,
  ],
  ["extra", "The result is stored in a the same folder.", "The result is stored in the same folder.", false],
  [
    "plural",
    "It is one of the most studied topic in the field.",
    "It is one of the most studied topics in the field.",
    false,
  ],
  ["form", "The cause of the error is not know.", "The cause of the error is not known.", false],
  ["participle", "We have took the early train.", "We have taken the early train.", false],
  ["swapped", "The results are shown the in next section.", "The results are shown in the next section.", false],
  ["form", "This function can be use to open the file.", "This function can be used to open the file.", false],
])("%s: %j", async (slip, typed, meant, sure) => {
  expect(await findings(typed)).toMatchObject([{ kind: "grammar", slip, ...(sure === undefined ? {} : { sure }) }]);
  expect(await corrected(typed)).toBe(meant);
  expect(await findings(typed, { preferences: { grammar: false } })).toEqual([]);
});

test("the fix of a plain wrong article is sure", async () => {
  expect(await findings("It returns a error if the file is missing.")).toMatchObject([{ sure: true }]);
});

test("the message says what is wrong", async () => {
  const [finding] = await findings("This option can used to change the name of the file.");
  expect(describeFinding(finding)).toBe("'used': a word seems to be missing. Did you mean 'be used'?");
});

test.each([
  "She said that that road had had no repairs since the war.",
  "You have to log in in the morning.",
  "| the | the |\n| --- | --- |\n| is | is |",
  "- Open the\n- the file is read",
  "Choose a or b, where a is the default.",
  "Vitamin A improves night vision.",
  "Install package from source",
])("this is left alone: %j", async (text) => {
  expect(await findings(text)).toEqual([]);
});

test.each([
  ["an", "hour", "honest", "`if`", "HTTP", "8-bit", "`i32`", "unsafe", "x-ray", '"empty"', "`Option`", "RFC", "11"],
  ["a", "URL", "user", "`u8`", "one-off", "house", "`HashMap`", "UTF-8", "16-bit", "GPU", "unique"],
  [undefined, "herb", "`&str`", "`--all`", "NASA", "1800", "élan", "`fn`"],
])("the article %s", (article, ...words) => {
  for (const word of words)
    expect.soft([word, articleBefore(word as string, embeddedLexicon())]).toEqual([word, article]);
});

// The lexicon gives this word no single sound, so either article passes.
test.fails("the article before European", () => {
  expect(articleBefore("European", embeddedLexicon())).toBe("a");
});
