import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { Projects } from "../../../api/project/projects.ts";
import { IgnoredText } from "../../../api/project/text-patterns.ts";
import { ROOT, scratchFolder } from "../../support/process.ts";

function open(root: string, path = "a.md", editor = {}) {
  const project = new Projects({ flags: {}, editor, isStrict: true, rootOf: () => root }).forFile(join(root, path));
  const preferences = project.preferencesFor(undefined);
  return {
    ...project,
    banned: Object.fromEntries(preferences.banned),
    accepted: (words: string) => words.split(" ").filter((word) => preferences.words.has(word)),
    exempt: (text: string) => preferences.ignoredText?.spansIn(text).map(({ start, end }) => text.slice(start, end)),
  };
}

test.each([
  ["cspell.jsonc", '{ // ours\n"ignoreWords": ["teh",] }'],
  ["cspell.config.yaml", "flagWords:\nwords:\n  - null\n  - teh"],
  ["cspell.config.toml", 'words = ["teh"]'],
  [
    "cspell.json",
    '{"languageSettings": [{"languageId": "latex,markdown", "words": ["teh"]}, {"languageId": "c", "words": ["adn"]}]}',
  ],
  ["package.json", '{"cspell": {"words": ["teh"]}}'],
  [".vscode/settings.json", '{"editor.tabSize": 2, "cSpell.words": ["teh"],}'],
  [".typos.toml", '[default.extend-words]\nteh = "teh"\nadn = "and"'],
  ["pyproject.toml", '[tool.typos.type.md.extend-identifiers]\nteh = "teh"\nadn_x = "adn_x"'],
  ["Cargo.toml", '[workspace.metadata.typos.default.extend-words]\nteh = "teh"'],
  ["setup.cfg", "[codespell]\r\n# adn\r\nignore-words-list = fo,\r\n\tteh\r\n[other]\r\nignore-words-list = adn"],
  ["pyproject.toml", '[tool.codespell]\nignore-words-list = "fo, teh"'],
])("the words in %s are accepted: %j", (name, text) => {
  const project = open(
    scratchFolder({ [name]: text, "docs/package.json": "{ broken", "docs/setup.cfg": Uint8Array.of(0xe9) }),
    "docs/a.md",
  );
  expect([project.accepted("teh adn"), project.problems, project.notices]).toEqual([["teh"], [], []]);
});

test("cspell's imports, overrides and dictionaries apply where they should", () => {
  const root = scratchFolder({
    "cspell.json": JSON.stringify({
      import: ["./base/a.yaml", "@team/words"],
      overrides: [{ filename: ["api/**"], words: ["overridden"], dictionaries: ["api"] }],
    }),
    "base/a.yaml": "import: ../cspell.json\nwords: [imported]\ndictionaryDefinitions: [{name: api, path: api.txt}]",
    "base/api.txt": "listed # comment",
    "node_modules/@team/words/cspell-ext.json": '{"words": ["installed"]}',
    "api/cspell.json": '{"words": ["nested"]}',
  });
  const words = "imported installed overridden listed nested";
  expect(open(root).accepted(words)).toEqual(["imported", "installed"]);
  expect(open(root, "api/a.md").accepted(`${words} comment`)).toEqual(words.split(" "));
});

test("cspell's flagWords and !word are forbidden with their case, unless ignoreWords has them", () => {
  const project = open(
    scratchFolder({
      "cspell.yaml": 'flagWords: ["Github:GitHub", mail]\nignoreWords: [mail]\ndictionaryDefinitions: [{path: a.txt}]',
      "a.txt": "!colour\nfine",
    }),
  );
  expect([project.banned, project.accepted("colour fine")]).toEqual([{ Github: ["GitHub"], colour: [] }, ["fine"]]);
});

test("no project's file runs code, or reads outside the project", () => {
  const outer = scratchFolder({
    "secret.json": '{"words": ["secret"]}',
    "secret.txt": "secret",
    "project/cspell.config.cjs": 'require("fs").writeFileSync(__dirname + "/ran", "");',
    "project/cspell.yaml":
      "import: [../secret.json, cspell.config.cjs]\ndictionaryDefinitions: [{path: ../secret.txt}, {path: link.txt}]",
    "project/.codespellrc": "[codespell]\nignore-words = ../secret.txt",
    "project/nlmspell.toml": '\nwordLists = ["link.txt"]',
  });
  const root = join(outer, "project");
  symlinkSync("../secret.txt", join(root, "link.txt"));
  const project = open(root, "a.md", { wordLists: [join(outer, "secret.txt")] });
  expect([project.accepted("secret"), existsSync(join(root, "ran"))]).toEqual([[], false]);
  expect(project.notices.filter((notice) => notice.includes("never run"))).toHaveLength(1);
  expect(project.notices.filter((notice) => notice.includes("not a file in the project"))).toHaveLength(5);
  expect(project.locatedProblems).toMatchObject([{ line: 2, message: expect.stringContaining("link.txt") }]);
});

