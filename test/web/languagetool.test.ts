import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../support/process.ts";
import { fixesIn, startServe } from "../support/serve.ts";

const TYPO = "I did not recieve the letter.";
const FIX = [["recieve", "receive"]];
const GERMAN = "Wir haben gestern einen langen Brief von meiner Schwester bekomen, und ich habe ihn gelesen.";
const FRENCH = "Nous avons reçu une longue lettre de ma sœur la semaine dernière, et je ne sais pas quoi dire.";

const DOUBTFUL = `
The frobs were on the tabel near the wugs. She was better then him at it, and he new that it was to late.
We all ways go their in the sumer, and its a plase with a lot of blorks. He past the bal to the gole. I red the hole book.`;

const cleanups = [];
let server: Awaited<ReturnType<typeof startServe>>;
beforeAll(async () => {
  server = await startServe(["--model", "ngram"], { atEnd: (cleanup) => cleanups.unshift(cleanup) });
});
afterAll(async () => {
  for (const cleanup of cleanups) await cleanup();
});
const fixes = async (text: string, form = {}, { check } = server) => fixesIn(text, await check({ text, ...form }));

test("a reply has every field that clients read, with offsets in UTF-16 units", async () => {
  const text = `😀 ${TYPO}`;
  expect(await server.check({ text })).toMatchObject({
    software: { name: "nlmspell", version: expect.any(String), apiVersion: 1 },
    language: {
      name: "American English",
      code: "en-US",
      detectedLanguage: { name: "American English", code: "en-US" },
    },
    matches: [
      {
        message: "'recieve': did you mean 'receive'?",
        shortMessage: "Possible typo",
        offset: 13,
        length: 7,
        replacements: expect.arrayContaining([{ value: "receive" }]),
        context: { text, offset: 13, length: 7 },
        sentence: text,
        rule: {
          id: "SPELLER_RULE",
          description: expect.any(String),
          issueType: "misspelling",
          category: { id: "TYPOS", name: "Possible typo" },
        },
      },
    ],
  });
});

test("a context never holds half of a character", async () => {
  const { body } = await server.post({ text: `${"😀".repeat(30)} ${TYPO} ${"😀".repeat(30)}` });
  expect(body).toContain("receive");
  expect(body).not.toMatch(/\\ud[89a-f]/);
});

test("the other addresses answer", async () => {
  expect(JSON.parse((await server.send("/v2/languages")).body)).toContainEqual({
    name: "British English",
    code: "en",
    longCode: "en-GB",
  });
  expect((await server.send("/v2/maxtextlength")).body).toBe("2000000");
  expect(JSON.parse((await server.send("/v2/info")).body).software.name).toBe("nlmspell");
});

test("an empty text is clean, and a long one may come by GET", async () => {
  expect(await fixes("")).toEqual([]);
  const text = `${"This sentence is right.\n\n".repeat(1000)}${TYPO}`;
  const { body } = await server.send(`/v2/check?${new URLSearchParams({ language: "auto", text })}`);
  expect(fixesIn(text, JSON.parse(body))).toEqual(FIX);
});

test.each([
  ["language=en-US", /either "text" or "data"/],
  ["language=en-US&text=a&data={}", /either "text" or "data"/],
  ["language=en-US&data={", /must be JSON/],
  ['language=en-US&data={"annotation":[{"text":1}]}', /must be JSON/],
  ["text=a", /"language" must be/],
  ["text=a&language=../en", /"language" must be/],
])("%s is a fault", async (form, message) => {
  expect(await server.send("/v2/check", form)).toMatchObject({ status: 400, body: expect.stringMatching(message) });
});

describe("forms as clients write them", () => {
  const cafe = `The café's R&D costs 5% + tax, or 10%20, &language=x. ${TYPO}`;
  test.each([
    ["LibreOffice 7.4", cafe, `text=${cafe}&language=en-US`, {}],
    ["that with an account", cafe, `text=${cafe}&language=en-US&username=a&apiKey=b`, {}],
    ["that with only a sum", `1 + 1 is 20%21. ${TYPO}`, `text=1 + 1 is 20%21. ${TYPO}&language=en-US`, {}],
    ["a library with no name", cafe, `${new URLSearchParams({ text: cafe, level: "default", language: "en-US" })}`, {}],
    ["curl", TYPO, `text=${TYPO}&motherTongue=nonsnse&language=en-US`, { "User-Agent": "curl" }],
    ["TeXstudio", cafe, `language=en-US&text=${encodeURIComponent(cafe)}\n`, { "Content-Type": "text/json" }],
  ])("%s", async (_, text, body, headers) => {
    expect(fixesIn(text, JSON.parse((await server.send("/v2/check", body, headers)).body))).toEqual(FIX);
  });

  test("the add-ons, which ask twice, get each match once", async () => {
    const data = JSON.stringify({ text: TYPO, metaData: { FullName: "A" } });
    expect((await server.check({ data, mode: "textLevelOnly" })).matches).toEqual([]);
    expect(fixesIn(TYPO, await server.check({ data, mode: "allButTextLevelOnly" }))).toEqual(FIX);
  });
});

