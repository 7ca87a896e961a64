import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Projects } from "../../../api/project/projects.ts";
import { commitAll, scratchFolder } from "../../support/process.ts";

const options = { flags: {}, isStrict: true, rootOf: () => undefined };
const often = (word: string) => `Start the ${word} first. Then stop each ${word} again. Is one ${word} enough?`;
const each = (count: number, text: string, stem = "f") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${stem}${index}.md`, text]));

/** Those of some words that a document may use. */
async function termsAmong(words: string, root: string, document = "docs/a.md", projects = new Projects(options)) {
  const path = join(root, document);
  await projects.updateIndexFor(path, async () => {});
  const { projectWords } = projects.forFile(path).preferencesFor(path);
  return words.split(" ").filter((word) => projectWords?.isTerm(word));
}

test("terms are the words that other files use often, have in names, or share", async () => {
  const root = scratchFolder({
    "package.json": '{ "name": "zorblet-kit", "description": "A kit for wibbets", "dependencies": { "quuxly": "1" } }',
    "src/a.ts": "export class FrobnixList {}\n// The function snarfel is gone.\n",
    "docs/b.md": `${often("Blargle")} ${often("english")} One snizzle.`,
    ...each(3, "It speaks plonker."),
  });
  const terms = "zorblet quuxly frobnix blargle english plonker";
  expect(await termsAmong(`${terms} wibbets snarfel snizzle`, root)).toEqual(terms.split(" "));
});

test("a known misspelling, a copied line, a rare spelling and the document itself give none", async () => {
  const root = scratchFolder({
    "nlmspell.toml": "",
    "a.js": `function recieve() {}\n// ${often("seperate")}`,
    "b.md": "Copyright the wizzlet authors\n".repeat(5),
    "docs/a.md": often("blargle"),
    ...each(4, "We dont start the frobnciator."),
    ...each(12, "Start the frobnicator.", "g"),
  });
  expect(await termsAmong("recieve seperate wizzlet blargle dont frobnciator", root)).toEqual([]);
  expect(await termsAmong("blargle frobnicator", root, "b.md")).toHaveLength(2);
});

test("ignored files, dependencies and the neighbours of a loose file give none", async () => {
  const text = often("blargle");
  const files = { "made/a.md": text, "old/a.md": text, "node_modules/a/a.md": text, ".gitignore": "made" };
  const project = scratchFolder({ ...files, "nlmspell.toml": 'ignorePaths = ["old"]' });
  for (const root of [project, await commitAll(project), scratchFolder({ "docs/b.md": text })])
    expect(await termsAmong("blargle", root)).toEqual([]);
});

test("the counts are stored, and follow a file that changes or goes, and are made again if damaged", async () => {
  const cache = scratchFolder();
  vi.stubEnv("NLMSPELL_CACHE_DIR", cache);
  const root = await commitAll(scratchFolder({ "b.md": often("blargle"), "c.md": often("wibbet"), ...each(60, "") }));
  const terms = () => termsAmong("blargle wibbet snizzlet", root);
  expect([await terms(), readdirSync(join(cache, "projects")).length]).toEqual([["blargle", "wibbet"], 1]);
  writeFileSync(join(root, "b.md"), often("snizzlet"));
  expect(await terms()).toEqual(["wibbet", "snizzlet"]);
  rmSync(join(root, "c.md"));
  expect(await terms()).toEqual(["snizzlet"]);
  const store = join(cache, "projects", readdirSync(join(cache, "projects"))[0]);
  writeFileSync(join(root, "c.md"), often("wibbet"));
  rmSync(store);
  await terms();
  writeFileSync(store, readFileSync(store, "latin1").replaceAll("wibbet", "wobbet"), "latin1");
  expect(await terms()).toEqual(["wibbet", "snizzlet"]);
  vi.unstubAllEnvs();
});
