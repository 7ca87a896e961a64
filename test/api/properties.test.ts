import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashText } from "../../core/lexicon/word-table.ts";
import { FORMATS } from "../../core/prose/formats.ts";
import { pick, seededRandom } from "../../research/evaluation/random.ts";
import { findings } from "../support/check.ts";
import { ROOT } from "../support/process.ts";

const CASES = readFileSync(join(ROOT, "test/fixtures/cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text)
  .filter((text) => !text.includes("nlmspell: locale"));
const SIGNS = [
  ...`* ** _ \` \`\`\` $ $$ { } [ ] ( ) < > <b> </b> <!-- --> &amp; \\ \\emph{ % # // /* */ """ ' | .. :: --- 😀 é e\u0301 \u00ad \u200d 𝒜 ﬁ ’`.split(
    " ",
  ),
  ...[" ", "\n", "\r\n", "\r", "\n\n", "\t", "\n> ", "\n- ", "\n    ", " teh ", " recieve ", " some times "],
];
/** What opens some text in each format. */
const OPENINGS = ["", "<?php // ", "# ", "/* "];
const OWN_OPENINGS = {
  "sql lua haskell": "-- ",
  erlang: "% ",
  "xml docx odt epub pptx": "<html><p>We recieve it.</p><p>",
  clojure: "; ",
  ocaml: "(* We recieve it. *) (* ",
  vb: "' ",
  json: "// ",
  po: '# A note.\nmsgid "We recieve it."\n#. ',
  bibtex: "title = {We recieve it.}, abstract = {",
  srt: "0:01 --> 0:02\n",
};
const ROUNDS = 50;
/** What is left without letters, apostrophes and spaces, however they are written. A line's margin counts as a space. */
const markupOf = (text: string) =>
  text.replace(/&\w+;|\\['"]?|[\r\n][\s>#/*]*|(?<=\p{L});(?=\p{L})|[\p{L}\p{M}\p{Cf}\s'’`]/gu, "");

test.each(FORMATS.map(({ languageIds }) => languageIds[0]))(
  "on mutated input, %s has sound findings, and its fixes change only words",
  async (language) => {
    const random = seededRandom(hashText(language));
    const own = Object.entries(OWN_OPENINGS).find(([ids]) => ids.split(" ").includes(language))?.[1];
    let count = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const characters = [...`${own ?? pick(OPENINGS, random)}We recieve teh mail. */\n${pick(CASES, random)}`];
      for (let edit = 0; edit < 8; edit++)
        characters.splice(Math.floor(random() * characters.length), pick([0, 0, 1, 5], random), pick(SIGNS, random));
      const mutated = characters.join("");
      const cells = [{ cell_type: pick(["markdown", "code"], seededRandom(round)), source: mutated.split(/(?<=\n)/) }];
      const text = language === "jupyter" ? JSON.stringify({ cells }, null, 1) : mutated;
      const found = await findings(text, { language, model: "ngram" });
      found.forEach(({ start, end, text: typed, suggestions }, index) => {
        expect([start >= (found[index - 1]?.end ?? 0), start < end, text.slice(start, end)], text).toEqual([
          true,
          true,
          typed,
        ]);
        for (const edge of [start, end]) expect(text.slice(edge), text).not.toMatch(/^[\udc00-\udfff]/);
        expect(text.slice(end), text).not.toMatch(/^\p{M}/u);
        const plain = (words: string) => (language === "jupyter" ? JSON.parse(`["${words}"]`).join("") : words);
        for (const suggestion of suggestions) expect(markupOf(plain(suggestion)), text).toBe(markupOf(plain(typed)));
      });
      count += found.length;
    }
    expect(count).toBeGreaterThan(5);
  },
);
