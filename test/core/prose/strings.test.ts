// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, test } from "vitest";
import { corrected, findings } from "../../support/check.ts";
import { wordsOf } from "../../support/words.ts";

const STRINGS = { check: ["string"] };

describe.each(["\n", "\r\n"])("with %j line ends", (ending) => {
  test.each([
    [
      "javascript",
      "f('Could not\\nread %s now', `Found ${n} new categor${s} here`)",
      "Could not read now | Found new here",
    ],
    [
      "javascript",
      'f(`One thing ${a ? "inner text" : ""} and more`, "Some new categor" + end)',
      "One thing | inner text | and more | Some new",
    ],
    [
      "typescriptreact",
      '<p className="big red box" title="A title">Hello {name}, and <b>more</b> <code>not this</code></p>',
      "A title | Hello and | more",
    ],
    [
      "python",
      'f(f"Got {a!r} from them", "Use %(name)s or {0} here", b"x")\nx = """One block.\n\nAnd another."""',
      "Got from them | Use or here | One block | And another",
    ],
    [
      "rust",
      'fn f() { g("Took {:?} in all", r#"A raw one"#); }\n#[cfg(test)]\nmod t { const A: &str = "not this"; }',
      "Took in all | A raw one",
    ],
    ["go", 'package a\nvar a, b = f("cannot open %q: %w"), `A raw one`', "cannot open | A raw one"],
    ["c", 'void f() { g("Line %-5d is\\tlong\\n", R"(A raw one)"); }', "Line is long | A raw one"],
    ["csharp", 'class A { string a = $"Got {n} of them", b = @"A raw one"; }', "Got of them | A raw one"],
    ["java", 'class A { String a = "It\\\'s here", b = """\n  A text block"""; }', "It\\'s here | A text block"],
    ["ruby", 'puts "Got #{n} of them"\nputs <<~T\n  A long one\nT\n', "Got of them | A long one"],
    ["shellscript", "echo \"Got $n of $(cat a) them\"; echo 'A raw one'", "Got of them | A raw one"],
    ["php", "<?php f(\"Got $n of them\", 'A raw one');", "Got of them | A raw one"],
    ["kotlin", 'f("Got ${g("a")} of $n things", \'"\')', "Got of things"],
    [
      "json",
      '["{n, plural, one {# new file} other {# new files}}", "{n} items", "NOT A FILE"]',
      "new file | new files | items | NOT A FILE",
    ],
    ["swift", 'f("Got \\(n) of them")', "Got of them"],
  ])("the prose in the strings of %s", async (language, source, words) => {
    expect(await wordsOf(language, source.replaceAll("\n", ending), STRINGS)).toBe(words);
  });
});

test.each([
  'a = { "some key": 1, b: "some_name" }; c["other key"]; if (d === "some value");',
  'f("/some path/to a/file.txt", "https://a.example/b c", "--some-flag --other")',
  'f("SELECT name FROM users WHERE id = 1", "select name, age from users", "insert into users values (1)")',
  'f("^some words$", "\\\\d+ some words"); new RegExp("some words"); a.split("some words")',
  'f("git commit everything", "break case catch continue default delete else finally")',
  'import { test } from "vitest";\nconst input = "some words";',
  'assertEqual(a, "some words")',
])("%s holds no prose", async (source) => {
  expect(await wordsOf("javascript", source, STRINGS)).toBe("");
});

test("the title of a test is prose", async () => {
  expect(await wordsOf("javascript", 'it("does this", () => f("some words"))', STRINGS)).toBe("does this");
});

test("a finding says where it is, and is sure only in a comment", async () => {
  const source = '// We recieve the mail every day.\nconst lastMesage = "We did not recieve the mail.";\n';
  const found = await findings(source, { language: "javascript", model: "ngram" });
  expect(found.map(({ where, sure }) => [where, sure])).toEqual([
    ["comment", true],
    ["identifier", false],
    ["string", false],
  ]);
  const few = await findings(source, { language: "javascript", model: "ngram", preferences: { check: ["string"] } });
  expect(few.map(({ where }) => where)).toEqual(["string"]);
});

test.each([
  ["javascript", "f('It doesnt work at all')"],
  ["shellscript", "echo 'It doesnt work at all'"],
  ["yaml", "a: 'It doesnt work at all'"],
  ["python", "f(f\"{g('It doesnt work at all')}\")"],
])("an apostrophe that could end a string of %s is offered, and not written", async (language, source) => {
  const options = { language, model: "ngram" };
  expect(await findings(source, options)).toMatchObject([{ text: "doesnt", manual: true }]);
  expect(await corrected(source, options)).toBe(source);
});
