// Small documents, one for each way in which checkers fail their users.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createChecker } from "../../dist/lib/index.mjs";

const checker = await createChecker({ model: "smollm2-135m" });
afterAll(() => checker.close());

const cases = readFileSync(join(import.meta.dirname, "../fixtures/cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const KNOWN_FAILURES = [
  "package-names-in-prose",
  "missing-linking-s",
  "spanish-g-j",
  "spanish-g-j-4",
  "sure-end-to-and",
  "miss-capital-start",
  "miss-incase",
  "miss-fact-the-the",
  "wrong-fix-rely-a",
  "agreement-distant",
  "agreement-distant-2",
  "idiom-sound-alike",
  "idiom-sound-alike-2",
  "word-heard-as-two",
  "word-heard-as-two-2",
  "month-is-a-word",
  "wrong-preposition",
  "agreement-adjacent-2",
  "past-for-participle",
  "missing-preposition",
  "place-misspelled",
  "mail-message",
  "mail-message-3",
  "list-fragments-2",
  "slide-items-2",
];

for (const { id, text, languageId, expect: expected } of cases) {
  test(id, { fails: KNOWN_FAILURES.includes(id) }, async () => {
    const found = await checker.check(text, { language: languageId });
    // A wider or narrower span will do, if it gives the same text.
    const fixed = found.map(({ start, end, suggestions }) => text.slice(0, start) + suggestions[0] + text.slice(end));
    const isFixOf = (one: string, { wrong, right }) =>
      Array.from(text).some(
        (_, at) => text.startsWith(wrong, at) && one === text.slice(0, at) + right + text.slice(at + wrong.length),
      );
    expect(
      fixed.map((one, index) => (expected[index] && isFixOf(one, expected[index]) ? expected[index] : one)),
    ).toEqual(expected);
  });
}
