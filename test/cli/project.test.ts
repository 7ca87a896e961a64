import { appendFileSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { commitAll, nlmspell, offline, run, scratchFolder } from "../support/process.ts";

const TYPO = "We recieve mail.\n";
const NGRAM = { "nlmspell.toml": 'model = "ngram"\n' };

async function flagged(cwd: string, args: string[] = [], env = {}) {
  const { stdout, stderr } = await nlmspell(["check", "--format", "json", ...args], { cwd, env });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).files.flatMap(({ path, findings }) => findings.map(({ text }) => `${path} ${text}`));
}

async function git(cwd: string, ...args: string[]) {
  const { code, stderr } = await run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
  });
  expect(code, stderr).toBe(0);
}

test("a walk follows the ignore rules, names what it skips, and holds for named paths", async () => {
  const cwd = scratchFolder({
    "nlmspell.toml": 'model = "ngram"\nignorePaths = ["vendor/"]',
    ".gitignore": "build/\r\n*.gen.md\r\n",
    "docs/.gitignore": "!kept.gen.md\n",
    "docs/kept.gen.md": TYPO,
    "docs/a.gen.md": TYPO,
    "build/a.md": TYPO,
    "vendor/a.md": TYPO,
    "node_modules/a.md": TYPO,
    ".github/a.md": TYPO,
    "bin/tool": `#!/bin/sh\n# ${TYPO}`,
    "a.ini": TYPO,
    "video.ts": Uint8Array.of(71, 0, 1),
  });
  symlinkSync(cwd, join(cwd, "docs/loop"), "dir");
  expect(await flagged(cwd)).toEqual([".github/a.md recieve", "bin/tool recieve", "docs/kept.gen.md recieve"]);
  const { stderr } = await nlmspell(["check", "--show-skipped"], { cwd });
  for (const line of [
    "build: ignored by .gitignore",
    "vendor: ignored by the setting",
    "a.ini: no format",
    "video.ts: holds NUL",
    "loop: is a link",
  ])
    expect(stderr).toContain(line);

  const named = await nlmspell(["check", "build/a.md", "vendor/a.md"], { cwd });
  expect(named).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("skipped build/a.md") });
});

test("word lists come from the user, the nearest project and cspell; --strict reads only the project's", async () => {
  const cwd = scratchFolder({
    ...NGRAM,
    ".nlmspell-words.txt": "\ufeff# beleive\r\n  Recieve  # ours\r\n",
    "cspell.json":
      '{ // ours\n"words": ["seperate",], "flagWords": ["mail"], "dictionaryDefinitions": [{"path": "./more.txt"}]}',
    "more.txt": "occured\n",
    "a.md": "We recieve mail, seperate it and beleive that we acheive much. It occured to us.",
    "sub/.nlmspell-words.txt": "",
    "sub/b.md": "We recieve it.",
  });
  const env = { NLMSPELL_CONFIG_DIR: scratchFolder({ "words.txt": "acheive\n" }) };
  expect(await flagged(cwd, ["a.md", "sub"], env)).toEqual(["a.md mail", "a.md beleive", "sub/b.md recieve"]);
  expect(await flagged(cwd, ["a.md", "--strict"], env)).toEqual(["a.md mail", "a.md beleive", "a.md acheive"]);
});

test("a project's settings go before the user's but for the model, and flags before both", async () => {
  const cwd = scratchFolder({
    "nlmspell.toml": 'dialect = "uk"\nmodel = "unigram"',
    "a.md": "The color of the centre.",
  });
  const env = { NLMSPELL_CONFIG_DIR: scratchFolder({ "nlmspell.toml": 'dialect = "us"\nmodel = "ngram"' }) };
  expect(await flagged(cwd, [], env)).toEqual(["a.md color"]);
  expect(await flagged(cwd, ["--dialect", "us"], env)).toEqual(["a.md centre"]);
  expect((await nlmspell(["check"], { cwd, env })).stderr).toContain("checked with ngram");
});

test.each([
  ["nlmspell.toml", 'dialekt = "us"', 'there is no setting "dialekt"'],
  ["nlmspell.toml", 'dialect = "nz"', '"dialect" needs one of any, us, uk, ca, au, oxford, not "nz"'],
  ["nlmspell.toml", 'model = "../folder"', '"model" needs one of'],
  ["nlmspell.toml", 'ignorePaths = "build"', '"ignorePaths" needs a list'],
  ["nlmspell.toml", '[latexMacros]\nterm = "prose"', '"latexMacros" needs a letter'],
  ["nlmspell.toml", "\ndialect = us", 'line 2, "dialect = us"'],
  [".nlmspell-ignore.jsonl", "# ours\n<<<<<<< HEAD", "line 2 is not JSON"],
  ["cspell.json", '{"words": "one"}', '"words" must be'],
])("a fault in %s names the file and the cause: %j", async (name, text, cause) => {
  const { code, stdout, stderr } = await nlmspell(["check"], {
    cwd: scratchFolder({ [name]: text, "a.md": TYPO, "b.md": TYPO }),
  });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(`${name}: `)]);
  expect(stderr).toContain(cause);
});

