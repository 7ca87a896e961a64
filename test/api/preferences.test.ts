import { describe, expect, test } from "vitest";
import { openDocument } from "../../api/engine/check-document.ts";
import { fixesOf } from "../../core/finding.ts";
import { anchorKey, parseBanned } from "../../core/preferences.ts";
import { applyReplacements } from "../../core/span.ts";
import { corrected, findings } from "../support/check.ts";
import { readerFor } from "../support/words.ts";

const model = "ngram";
const flagged = async (text: string, options = {}) =>
  (await findings(text, { model, ...options })).map((one) => one.text);
const alone =
  (open: string, close = "") =>
  (text: string) =>
    `${open}${text}${close}`;
const same = (text: string) => text;

describe.each([
  ["plaintext", same, same],
  ["markdown", alone("<!-- ", " -->"), same],
  ["markdown", alone("[//]: # (", ")"), same],
  ["mdx", alone("{/* ", " */}"), same],
  ["html", alone("<!--", "-->"), alone("<p>", "</p>")],
  ["latex", alone("% "), same],
  ["typst", alone("// "), same],
  ["rst", alone(".. "), same],
  ["asciidoc", alone("// "), same],
  ["gitcommit", alone("# "), same],
  ["python", alone("# "), alone('"""', '"""')],
  ["c", alone("/* ", " */"), alone("// ")],
])("directives in %s (%#)", (language, comment, prose) => {
  const check = (...lines: string[]) =>
    flagged(
      lines.map((line) => (line.startsWith("nlmspell") ? comment(line) : prose(`We ${line} the mail.`))).join("\n\n"),
      { language },
    );

  test("off and on", async () => {
    expect(
      await check("recieve", "nlmspell: off", "seperate", "nlmspell: on", "beleive", "nlmspell:off", "acheive"),
    ).toEqual(["recieve", "beleive"]);
  });

  test("ignore-next-line, and ignore-line below a line", async () => {
    expect(
      await check("nlmspell: ignore-next-line", "recieve", "seperate", "beleive", "nlmspell: ignore-line", "acheive"),
    ).toEqual(["seperate", "acheive"]);
  });

  test("words", async () => {
    expect(await check("recieve", "nlmspell: words recieve, seperate", "seperate", "beleive")).toEqual(["beleive"]);
  });
});

test.each([
  ["plaintext", "We recieve mail. nlmspell: ignore-line\nWe seperate it."],
  ["markdown", "We recieve mail. <!-- nlmspell: ignore-line -->\nWe seperate it."],
  ["latex", "We recieve mail. % nlmspell: ignore-line\nWe seperate it."],
  ["python", "# We recieve mail.  # nlmspell: ignore-line\n# We seperate it."],
  ["markdown", "Write `<!-- nlmspell: off -->`.\n\n```\n<!-- nlmspell: off -->\n```\n\nWe seperate it."],
  ["python", 'a = "# nlmspell: off"\n# See `nlmspell: off` in the manual.\n\n# We seperate it.'],
])("in %s, a directive covers its own line, and a quoted one nothing: %j", async (language, text) => {
  expect(await flagged(text, { language })).toEqual(["seperate"]);
});

test("a sentence over several comment lines is read as one, and a fix keeps the markers", async () => {
  const text = "// The new engine is much simpler\n// then the old one, and runs with\n// out any fuel.\n";
  expect(await corrected(text, { language: "c" })).toBe(
    "// The new engine is much simpler\n// than the old one, and runs without any fuel.\n",
  );
});

test("a name from the code is accepted in its comments", async () => {
  const comment = "# We call the recieverr once.\n";
  expect(await flagged(comment, { language: "python" })).toEqual(["recieverr"]);
  expect(await flagged(`${comment}recieverr()\n`, { language: "python" })).toEqual([]);
});

test("a fix never closes a quoted value, and is not sure where it would bend a table", async () => {
  expect(await corrected("---\ntitle: 'Why it doesnt work'\n---\n")).toContain("doesnt");
  const table = "+--------------------+\n| We recieve mail.   |\n| It is wonderfull.  |\n+--------------------+\n";
  const found = await findings(table, { language: "rst" });
  expect(found).toHaveLength(2);
  expect(applyReplacements(table, fixesOf(found, false))).toBe(table.replace("recieve", "receive"));
});

test("one dialect alone can be asked for, and names keep theirs", async () => {
  const text = "The colour of the center pleased the Labour Party.";
  expect(await corrected(text, { model, preferences: { dialect: "american" } })).toBe(text.replace("colour", "color"));
  expect(await corrected(text, { model, preferences: { dialect: "british" } })).toBe(text.replace("center", "centre"));
});

test("banned words and phrases are flagged, even if listed, and never suggested", async () => {
  const preferences = { banned: parseBanned(["utilize -> use, apply", "in order to->to", "receive"]) };
  const found = await findings("Utilize it in order\nto recieve `utilize` mail.", {
    model,
    preferences,
    userWords: ["utilize"],
  });
  expect(found.slice(0, 2)).toMatchObject([
    { text: "Utilize", rule: "banned", sure: false, suggestions: ["Use", "Apply"], unknownWord: undefined },
    { text: "in order\nto", suggestions: ["to"] },
  ]);
  expect(found[2]).toMatchObject({
    text: "recieve",
    sure: false,
    suggestions: expect.not.arrayContaining(["receive"]),
  });
});

