import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findings } from "../support/check.ts";

const cases = readFileSync(join(import.meta.dirname, "../fixtures/cases-2.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const KNOWN_FAILURES = ["package-names-in-prose"];

for (const { id, text, languageId, expect: expected } of cases) {
  test(id, { fails: KNOWN_FAILURES.includes(id) }, async () => {
    const found = await findings(text, { language: languageId });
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
