import { expect, test } from "vitest";
import { findings } from "../../support/check.ts";

const slipsIn = async (code: string) =>
  (await findings(code, { language: "python" })).map(({ slip, where, sure }) => ({ slip, where, sure }));

test("a missing word counts in a comment that is a sentence, and not in a terse one or a string", async () => {
  const words = "option can used to change the name of the file";
  expect(await slipsIn(`# This ${words}.\n`)).toEqual([{ slip: "missing", where: "comment", sure: false }]);
  expect(await slipsIn(`# this ${words}\nprint("This ${words}.")\n`)).toEqual([]);
});

test("a real word needs more confidence in a comment than in prose, even in a sentence", async () => {
  const text = "It is cheaper then a new car.";
  expect(await findings(text)).toMatchObject([{ text: "then" }]);
  expect(await slipsIn(`# ${text}\n`)).toEqual([]);
});

test("a doubled word counts in a string too, where no fix is sure", async () => {
  expect(await slipsIn('print("Put the key back in the the drawer.")\n')).toEqual([
    { slip: "doubled", where: "string", sure: false },
  ]);
});

test.each([
  ["perl", "# The driver has an C<import()> method, and it is called in an B<Apache::Status> block.\n"],
  ["c", "/* It returns the hash as an int or long long. This is much much faster than the old one. */\n"],
])("markup and types in a comment of %s are no slips", async (language, code) => {
  expect(await findings(code, { language })).toEqual([]);
});
