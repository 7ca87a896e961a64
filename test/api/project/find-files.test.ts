import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { findFiles } from "../../../api/project/find-files.ts";
import { Projects } from "../../../api/project/projects.ts";
import { scratchFolder } from "../../support/process.ts";

const git = (cwd: string, ...args: string[]) => execFileSync("git", args, { cwd, stdio: "pipe" });
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

function find(root: string, paths = ["."], flags = {}) {
  const [skipped, errors]: string[][] = [[], []];
  const files = findFiles(
    paths.map((path) => join(root, path)),
    new Projects({ flags, isStrict: true, rootOf: () => root }),
    {
      onSkipped: (path, reason) => skipped.push(`${relative(root, path)}: ${reason}`),
      onError: ({ message }) => errors.push(message),
    },
  );
  return { files, found: files.map(({ path }) => relative(root, path)), skipped, errors };
}

test("in a repository, git says which files there are", () => {
  const root = scratchFolder({
    ".gitignore": "build/\n*.gen.md",
    ...empty("new.md", "private.md", "a.gen.md", "build/tracked.md", "build/made.md", "nested/a.md", "é/é.md"),
  });
  git(root, "init");
  git(root, "add", "--force", "build/tracked.md");
  git(join(root, "nested"), "init");
  writeFileSync(join(root, ".git/info/exclude"), "private.md");
  const { found, skipped } = find(root);
  expect(found).toEqual(["build/tracked.md", "new.md", "é/é.md"]);
  expect(skipped).toContain("nested: is a repository of its own");
  expect(find(root, ["**/*.md"]).found).toEqual(found);
  expect(find(root, ["private.md", "build/tracked.md", "nested"]).found).toEqual(["build/tracked.md", "nested/a.md"]);
});

test("a repository's configuration of git runs no program", () => {
  const root = scratchFolder(empty("a.md"));
  git(root, "init");
  git(root, "add", ".");
  git(root, "config", "core.fsmonitor", "touch ran #");
  expect([find(root).found, existsSync(join(root, "ran"))]).toEqual([["a.md"], false]);
});

test("where git cannot read the repository, its ignore files still hold", () => {
  const root = scratchFolder({ ".git/info/exclude": "a.md", ".gitignore": "b.md", ...empty("a.md", "b.md", "c.md") });
  expect(find(root).found).toEqual(["c.md"]);
});

test("a walk follows no link out of the project, or into what it leaves out", () => {
  const outside = scratchFolder(empty("a.md"));
  const root = scratchFolder({ "nlmspell.toml": 'ignorePaths = ["vendor/"]', ...empty("vendor/a.md", "text") });
  mkdirSync(join(root, "docs"));
  symlinkSync(join(outside, "a.md"), join(root, "docs/out.md"));
  symlinkSync("../vendor/a.md", join(root, "docs/vendored.md"));
  symlinkSync("../text", join(root, "docs/in.md"));
  symlinkSync("gone", join(root, "docs/.#lock.md"));
  expect(find(root)).toMatchObject({ found: ["docs/in.md"], errors: [] });
  expect(find(root, ["docs"]).found).toEqual([]);
  expect(find(root, ["docs/out.md"]).found).toEqual(["docs/out.md"]);
});

test.each([
  ["docs/**/*.md", ["docs/a.md", "docs/sub/b.md"]],
  ["docs/*", ["docs/a.md", "docs/c.txt", "docs/sub/b.md"]],
  ["{top,docs/c}.{md,txt}", ["docs/c.txt", "top.md"]],
  ["[id]/*.md", ["[id]/[a].md"]],
  ["[id]/[a].md", ["[id]/[a].md"]],
  ["*.tex", []],
])("the glob %s is expanded", (glob, found) => {
  const root = scratchFolder(empty("top.md", "docs/a.md", "docs/c.txt", "docs/d.png", "docs/sub/b.md", "[id]/[a].md"));
  const errors = found.length > 0 ? [] : [expect.stringContaining("matches no file")];
  expect(find(root, [glob])).toMatchObject({ found, errors });
});

test.each([
  ["nothing", {}, true],
  ["unknown formats", empty("a.xyz"), true],
  ["unknown formats, and what git ignores", { ".gitignore": "out/\n*.o", ...empty("a.xyz", "a.o", "out/a.md") }, true],
  ["unknown formats and a word list", { "nlmspell.toml": 'wordLists = ["w.txt"]', ...empty("w.txt", "a.xyz") }, true],
  ["an ignored folder of images", { "nlmspell.toml": 'ignorePaths = ["art/"]', ...empty("art/a.png") }, true],
  ["an ignored document", { "nlmspell.toml": 'ignorePaths = ["*.md"]', ...empty("a.md", "a.xyz") }, false],
  ["an ignored folder of documents", { "nlmspell.toml": 'ignorePaths = ["docs"]', ...empty("docs/a.md") }, false],
  ["only what git ignores", { ".gitignore": "out/", ...empty("out/a.md") }, false],
])("a folder with %s: whether that is an error", (_, files, isError) => {
  const errors = isError ? [expect.stringContaining("no file of a known format")] : [];
  expect(find(scratchFolder(files))).toMatchObject({ found: [], errors });
});

test("a nested nlmspell.toml keeps the ignorePaths of the root and of flags, and may take some back", () => {
  const root = scratchFolder({
    "nlmspell.toml": 'ignorePaths = ["docs/old/", "*.gen.md"]',
    "docs/nlmspell.toml": 'ignorePaths = ["/own.md", "!kept.gen.md"]',
    ...empty("docs/a.md", "docs/own.md", "docs/old/a.md", "docs/a.gen.md", "docs/kept.gen.md", "docs/flag.md"),
  });
  expect(find(root, ["docs", "docs/old/a.md"], { ignorePaths: ["docs/flag.md"] }).found).toEqual([
    "docs/a.md",
    "docs/kept.gen.md",
  ]);
});

