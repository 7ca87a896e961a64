import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Projects } from "../../../api/project/projects.ts";
import { scratchFolder } from "../../support/process.ts";

const options = { flags: {}, isStrict: true, rootOf: () => undefined };
const often = (word: string) => `Start the ${word} first. Then stop each ${word} again. Is one ${word} enough?`;

function termsOf(root: string, document = "docs/a.md", projects = new Projects(options)) {
  const path = join(root, document);
  return projects.forFile(path).rulesFor(path).projectTerms;
}

test("terms are the words that other files use often, define or name in a manifest", () => {
  const root = scratchFolder({
    "package.json": '{ "name": "zorblet-kit", "description": "A kit for wibbets", "dependencies": { "quuxly": "1" } }',
    "src/a.ts": "export class Frobnix {}\n// The function snarfel is gone.\n",
    "src/b.py": "def grommle(x):\n  pass\n",
    "docs/b.md": `${often("plonker")} ${often("Blargle")} ${often("english")} ${often("Monday")} One snizzle.`,
  });
  expect(termsOf(root)).toEqual(["blargle", "english", "frobnix", "grommle", "quuxly", "zorblet"]);
});

test("a known misspelling, a copied line and the document itself give none", () => {
  const header = "Copyright the wizzlet authors";
  const root = scratchFolder({
    "nlmspell.toml": "",
    "a.js": `function recieve() {}\n// ${often("seperate")}`,
    "b.md": `${header}\n`.repeat(5),
    "docs/a.md": often("blargle"),
  });
  expect(termsOf(root)).toEqual([]);
  expect(termsOf(root, "b.md")).toEqual(["blargle"]);
});

test("ignored files, dependencies and the neighbours of a loose file give none", () => {
  const text = often("blargle");
  const files = { "build/a.md": text, "old/a.md": text, "node_modules/a/a.md": text, ".gitignore": "build" };
  expect(termsOf(scratchFolder({ ...files, "nlmspell.toml": 'ignorePaths = ["old"]' }))).toEqual([]);
  expect(termsOf(scratchFolder({ "docs/b.md": text }))).toEqual([]);
});

test("the files are watched, and a change to one shows", () => {
  const root = scratchFolder({ "nlmspell.toml": "", "b.md": often("blargle") });
  const first = new Projects(options);
  expect(termsOf(root, "a.md", first)).toEqual(["blargle"]);
  expect(first.consulted.has(join(root, "b.md"))).toBe(true);
  writeFileSync(join(root, "b.md"), often("snizzlet"));
  expect(termsOf(root, "a.md", new Projects(options, first))).toEqual(["snizzlet"]);
});