test("sensitivity moves what is flagged", async () => {
  const text =
    "Its a grate day four a walk, and the whether is find. Wee shell sea if it lasts. The hunks and blobs are stage.";
  const counts = await Promise.all(
    ["low", "normal", "high"].map(
      async (sensitivity) => (await flagged(text, { preferences: { sensitivity } })).length,
    ),
  );
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts[0]).toBeLessThan(counts[2]);
});

test("an ignored finding stays ignored when its lines are wrapped anew, and only that one", async () => {
  const [{ anchor }] = await findings("Every day we recieve the mail at noon.", { model });
  const text = "> Every day we\n> recieve *the*\n> mail at noon.\n\nThey recieve it too.";
  expect(await findings(text, { model, preferences: { ignored: new Set([anchorKey(anchor)]) } })).toMatchObject([
    { start: text.lastIndexOf("recieve") },
  ]);
});

test("a case-sensitive ban with a capital is for that spelling alone", async () => {
  const preferences = { banned: parseBanned([], ["Github -> GitHub", "simply"]) };
  expect(await flagged("Simply put it on Github, on GitHub or on GITHUB.", { preferences })).toEqual([
    "Simply",
    "Github",
  ]);
});

test.each([
  ["<!-- cSpell:disable -->\nWe recieve it.\n<!-- cSpell:enable -->"],
  ["<!-- spell-checker: disable -->\nWe recieve it.\n<!-- spell-checker: enable -->"],
  ["We recieve it. <!-- spellchecker:disable-line -->"],
  ["<!-- cspell:disable-next-line -->\nWe recieve it."],
  ["We recieve it.\n\n```js\n// cspell:words other, recieve\n```"],
  ["We recieve it. <!-- cspell::ignoreWords recieve -->"],
  ["We recieve it. <!-- LocalWords: recieve -->"],
  ["We recieve it. <!-- cspell:ignoreRegExp /rec\\w+/g -->"],
  ["We recieve it. <!-- cspell:includeRegExp /^They.*/gm -->"],
  ["We recieve it. <!-- codespell:ignore -->"],
  ["We recieve it. <!-- codespell:ignore other,recieve -->"],
  ["<!-- codespell:ignore-next-line recieve -->\nWe recieve it."],
])("another checker's directive is obeyed in %j", async (text) => {
  expect(await flagged(`${text}\n\nThey seperate it.`)).toEqual(["seperate"]);
});

test("codespell's list counts for its own words and line, and cspell can forbid a word", async () => {
  expect(await flagged("We recieve and seperate it. <!-- codespell:ignore recieve -->\n\nWe recieve it.")).toEqual([
    "seperate",
    "recieve",
  ]);
  expect(await flagged("<!-- cspell:forbid simply -->\n\nIt simply works.")).toEqual(["simply"]);
});

test.each([
  ["markdown", "<!-- nlmspell: disable -->", ["directive"]],
  ["markdown", "<!-- nlmspel: off -->", ["directive"]],
  ["python", "# nlmspell-ignore-line", ["directive"]],
  ["text", "Some words. nlmspell: ignore-lien", ["directive"]],
  ["text", `${"a".repeat(60)}! cspell:ignoreRegExp /(a+)+$/`, ["directive"]],
  ["text", "nlmspell: off\nWir bitten um Ihr Verständnis.", []],
  ["python", "# nlmspell is a spell checker, and nlmspell: off stops it", []],
  ["text", "Wir bitten um Ihr Verständnis.", ["other-language"]],
  ["text", "Дякуємо за вашу увагу до нас.", ["other-language"]],
  ["text", "本日はご来店ありがとうございます。", ["other-language"]],
  ["text", "She told me je ne sais pas, and then she went home to feed the cat.", []],
])("in %s, %j has the notices %j", async (language, text, kinds) => {
  expect(openDocument(text, await readerFor(language)).notices.map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  ["It doesnt' work, and they dont' care.", "It doesn't work, and they don't care."],
  ["It doesnt’ work, and that’s all.", "It doesn’t work, and that’s all."],
  ["She said 'it doesnt' and left.", "She said 'it doesn't' and left."],
  ["A well-\nknown man found accomo-\ndation for us.", "A well-\nknown man found accommo-\ndation for us."],
  ["It was a bottle that was filed with cold water.", "It was a bottle that was filled with cold water."],
  ["Then he pored the milk into the glass.", "Then he poured the milk into the glass."],
])("%j becomes %j", async (text, expected) => {
  expect(await corrected(text, { language: "text" })).toBe(expected);
});

test("a fix is not sure where two forms of the word are equally close", async () => {
  expect(await findings("We follow the standars of the trade.")).toMatchObject([{ text: "standars", sure: false }]);
});