test("the setting formats goes before a file's name", () => {
  const root = scratchFolder({
    "nlmspell.toml": '[formats]\n"*.mdoc" = "markdown"\n"paper/*.txt" = "latex"',
    ...empty("a.mdoc", "b.txt", "paper/c.txt"),
  });
  expect(find(root).files.map(({ format }) => format.languageIds[0])).toEqual(["markdown", "plaintext", "latex"]);
});

test("word lists and other checkers' settings are never among the files", () => {
  const root = scratchFolder({
    "z/cspell.yaml": "overrides: [{filename: none, dictionaryDefinitions: [{name: a, path: ../dictionary.txt}]}]",
    ".codespellrc": "[codespell]\nignore-words = allowed.txt",
    ...empty("a.md", "dictionary.txt", "allowed.txt", "cspell.config.js", ".cspell/terms.txt"),
  });
  expect(find(root).found).toEqual(["a.md"]);
  expect(find(root, ["allowed.txt"])).toMatchObject({ found: [], errors: [] });
});

test.each([
  ["cspell.json", '{"ignorePaths": ["vendor", "*.{gen,min}.md", "/docs/old/**", "**/tmp/**"]}'],
  [
    ".config/cspell.yaml",
    'ignorePaths: ["**/*.md", "!a.md", "vendor/*"]\noverrides: [{filename: "{vendor,docs/old}/**", enabled: false}]',
  ],
  [
    "_typos.toml",
    '[files]\nextend-exclude = ["vendor/", "docs/old"]\n[type.gen]\nextend-glob = ["*.gen.md"]\ncheck-file = false',
  ],
  [".codespellrc", "[codespell]\nskip = .*,vendor,\n  *.gen.md,./docs/o*"],
  ["pyproject.toml", '[tool.codespell]\nskip = ["./vendor/*", "*.[!m]en.md", "*/old"]'],
])("%s leaves paths out, in a walk and when they are named", (name, text) => {
  const names = ["a.md", "docs/a.md", "docs/b.gen.md", "docs/old/a.md", "vendor/a.md"];
  const root = scratchFolder({ [name]: text, ...empty(...names) });
  expect(find(root).found).toEqual(["a.md", "docs/a.md"]);
  expect(find(root, names).found).toEqual(["a.md", "docs/a.md"]);
});

test("the project's own files are not taken for others' by their names", () => {
  const own =
    `docs/pods/a.md docs/snapshots/a.md src/normalize.js src/licenses/a.py License.cs Notice.kt notice-board.md
    copyright-policy.md mpl_tips.md snap.md golden-path.md expected-behavior.md approved.md product_designer.md`.split(
      /\s+/,
    );
  const foreign = `Pods/a.md src/snapshots/a.md normalize.css LICENSE.md LICENSE-Eigen.txt license-mit.txt gpl-3.0.txt
    NOTICE.md LICENSES/a.txt a.snap.md a.approved.txt expected_output.txt a-expected.txt Form.Designer.cs`.split(/\s+/);
  expect(find(scratchFolder(empty(...own, ...foreign))).found.sort()).toEqual(own.sort());
});

test.each([
  [{ ".gitattributes": "*.js linguist-generated=false" }, "a.pb.js made.js src/a.js"],
  [{ ".gitattributes": "*.js -linguist-vendored" }, "src/a.js vendor/deep/lib.js"],
  [{ ".gitattributes": "*.js !linguist-vendored !linguist-generated" }, "src/a.js"],
  [{ ".gitattributes": "src/** linguist-vendored\n*.js -linguist-generated" }, "a.pb.js made.js"],
  [{ ".gitattributes": "* linguist-vendored=true\nsrc/* !linguist-vendored" }, "src/a.js"],
  [{ ".gitattributes": "[attr]theirs linguist-generated\nsrc/*.js theirs" }, ""],
  [{ ".gitattributes": "src/ linguist-vendored" }, "src/a.js"],
  [{ "vendor/deep/.gitattributes": "* -linguist-vendored" }, "src/a.js vendor/deep/lib.js"],
  [{ ".git/info/attributes": "a.js linguist-vendored" }, ""],
])("with %j, a walk reads what Linguist counts", (attributes, found) => {
  const files = { ...empty("a.pb.js", "src/a.js", "vendor/deep/lib.js"), "made.js": "// @generated", ...attributes };
  const root = scratchFolder(files);
  const foundIn = () => find(root).found.join(" ");
  if (".gitattributes" in attributes) expect(foundIn(), "without a repository").toBe(found);
  git(root, "init");
  expect(foundIn()).toBe(found);
});

test("a folder that an attribute marks is read when it is named", () => {
  const root = scratchFolder({ ".gitattributes": "theirs/** linguist-vendored", ...empty("a.md", "theirs/a.md") });
  expect([find(root).found, find(root, ["theirs"]).found]).toEqual([["a.md"], ["theirs/a.md"]]);
});

test("without git, no fix is sure where attributes may speak against it", () => {
  const root = scratchFolder({ ".gitattributes": "b.md linguist-vendored", ...empty("a.md") });
  const isBorrowed = () => find(root).files.map(({ project, path }) => project.preferencesFor(path).isBorrowed);
  expect(isBorrowed()).toEqual([false]);
  vi.stubEnv("PATH", root);
  expect(isBorrowed()).toEqual([true]);
  vi.unstubAllEnvs();
});
