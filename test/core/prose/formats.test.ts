import { expect, test } from "vitest";
import { Engine } from "../../../api/engine/engine.ts";
import { readMarkdown } from "../../../core/prose/formats/markdown.ts";
import { formatOfDocument, formatOfScript } from "../../../core/prose/formats.ts";
import { findWords } from "../../../core/prose/words.ts";
import { applyReplacements } from "../../../core/span.ts";
import { readerFor, wordsOf } from "../../support/words.ts";

function rewritten(source: string, typed: string, meant: string, apostrophe = "'") {
  const [paragraph] = readMarkdown(source).paragraphs;
  const span = { start: paragraph.text.indexOf(typed), end: paragraph.text.indexOf(typed) + typed.length };
  return applyReplacements(source, [{ ...paragraph.toSource(span), text: paragraph.rewrite(span, meant, apostrophe) }]);
}

test.each([
  ["see https://x.org/recieve, me@x.org, /var/lgo, C:\\tmpp, a/b/c, ./rn and notes.md now", "see and now"],
  ["pass --dry-rn, -vv, $HME, @usr, #tgs, snake_cse, std::vec and frob(x) here", "pass and here"],
  ["the 3rd v2.1 9fadbec 3f2acbde-77ab-abcd-9fab job", "the job"],
  ["a well-known 32-bit read/write file(s) isn't 'quoted'", "a well known bit read write file isn't quoted"],
  ["wait--no...yes—maybe _stressed_ 本日 Дякуємо", "wait no yes maybe stressed"],
  ["he recieved [sic] an inter- national prize", "he sic an prize"],
])("only words are checked in %j", async (source, words) => {
  expect(await wordsOf("text", source)).toBe(words);
});

test("the model reads one plain line, with code in it", () => {
  const [paragraph] = readMarkdown("> The ﬁnal  cafe\u0301 *isn’t*\u00a0inter\u00adnal,\n> see `a  b`.").paragraphs;
  expect(paragraph.text).toBe("The final café isn't internal, see `a b`.");
});

test.each([
  ["**Col**lectd items", "Collectd", "Collected", "**Col**lected items"],
  ["a **te**h b", "teh", "the", "a **the** b"],
  ["the ﬁnall cafe\u0301e", "finall", "final", "the ﬁnal cafe\u0301e"],
  ["the ﬁrts one", "firts", "frost", "the frost one"],
  ["> left with\n> out keys", "with out", "without", "> left without keys"],
  ["> on th\n> ecat", "th ecat", "the cat", "> on the\n> cat"],
])("a fix in %j keeps markup and unchanged letters", (source, typed, meant, expected) => {
  expect(rewritten(source, typed, meant)).toBe(expected);
});

test("a new apostrophe takes the document's form", () => {
  expect(rewritten("it doesnt", "doesnt", "doesn't", "’")).toBe("it doesn’t");
});

test.each(["with [out](x)", "with _out_", "with  \nout", "with `x` out"])(
  "words are never joined across the markup in %j",
  (source) => {
    expect(findWords(readMarkdown(source).paragraphs[0]).map(({ followsWord }) => followsWord)).toEqual([false, false]);
  },
);

test.each([
  ["Markdown", "a", "markdown"],
  ["gfm", "a", "markdown"],
  ["plain-tex", "a", "latex"],
  ["LaTeX", "a", "latex"],
  ["git commit", "a", "git-commit"],
  ["scminput", "a", "git-commit"],
  ["c++-ts", "a", "cpp"],
  ["C#", "a", "csharp"],
  ["c", "a.md", "c"],
  ["text", "a", "plaintext"],
  ["plaintext", "/docs/a.typ", "typst"],
  ["mine", "C:\\docs\\README.MD", "markdown"],
  ["mine", "/.git/COMMIT_EDITMSG", "git-commit"],
  ["plaintext", "CMakeLists.txt", "cmake"],
  ["json", "a.ipynb", "jupyter"],
  ["ini", "a.ini", undefined],
])("the id %s with the name %s is %s", (id, path, name) => {
  expect(formatOfDocument(id, path)?.languageIds[0]).toBe(name);
});

test("a script is known by its first line", () => {
  const names = ["#!/bin/sh\n", "#!/usr/bin/env -S python3.12 -u\n", "#!/usr/bin/awk\n"].map(
    (text) => formatOfScript(text)?.languageIds[0],
  );
  expect(names).toEqual(["shellscript", "python", undefined]);
});

test("a document with more markup than memory allows is refused", () => {
  expect(() => readMarkdown("| a | b |\n".repeat(300_000))).toThrow("over the limit of 1,000,000");
});

const engine = new Engine({ workload: "editor", onNotice() {} });

test.each([
  ["html", '<p title="Some words here">One long sentence &amp; another one.</p>\n'],
  ["python", '# One comment\n\n## and another\ndef f(a):\n    """A docstring."""\n'],
])("two long documents in %s can be read in slices at the same time", async (language, block) => {
  const read = await readerFor(language);
  const counts = [2000, 1500];
  const textsOf = async (source: string) => (await engine.parse(source, read)).windows.map(({ placed }) => placed.text);
  const once = await textsOf(block);
  expect(once).not.toEqual([]);
  expect(await Promise.all(counts.map((count) => textsOf(block.repeat(count))))).toEqual(
    counts.map((count) => Array(count).fill(once).flat()),
  );
});

test("reading in slices stops when it is aborted", async () => {
  const reading = engine.parse("Some words.\n\n".repeat(50_000), readMarkdown, { signal: AbortSignal.abort() });
  await expect(reading).rejects.toMatchObject({ name: "AbortError" });
});

test("each line of a run of Python comments is a comment, unless it lies in a string", async () => {
  const source = '# one two\n  # three\n\n# four\na = """\n# no\n# never"""\n# five\n';
  expect(await wordsOf("python", source, { check: ["comment"] })).toBe("one two three | four | five");
});
