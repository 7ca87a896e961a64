import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { nlmspell, offline, scratchFolder } from "../support/process.ts";

const NGRAM = ["--model", "ngram"];

test("prints the documented JSON, with offsets in UTF-16 and without the byte order mark", async () => {
  const cwd = scratchFolder({
    "a.md": "\ufeff# 😀\r\n\r\nI looked in the cupboard, but their was nothing left to eat.\r\n",
  });
  const { code, stdout } = await nlmspell(["check", "a.md", "--format", "json"], { cwd });
  expect(code).toBe(1);
  const finding = {
    start: 38,
    end: 43,
    line: 3,
    column: 31,
    text: "their",
    kind: "real-word",
    where: "prose",
    sure: true,
  };
  expect(JSON.parse(stdout)).toEqual({
    model: "smollm2-135m",
    files: [
      {
        path: "a.md",
        findings: [{ ...finding, confidence: expect.any(Number), suggestions: expect.arrayContaining(["there"]) }],
      },
    ],
  });
});

test("finds the errors of the README's example, and nothing else", async () => {
  const { stdout } = await nlmspell(["check", "examples/letter.md"]);
  const advice = stdout.matchAll(/'([^']*)'(?: should be|: [^']*[Dd]id you mean) '(.*)'/g);
  expect(Array.from(advice, ([, typed, meant]) => `${typed} -> ${meant}`)).toEqual([
    "form -> from",
    "their -> there",
    "some times -> sometimes",
    "then -> than",
    "recieve -> receive",
  ]);
});

test("exits 0 when all is clean", async () => {
  const cwd = scratchFolder({ "clean.md": "All is well.\n", "empty.txt": "" });
  expect(await nlmspell(["check", ...NGRAM], { cwd })).toMatchObject({ code: 0, stdout: "" });
});

test("reads every kind of format from the built bundle", async () => {
  const typo = "We recieve mail.\n";
  const names = ["a.md", "a.mdx", "a.tex", "a.typ", "a.rst", "a.adoc", "a.html", "COMMIT_EDITMSG", "README"];
  const cwd = scratchFolder({
    ...Object.fromEntries(names.map((name) => [name, typo])),
    "a.go": `// ${typo}`,
    "a.rb": `# ${typo}`,
  });
  expect(await nlmspell(["check", ...NGRAM], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("11 findings in 11 files"),
  });
});

test("reads stdin as plain text, or as the language given", async () => {
  const input = "```\nWe recieve mail.\n```\n";
  expect((await nlmspell(["check", "-", ...NGRAM], { input })).stdout).toContain("-:2:4: 'recieve'");
  expect((await nlmspell(["check", "-", "--language", "markdown", ...NGRAM], { input })).code).toBe(0);
});

test("without the neural model, the default falls back and says so, but a named one fails", async () => {
  const options = { env: offline(), input: "We recieve mail." };
  const fallback = await nlmspell(["check", "-", "--format", "json"], options);
  expect(JSON.parse(fallback.stdout).model).toBe("builtin");
  expect(fallback).toMatchObject({ code: 1, stderr: expect.stringContaining("builtin model runs") });
  for (const named of [
    ["--model", "smollm2-135m"],
    ["--runtime", "onnx"],
  ]) {
    expect(await nlmspell(["check", "-", ...named], options)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("HF_HUB_OFFLINE"),
    });
  }
});

test.each([
  [["check", "missing.md"], "missing.md: no such file"],
  [["check", "--formt", "json"], "unknown option '--formt'"],
  [["check", "--model", "huge"], "gpt2, builtin, ngram, unigram, or a folder"],
  [["check", "--language", "klingon"], "Use one of markdown, mdx"],
  [
    ["check", "latin1.txt"],
    "latin1.txt: is not valid UTF-8; save it as UTF-8, or name a document's encoding with --encoding",
  ],
  [["check", "--encoding", "ebcdic"], "such as utf-8"],
  [["check", "code/a.ini"], "a.ini: no format is known"],
  [["check", "image.txt"], "image.txt: holds NUL bytes"],
  [["check", "code"], "code: holds no file of a known format"],
  [["chekc"], "unknown command"],
  [["model", "remove", "ngram"], "cannot be removed"],
])("%j is exit 2 and one clear line", async (args, message) => {
  const cwd = scratchFolder({
    "latin1.txt": Buffer.from("café au lait", "latin1"),
    "image.txt": Uint8Array.of(1, 0, 2),
    "code/a.ini": "",
  });
  const { code, stdout, stderr } = await nlmspell(args, { cwd });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
});

test("a file that cannot be read does not stop the others, and still fails the run", async () => {
  const cwd = scratchFolder({ "a.md": "We recieve mail." });
  expect(await nlmspell(["check", "gone.md", "a.md", ...NGRAM], { cwd })).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("recieve"),
  });
});

test("has help and a version", async () => {
  expect(await nlmspell(["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  expect(await nlmspell(["fix", "--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--write") });
});
