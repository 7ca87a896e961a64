import { describe, expect, test } from "vitest";
import { wordsOf } from "../../support/words.ts";

describe.each(["\n", "\r\n"])("with %j line ends", (ending) => {
  test.each([
    [
      "javascript",
      'const a = "😀 // not this", r = /\\/\\/ nor/;\n// One sentence on\n// two lines.\n\n// Another\nf(`/* no */`); /* Last */',
      "One sentence on two lines | Another | Last",
    ],
    [
      "typescript",
      "/**\n * Adds {@link Foo} to pendCnt.\n *\n * @param {strng} abc - The first\n *   one.\n * @example\n * frob abc\n * @returns The sum.\n */\n// eslint-disable-next-line no-cnsl\n// @ts-expect-error\nlet a: B;",
      "Adds to | The first one | The sum",
    ],
    ["typescriptreact", "const a = <p>// not this {/* But this */}</p>;", "But this"],
    [
      "python",
      '#!/usr/bin/env python\n# -*- coding: utf-8 -*-\ndef f(abc):  # type: ignore\n    """Does it.\n\n    Args:\n        abc (strng): The first.\n\n    >>> frob(1)\n    abc\n\n    Run::\n\n        zorb init\n\n    :raises Err: If not.\n    """\n    x = """not this"""  # noqa: E501',
      "Does it | Args | The first | Run | If not",
    ],
    [
      "rust",
      '//! The crate.\n/// Makes a [`Foo`] or [Bar].\n///\n/// ```\n/// zorb init\n/// ```\nfn f<\'a>() { r#"// no"#; /* one /* two */ */ }',
      "The crate | Makes a or | one two",
    ],
    [
      "go",
      "//go:build lnx\n\n// Package abc helps.\n//\n//\tzorb init\npackage abc\n\nvar s = `// no` //nolint:errchk",
      "Package abc helps",
    ],
    [
      "c",
      '#include <a//b.h>\n/* Call flsh() now,\n * or never. */\n// int wdth = frob(abc);\n// if (abc) {\n// }\nchar *s = "/* no */";',
      "Call now or never",
    ],
    [
      "cpp",
      '/// \\brief Sums \\p abc up.\n/// \\param[in] abc The first.\nauto s = R"(// no)"; // NOLINT',
      "Sums up | The first",
    ],
    [
      "csharp",
      '/// <summary>Gets the <see cref="Abc"/> of <c>xyz</c>.</summary>\n/// <param name="abc">The first.</param>\nclass A { string s = @"// no"; }',
      "Gets the of | The first",
    ],
    [
      "java",
      "/** Gets {@code abc}.\n * <pre>\n * zorb init\n * </pre>\n * @author Abc Def\n * @throws IOErr if not\n */\nclass A {}",
      "Gets | if not",
    ],
    [
      "ruby",
      '# frozen_string_literal: true\n=begin\nA block.\n=end\ns = "#{a} # no" # Uses +abc+ here',
      "A block | Uses here",
    ],
    [
      "shellscript",
      '#!/bin/sh\n# shellcheck disable=SC1\necho $# "# no" a#b # But this\ncat <<E\n# nor this\nE\n',
      "But this",
    ],
    ["php", "<p># no</p><?php # One\n$a = '// no'; /** @param int $abc Two */", "One | Two"],
    ["css", 'a { content: "/* no */" } /* One */', "One"],
  ])("%s", async (language, source, words) => {
    expect(await wordsOf(language, source.replaceAll("\n", ending), { check: ["comment"] })).toBe(words);
  });
});

test.each([
  ["javascript", 'const a = "abc def\n// The rest.\nf(;\n'],
  ["typescript", "function f( {\n// The rest.\n"],
  ["python", "def f(:\n    x = 'abc def\n# The rest.\n"],
  ["c", "int f( {\n// The rest.\n"],
])("half-typed %s keeps its later comments", async (language, source) => {
  expect(await wordsOf(language, source)).toBe("The rest");
});

test("prose that ends like a statement is still prose", async () => {
  expect(await wordsOf("c", "// This is slow but safe;\n// type checks come later")).toBe(
    "This is slow but safe type checks come later",
  );
});