test.each([
  ["nlmspell.toml", "ignorePatterns = ['^skip.*$']"],
  ["cspell.yaml", "ignoreRegExpList: [mine]\npatterns: [{name: mine, pattern: '/^SKIP(?= ).*/gim'}]"],
  ["typos.toml", "[default]\nextend-ignore-re = ['(?Rm)^.*this$']"],
  [".codespellrc", "[codespell]\nignore-regex = (?P<word>skip) this"],
  [".codespellrc", "[codespell]\nexclude-file = lines"],
])("the patterns of %s exempt text, whatever its line ends", (name, text) => {
  const project = open(scratchFolder({ [name]: text, lines: "skip this\n" }));
  expect(project.exempt("😀 one\r\n\r\nskip this\r\ntwo\r\n")).toEqual(["skip this"]);
});

test("a pattern that backtracks finds its matches or is stopped", () => {
  const text = `${"a".repeat(5000)}!\naa`;
  expect(new IgnoredText([{ source: "(a+)+$" }]).spansIn(text)).toEqual([{ start: 5002, end: 5004 }]);
  expect(() => new IgnoredText([{ source: "(a+)+(?=b)" }]).spansIn(text)).toThrow("takes too long");
});

test("overrides and nested files add to the root's settings, and .dic files give their stems", () => {
  const root = scratchFolder({
    "nlmspell.toml": `dialect = "us"\nbannedWords = ["simply"]
      [[overrides]]\npaths = ["uk/", "*.tex"]\ndialect = "uk"\nbannedWords = ["just"]\nwordLists = ["lists/uk.dic"]`,
    "lists/uk.dic": "2\nfrobnicate/SD\nwibble po:noun\n",
    "uk/nlmspell.toml": 'sensitivity = "low"',
  });
  const [plain, british] = [open(root), open(root, "uk/a.md")];
  expect(plain.settings).toMatchObject({ dialect: "us", sensitivity: "normal", bannedWords: ["simply"] });
  expect(british.settings).toMatchObject({ dialect: "uk", sensitivity: "low", bannedWords: ["simply", "just"] });
  expect(plain.accepted("frobnicate")).toEqual([]);
  expect(british.accepted("frobnicate wibble sd noun")).toEqual(["frobnicate", "wibble"]);
});

test.each([
  ["nlmspell.toml", '# dialect\ncache = true\ndialect = "x"', 3, '"dialect" needs one of'],
  ["nlmspell.toml", "\n\nignorePatterns = ['(']", 3, "needs a regular expression"],
  ["nlmspell.toml", '[formats]\n"*.a" = "klingon"', 1, "needs one of markdown"],
  ["nlmspell.toml", '[[overrides]]\npaths = []\n[[overrides]]\npaths = []\nmodel = "ngram"', 5, 'cannot hold "model"'],
  ["nlmspell.toml", '[[overrides]]\npaths = []\n[[overrides]]\ndialect = "uk"', 3, 'needs "paths"'],
  ["nlmspell.toml", "\ndialect = us", 2, "line 2"],
  ["cspell.json", '{\n"words": [,]}', 2, "not JSON"],
  ["cspell.yaml", "words: []\nwords: []", 2, "unique"],
])("a fault in %s has its line: %j", (name, text, line, message) => {
  const root = scratchFolder({ [name]: text });
  expect(open(root).locatedProblems).toEqual([
    { path: join(root, name), line, message: expect.stringContaining(message) },
  ]);
});

test("names the editor's settings that a project overrides", () => {
  const root = scratchFolder({ "nlmspell.toml": 'dialect = "uk"\nsensitivity = "low"\nseverity = "error"' });
  const editor = { dialect: "us", sensitivity: "low", severity: "hint" };
  expect(open(root, "a.md", editor).overridden).toEqual([{ key: "dialect", path: join(root, "nlmspell.toml") }]);
});

test("a word list that has not changed is indexed once", () => {
  const root = scratchFolder({ ".nlmspell-words.txt": "teh" });
  const options = { flags: {}, isStrict: true, rootOf: () => root };
  const first = new Projects(options);
  const words = (projects: Projects, folder: string) => projects.at(folder).preferencesFor(undefined).words;
  expect(words(new Projects(options, first), join(root, "docs"))).toBe(words(first, root));
});

test("the JSON Schema accepts the docs' examples", () => {
  const schema = JSON.parse(readFileSync(join(ROOT, "docs/nlmspell.schema.json"), "utf8"));
  const isValid = new Ajv().compile(schema);
  const examples = [...readFileSync(join(ROOT, "docs/settings.md"), "utf8").matchAll(/```toml\n(.*?)```/gs)];
  expect(new Set(examples.map(([, text]) => isValid(parse(text))))).toEqual(new Set([true]));
  expect(isValid({ dialekt: "us" })).toBe(false);
});

test("a project that is not trusted chooses neither the model nor the runtime", () => {
  const root = scratchFolder({ "nlmspell.toml": 'model = "gpt2"\nruntime = "tfjs"\ndialect = "uk"' });
  const { settings } = new Projects({ flags: {}, isUntrusted: true, rootOf: () => root }).at(root);
  expect([settings.model, settings.runtime, settings.dialect]).toEqual([undefined, "auto", "uk"]);
});
