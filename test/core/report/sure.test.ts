import { expect, test } from "vitest";
import { findings } from "../../support/check.ts";

const sureIn = async (comment: string) =>
  (await findings(`/* ${comment} */\nint x;\n`, { language: "c", model: "ngram" }))
    .filter(({ sure }) => sure)
    .map(({ text }) => text);

test.each([
  ["The library for Un*x will show a mesage to the user.", ["mesage"]],
  ["The size of the buffer is rows*colums in this case.", []],
  ["It is *wonderfull* that the *whole* buffer is avaliable.", ["avaliable"]],
])("a star within a word is no emphasis: %s", async (comment, sure) => expect(await sureIn(comment)).toEqual(sure));

test("words in capitals do not show that a comment is a sentence", async () => {
  expect(await sureIn("rightt BOX DRAWINGS LIGHT VERTICAL AND LEFT")).toEqual([]);
  expect(await sureIn("the rightt side of the BOX is light")).toEqual(["rightt"]);
});

test("no fix is sure in a notice that names a public licence", async () => {
  expect(await sureIn("This is avaliable under the preferences of the project.")).toEqual(["avaliable"]);
  expect(await sureIn("This is avaliable under the GNU General Public License.")).toEqual([]);
});

test("a long known misspelling is sure though an unlikely suggestion has all its letters", async () => {
  const found = await findings("It is in a seperate box.", { model: "ngram" });
  expect(found).toMatchObject([{ suggestions: expect.arrayContaining(["desperate"]), sure: true }]);
});