test("a baseline silences today's findings, and forgets those that were mended", async () => {
  const cwd = scratchFolder({
    ...NGRAM,
    ".nlmspell-ignore.jsonl": "# ours",
    "docs/a.md": `${TYPO}\nThey seperate it.\n`,
  });
  expect((await nlmspell(["check", "--update-baseline"], { cwd })).code).toBe(0);
  expect(await flagged(join(cwd, "docs"))).toEqual([]);
  writeFileSync(join(cwd, "docs/a.md"), "I beleive it.\n\nWe\nrecieve mail.\n");
  expect(await flagged(cwd)).toEqual(["docs/a.md beleive"]);
  await nlmspell(["check", "--update-baseline"], { cwd });
  expect(readFileSync(join(cwd, ".nlmspell-ignore.jsonl"), "utf8")).toBe(
    '# ours\n{"path":"docs/a.md","before":"we","word":"recieve","after":"mail"}\n{"path":"docs/a.md","before":"i","word":"beleive","after":"it"}\n',
  );
});

test("--since checks new and changed paragraphs, not moved or wrapped ones", async () => {
  const long = `${TYPO}\n${"This paragraph is here to be found again.\n\n".repeat(5)}`;
  const cwd = scratchFolder({
    ...NGRAM,
    "same.md": TYPO,
    "é dited.md": `${TYPO}\nThey seperate it.\n`,
    "old.md": long,
  });
  await git(cwd, "init");
  await git(cwd, "add", ".");
  await git(cwd, "commit", "-m", "First");
  writeFileSync(join(cwd, "é dited.md"), "They seperate it now.\n\nWe recieve\nmail.\n");
  writeFileSync(join(cwd, "untracked.md"), TYPO);
  renameSync(join(cwd, "old.md"), join(cwd, "renamed.md"));
  appendFileSync(join(cwd, "renamed.md"), "I beleive it.\n");
  await git(cwd, "add", "old.md", "renamed.md");
  expect(await flagged(cwd, ["--since", "HEAD"])).toEqual([
    "renamed.md beleive",
    "untracked.md recieve",
    "é dited.md seperate",
  ]);
  expect(await nlmspell(["check", "--since", "nowhere"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nowhere"),
  });
});

test("--fail-on sets what fails, and --strict refuses the fallback", async () => {
  const cwd = scratchFolder({ "a.md": TYPO });
  const code = async (...args: string[]) => (await nlmspell(["check", ...args], { cwd, env: offline() })).code;
  expect([
    await code("--fail-on", "sure"),
    await code("--fail-on", "none"),
    await code("--fail-on", "sure", "--model", "unigram"),
    await code("--strict"),
  ]).toEqual([1, 0, 0, 2]);
});

test("fix --interactive accepts, chooses, skips, adds and ignores", async () => {
  const lines = [
    "We recieve mail.",
    "It is teh end.",
    "They seperate it.",
    "I beleive it.",
    "You beleive it.",
    "We acheive much.",
    "It occured to us.",
  ];
  const cwd = scratchFolder({ ...NGRAM, "a.md": lines.join("\n\n") });
  const { code, stdout } = await nlmspell(["fix", "--interactive", "a.md"], { cwd, input: "y\nwhat\n2\ns\na\ni\nq\n" });
  expect(code).toBe(0);
  const second = /1 'the' {2}2 '(.*?)'/.exec(stdout)?.[1] as string;
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(
    lines.join("\n\n").replace("recieve", "receive").replace("teh", second),
  );
  expect(readFileSync(join(cwd, ".nlmspell-words.txt"), "utf8")).toBe("beleive\n");
  expect(await flagged(cwd)).toEqual(expect.arrayContaining(["a.md seperate", "a.md occured"]));
  expect(await flagged(cwd)).not.toContain("a.md acheive");
});

test("the commit-message hook checks its file, whatever is ignored", async () => {
  const cwd = scratchFolder({ "nlmspell.toml": 'model = "ngram"\nignorePaths = [".*"]', ".gitignore": ".*" });
  await git(cwd, "init");
  writeFileSync(join(cwd, ".git/COMMIT_EDITMSG"), TYPO);
  expect(await flagged(cwd, [".git/COMMIT_EDITMSG"])).toEqual([".git/COMMIT_EDITMSG recieve"]);
});

test("runs with no home folder", async () => {
  const preload = 'require("os").homedir = () => { throw new Error("no home"); };';
  const cwd = scratchFolder({ ...NGRAM, "a.md": "All is well.", "no-home.cjs": preload });
  const unset = { HOME: undefined, NLMSPELL_CONFIG_DIR: undefined, NLMSPELL_CACHE_DIR: undefined };
  const env = { ...unset, TMPDIR: cwd, NODE_OPTIONS: "--require ./no-home.cjs" };
  expect(await nlmspell(["check", "a.md"], { cwd, env })).toMatchObject({ code: 0 });
});

test("--stdin-filename gives stdin its format, settings and ignores, and ignored text comes back as it is", async () => {
  const cwd = scratchFolder({
    "nlmspell.toml": 'model = "ngram"\nignorePaths = ["old/"]\n[[overrides]]\npaths = ["new/"]\nbannedWords = ["mail"]',
  });
  const input = `${TYPO}\n    seperate\n`;
  const named = (command: string, name: string) => nlmspell([command, "-", "--stdin-filename", name], { cwd, input });
  expect((await named("check", "new/a.md")).stdout.match(/^\S+ '\w+'/gm)).toEqual([
    "new/a.md:1:4: 'recieve'",
    "new/a.md:1:12: 'mail'",
  ]);
  expect(await named("fix", "old/a.md")).toMatchObject({ code: 0, stdout: input });
});

test("ignorePatterns silences what it matches", async () => {
  const cwd = scratchFolder({
    "nlmspell.toml": `model = "ngram"\nignorePatterns = ['^Wrong: .*']`,
    "a.md": `Wrong: We seperate it.\r\n${TYPO}`,
  });
  expect(await flagged(cwd)).toEqual(["a.md recieve"]);
});

test("the setting `check` chooses the kinds of text, and a later value replaces an earlier one", async () => {
  const source = `// ${TYPO}\nconst lastMesage = "A seperate box.";\n`;
  const cwd = scratchFolder({
    "nlmspell.toml":
      'model = "ngram"\ncheck = ["comment"]\n[[overrides]]\npaths = ["b.js"]\ncheck = ["string", "identifier"]',
    "a.js": source,
    "b.js": source,
    "c.md": TYPO,
  });
  expect(await flagged(cwd)).toEqual(["a.js recieve", "b.js Mesage", "b.js seperate"]);
});

test("a baseline holds identifiers and strings, and keeps them when it is updated", async () => {
  const cwd = scratchFolder({ ...NGRAM, "a.js": 'const lastMesage = "A seperate box.";\n' });
  for (const _ of [1, 2]) await nlmspell(["check", "--update-baseline"], { cwd });
  expect(await flagged(cwd)).toEqual([]);
});

test("minified, generated and lock files are skipped and listed, and a file that does not parse is named", async () => {
  const cwd = scratchFolder({
    ...NGRAM,
    "a.go": `// Code generated by a tool. DO NOT EDIT.\n\n// ${TYPO}\npackage a`,
    "b.js": `/* ${TYPO} */\n${"a=f(b);".repeat(200)}`,
    "c.py": `# ${TYPO}\nprint("""\n# Code generated by a tool. DO NOT EDIT.""")`,
    "d.json": `{\n"a": "${TYPO}" "b"`,
    "large.json": JSON.stringify(Array(60_000).fill(TYPO), null, 1),
    "package-lock.json": JSON.stringify({ description: TYPO }),
    "_typos.toml": `# ${TYPO}`,
    "test/fixtures/e.yaml": `a: ${TYPO}`,
  });
  expect(await flagged(cwd)).toEqual(["c.py recieve", "d.json recieve"]);
  const { stderr } = await nlmspell(["check", "--show-skipped"], { cwd });
  for (const line of [
    "a.go: is generated",
    "b.js: is minified",
    "large.json: is data of more than 1 MB",
    "package-lock.json: is a lock",
    "d.json:2: The file could not be parsed",
  ])
    expect(stderr).toContain(line);
  expect(await flagged(cwd, ["a.go", "--language", "go"])).toEqual(["a.go recieve"]);
});

test("the text output names a notebook's cell", async () => {
  const cells = [[], [TYPO]].map((source) => ({ cell_type: "markdown", source }));
  const cwd = scratchFolder({ ...NGRAM, "a.ipynb": JSON.stringify({ cells }) });
  expect((await nlmspell(["check"], { cwd })).stdout).toMatch(/^a\.ipynb:1:\d+: cell 2: 'recieve'/);
});

test("a walk passes over what is not the project's own in one line, and a named one gets no sure fix", async () => {
  const names = ["vendor/a.md", "LICENSE.md", "testdata/a.txt", "theirs/a.md", "made.md"];
  const files = Object.fromEntries([...names, "vendor/ours.md"].map((name) => [name, TYPO]));
  const attributes = "theirs/** linguist-vendored\nmade.md linguist-generated\nvendor/ours.md -linguist-vendored";
  const cwd = await commitAll(scratchFolder({ ...NGRAM, ...files, ".gitattributes": attributes }));
  expect(await flagged(cwd)).toEqual(["vendor/ours.md recieve"]);
  expect((await nlmspell(["check"], { cwd })).stderr.match(/passed over/gi)).toHaveLength(1);
  expect(await flagged(cwd, names)).toHaveLength(names.length);
  expect((await nlmspell(["fix", ...names], { cwd })).stdout).toBe("");
});

test("a folder that git ignores is checked when it is named, and a named file is not", async () => {
  const cwd = await commitAll(scratchFolder({ ...NGRAM, ".gitignore": "site", "site/a.md": TYPO }));
  expect([await flagged(cwd, ["site"]), await flagged(cwd)]).toEqual([["site/a.md recieve"], []]);
});

test("under --strict, a file that was read only in part is exit 2", async () => {
  const cwd = scratchFolder({ ...NGRAM, "a.kt": "val a = 1\n/* open" });
  const codes = [await nlmspell(["check"], { cwd }), await nlmspell(["check", "--strict"], { cwd })];
  expect(codes.map(({ code }) => code)).toEqual([0, 2]);
});

test.each([
  [
    "cspell.json",
    JSON.stringify({ ignoreRegExpList: [String(/^---[\s\S]*?---/g)] }),
    "a.md",
    `Fine.\n\n---\n\n${TYPO}\n---\n`,
    1,
  ],
  [".codespellrc", "[codespell]\nignore-regex = <[^>]*>", "a.txt", `One < two.\n${TYPO}Two > one.`, 1],
  [
    "cspell.yaml",
    "ignoreRegExpList: [a]\npatterns: [{name: a, pattern: [b]}, {name: b, pattern: We.*}]",
    "a.md",
    TYPO,
    0,
  ],
  ["typos.toml", "[type.md]\ncheck-file = false", "a.markdown", TYPO, 0],
])("%s with %j is read as its own checker reads it", async (name, settings, file, text, count) => {
  expect(await flagged(scratchFolder({ ...NGRAM, [name]: settings, [file]: text }))).toHaveLength(count);
});

test("a known misspelling is reported however often a file or a project has it", async () => {
  const lines = Array.from({ length: 12 }, (_, index) => `key${index}: We recieve teh mesage number ${index}`);
  const files = Object.fromEntries([1, 2, 3, 4, 5].map((name) => [`${name}.md`, "We dont need it."]));
  const found = await flagged(scratchFolder({ ...NGRAM, ...files, "a.yaml": lines.join("\n") }));
  expect(["recieve", "dont"].map((word) => found.filter((one) => one.endsWith(word)).length)).toEqual([12, 5]);
});

test("a known misspelling is not sure where several files have it as a name, but is where they only repeat it", async () => {
  const text = "Keep each of these in a seperate list.\n\nWe recieve mail from the server.\n";
  const others = [1, 2, 3].flatMap((name) => [
    [`${name}.py`, "seperate = 1\n"],
    [`${name}.md`, "recieve\n\nrecieve a\n\nrecieve b"],
  ]);
  const cwd = scratchFolder({ ...NGRAM, ...Object.fromEntries(others), "a.md": text, "b.md": "Not `recieve`." });
  const { stdout } = await nlmspell(["check", "--format", "json", "a.md"], { cwd });
  expect(JSON.parse(stdout).files[0].findings).toMatchObject([
    { text: "seperate", confidence: expect.closeTo(1, 1), sure: false },
    { text: "recieve", sure: true },
  ]);
});

test("on a shallow clone, --since says to fetch more", async () => {
  const origin = await commitAll(scratchFolder({ ...NGRAM, "a.md": TYPO }));
  writeFileSync(join(origin, "b.md"), TYPO);
  const cwd = scratchFolder();
  await run("git", ["clone", "--depth=1", pathToFileURL(await commitAll(origin)).href, "."], { cwd });
  expect((await nlmspell(["check", "--since", "HEAD~1"], { cwd })).stderr).toContain("git fetch");
});

test("macOS's files beside others are passed over, and CITATION.cff is YAML", async () => {
  const beside = Buffer.from("0005160700020000", "hex");
  const cwd = scratchFolder({
    ...NGRAM,
    ...Object.fromEntries(["._a.docx", "._b.epub", "__MACOSX/._c.md"].map((name) => [name, beside])),
    "CITATION.cff": `cff-version: 1.2.0\nauthors:\n  - family-names: Druskat\nabstract: ${TYPO}`,
  });
  expect(await flagged(cwd)).toEqual(["CITATION.cff recieve"]);
  expect((await nlmspell(["check", ".", "._a.docx"], { cwd })).code).toBe(1);
});