test.each([
  [
    "offsets count it",
    [
      { markup: "<p clas='teh'>", interpretAs: "\n\n" },
      "I did not ",
      { markup: "<b>" },
      "recieve",
      { markup: "</b>" },
      " it.",
    ],
    FIX,
  ],
  [
    "it stays within a word",
    ["I did not ", { markup: "<b>" }, "r", { markup: "</b>" }, "ecieve it."],
    [["r</b>ecieve", "r</b>eceive"]],
  ],
  ["its stand-in is not judged", ["I did not ", { markup: "$x$", interpretAs: "recieve" }, " it."], []],
  ["it parts words", ["The end", { markup: "<br>", interpretAs: "\n" }, "of the letter."], []],
  ["it may stand for a letter", ["I don", { markup: "&apos;", interpretAs: "'" }, `t know. ${TYPO}`], FIX],
  [
    "no fix drops it",
    ["I did not rec", { markup: "&#105;", interpretAs: "i" }, "eve it."],
    [["rec&#105;eve", undefined]],
  ],
  ["there may be nothing", [], []],
])("markup: %s", async (_, parts, expected) => {
  const annotation = parts.map((part) => (typeof part === "string" ? { text: part } : part));
  const source = annotation.map((part) => part.text ?? part.markup).join("");
  expect(fixesIn(source, await server.check({ data: JSON.stringify({ annotation }) }))).toEqual(expected);
});

test.each([
  [{ disabledRules: "WHITESPACE_RULE,SPELLER_RULE" }, []],
  [{ disabledRules: "WHITESPACE_RULE" }, FIX],
  [{ disabledCategories: "TYPOS" }, []],
  [{ disabledCategories: "TYPOS", enabledRules: "SPELLER_RULE" }, FIX],
  [{ enabledOnly: "true", enabledCategories: "GRAMMAR" }, []],
  [{ enabledOnly: "true", enabledCategories: "TYPOS" }, FIX],
  [{ enabledOnly: "false", enabledCategories: "GRAMMAR" }, FIX],
])("rules and categories: %o", async (form, expected) => {
  expect(await fixes(TYPO, form)).toEqual(expected);
});

describe("languages", () => {
  const text = "The colour of the wall is not my favorite.";
  test.each([
    [{ language: "en" }, []],
    [{ language: "auto" }, []],
    [{ language: "en-US" }, [["colour", "color"]]],
    [{ language: "en-gb" }, [["favorite", "favourite"]]],
    [{ language: "auto", preferredVariants: "de-DE,en-GB" }, [["favorite", "favourite"]]],
  ])("%o chooses the dialect", async (form, expected) => {
    expect(await fixes(text, form)).toEqual(expected);
  });

  test("a named one needs only its dictionary", async () => {
    expect(await fixes(GERMAN, { language: "de-DE" })).toEqual([["bekomen", "bekommen"]]);
  });

  test.each([
    ["auto", FRENCH, /French.*add "fr" to the setting "locales"/],
    ["en-US", FRENCH, /French.*add "fr" to the setting "locales"/],
    ["auto", "这是一个很长的句子，我们不能检查它。", /add its language to the setting "locales"/],
    ["sw", "Habari za asubuhi.", /no Hunspell dictionary for Swahili.*install/],
  ])("%s with %s is an error that says what to do", async (language, text, message) => {
    expect(await server.post({ language, text })).toMatchObject({ status: 400, body: expect.stringMatching(message) });
  });

  test("a paragraph that was passed over is a match", async () => {
    const text = `${"She wrote to us about the house and the garden last week. ".repeat(6)}${TYPO}\n\n${FRENCH}`;
    const reply = await server.check({ text });
    expect(fixesIn(text, reply)).toEqual([...FIX, ["Nous", undefined]]);
    expect(reply.matches[1]).toMatchObject({
      rule: { id: "NOT_CHECKED" },
      message: expect.stringContaining('add "fr"'),
    });
  });

  test("the user's own are listed and detected, and their dialect comes before a preference", async () => {
    const own = await startServe(undefined, { files: { "nlmspell.toml": 'locales = ["en", "de"]\ndialect = "uk"' } });
    expect(JSON.parse((await own.send("/v2/languages")).body)).toContainEqual(
      expect.objectContaining({ longCode: "de-DE" }),
    );
    const form = { language: "auto", preferredVariants: "en-US,de-DE" };
    const reply = await own.check({ text: GERMAN, ...form });
    expect([reply.language.detectedLanguage.code, fixesIn(GERMAN, reply)]).toEqual([
      "de-DE",
      [["bekomen", "bekommen"]],
    ]);
    expect(await fixes(text, form, own)).toEqual([["favorite", "favourite"]]);
  });
});

test("a change to the user's words or settings holds for a text that was seen before", async () => {
  const own = await startServe(undefined, { files: { "nlmspell.toml": 'bannedWords = ["letter -> note"]\n' } });
  expect(await fixes(TYPO, {}, own)).toEqual([...FIX, ["letter", "note"]]);
  appendFileSync(join(own.config, "words.txt"), "recieve\n");
  expect(await fixes(TYPO, {}, own)).toEqual([["letter", "note"]]);
  appendFileSync(join(own.config, "nlmspell.toml"), "dialect = 3\n");
  expect(await own.post({ text: TYPO })).toMatchObject({ status: 400, body: expect.stringContaining("nlmspell.toml") });
});

test("picky is high sensitivity", async () => {
  const text = readFileSync(join(ROOT, "examples/letter.md"), "utf8") + DOUBTFUL;
  const high = await startServe(["--model", "ngram", "--sensitivity", "high"]);
  const picky = await fixes(text, { level: "picky" });
  expect(picky).toEqual(await fixes(text, {}, high));
  expect(picky.length).toBeGreaterThan((await fixes(text)).length);
});
