import { describe, expect, test } from "vitest";
import { corrected, findings } from "../../support/check.ts";
import { readerFor, wordsOf } from "../../support/words.ts";

const notebook = (cells, language = "python") =>
  JSON.stringify(
    {
      cells: cells.map(([type, source]) => ({ cell_type: type, source, outputs: [{ text: ["not this"] }] })),
      metadata: { kernelspec: { language } },
    },
    null,
    1,
  );

describe.each(["\n", "\r\n"])("with %j line ends", (ending) => {
  test.each([
    [
      "json",
      '// One\n{ "some key": "Two {n} words\\nhere", "title": "Three", "a": ["a-b", "/a/b"], "scripts": { "a": "not this" } }',
      "One | Two words here | Three",
    ],
    [
      "yaml",
      "# One\ninfo:\n  description: |\n    Two `no` # words\n\n    ```\n    not this\n    ```\n  run: not this\n  a: 'Three # words' # Four\n# port: abc\n---\n- Five more\n  words",
      "One | Two words | Three words | Four | Five more words",
    ],
    [
      "toml",
      '# One\n[a]\n"some key" = "Two # words"\nauthors = [\n  "Not This",\n]\nb = """\nThree words"""\n[scripts]\nc = \'not this\'',
      "One | Two words | Three words",
    ],
    [
      "vue",
      '<template>\n  <!-- One -->\n  <p v-if="a > b" title="Two">Three {{ a < b }} <b>words</b></p>\n</template>\n<script setup lang="ts">\n// Four\nf<A>("Five words")\n</script>\n<style>\n/* Six */\na { color: red }\n</style>',
      "One | Two | Three words | Four | Five words | Six",
    ],
    [
      "svelte",
      "<script>\n// One\n</script>\n{#if a > b}\n<p on:click={() => a > b}>Two {name} words</p>\n{:else}Three{/if}",
      "One | Two words | Three",
    ],
    [
      "astro",
      "---\n// One\nconst a = 1;\n---\n<h1>Two</h1>\n{list.map((one) => <li>Three {one}</li>)}",
      "One | Two | Three",
    ],
    [
      "org",
      "#+TITLE: One\n#+OPTIONS: toc\n* TODO Two :tag:\n:PROPERTIES:\n:ID: abc\n:END:\nThree =no= /more/\n[[abc][words]].\n#+begin_src sh\nnot this\n\nnor this\n#+end_src\n# no\n- [ ] Four\n| Five | Six |",
      "One | Two | Three more words | Four | Five | Six",
    ],
    [
      "po",
      'msgid ""\nmsgstr ""\n"Language: de\\n"\n\n#. One\n#: a.c:1\nmsgctxt "not this"\nmsgid ""\n"Two %s "\n"words\\n"\nmsgstr "Nicht dies"\n#~ msgid "nor this"',
      "One | Two words",
    ],
    ["po", 'msgid ""\nmsgstr ""\n"Language: en_GB\\n"\nmsgid "One"\nmsgstr "Two"', "One | Two"],
    [
      "bibtex",
      '@article{key,\n  author = {Not This},\n  title = {One {Two} $x$},\n  abstract = "Three\n words", url = {a?title={no}}\n}',
      "One Two | Three words",
    ],
    [
      "srt",
      "1\n00:00:01,000 --> 00:00:02,000\nOne <i>long</i>\n\n2\n00:00:03,000 --> 00:00:04,000\nsentence.\n- Two",
      "One long sentence | Two",
    ],
    ["vtt", "WEBVTT\n\nNOTE not this\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Abc>One.", "One"],
    ["kotlin", 'val a = "// no" // One\n/* Two /* nested */ words */', "One | Two nested words"],
    ["lua", 'a = "-- no" -- One\n--[[ Two\nlines ]]\nb = [[\n-- no\n]]', "One | Two lines"],
    ["sql", "SELECT 'a_b -- c_d' -- One\n/* Two */", "One | Two"],
    ["r", "#' One\na <- '# no' # Two", "One | Two"],
    ["haskell", "{-# LANGUAGE Abc #-}\n-- | One\na' = b --> c {- Two -}", "One | Two"],
    ["dockerfile", "# One\nRUN a # no", "One"],
    [
      "jupyter",
      notebook([
        ["markdown", ["One `no`\n", "sentence"]],
        ["code", ["%pip install abc\n", '"""Two"""\n', "# Three"]],
        ["code", "%%bash\n# no"],
        ["raw", "not this"],
      ]),
      "One sentence | Two | Three",
    ],
    ["jupyter", notebook([["code", "a <- 1 # One"]], "R"), "One"],
    ["jupyter", '{"cells": [{"cell_type": "markdown", "source": "One", "a": [NaN, -Infinity]}]}', "One"],
  ])("%s", async (language, source, words) => {
    const text = source.replaceAll("\n", ending);
    expect(await wordsOf(language, text)).toBe(words);
    expect((await readerFor(language))(text).notices ?? []).toEqual([]);
  });
});

test("a fix in a notebook changes only the word, and its finding names the cell", async () => {
  const source = notebook([
    ["code", "a = 1"],
    ["markdown", ['A "café" is here.\n', "We did not recieve\n", "the mail."]],
  ]).replace("é", "\\u00e9");
  const options = { language: "jupyter", model: "ngram" };
  expect(await findings(source, options)).toMatchObject([{ text: "recieve", cell: 2, where: "prose", sure: true }]);
  expect(await corrected(source, options)).toBe(source.replace("recieve", "receive"));
});

test.each([
  [
    "po",
    'msgid ""\nmsgstr ""\n"Language: en\\n"\nmsgid "We did not recieve the mail."\nmsgstr "We did not recieve it."',
    [false, false],
  ],
  ["bibtex", "@book{a, abstract = {We did not recieve the mail.}}", [false]],
  ["org", "* We did not recieve the mail\n#+begin_quote\nWe did not recieve the mail.\n#+end_quote", [false, false]],
  ["vue", "<template><p>We did not recieve the mail.</p></template>", [false]],
  ["json", '{ "a": "We did not recieve the mail." }', [false]],
])("which fixes are sure in %s", async (language, source, sure) => {
  expect((await findings(source, { language, model: "ngram" })).map((finding) => finding.sure)).toEqual(sure);
});

test.each([
  ["json", '{\n"a": ,\n}'],
  ["yaml", "a: 1\nb: c: d"],
  ["toml", "a = 1\nb = = 2"],
  ["python", "a = 1\ndef f(:\n  pass"],
  ["kotlin", "a\n/* open"],
  ["svelte", "<p></p>\n<script>let a = ;</script>"],
  ["po", 'msgid "a"\nmsgstr "open'],
  ["po", 'msgid "a"\nmsgstr "Of no known language"'],
  ["bibtex", "@a{b,\ntitle = {open\n@c{d}"],
  ["srt", "\nNo times"],
])("%s that does not parse gets a notice at its second line", async (language, source) => {
  const { notices } = (await readerFor(language))(source);
  expect(notices?.map(({ kind, span }) => [kind, source.slice(0, span?.start).split("\n").length])).toEqual([
    ["syntax", 2],
  ]);
});

test.each([
  ['{\n"cells": [\n<<<<<<< HEAD', /does not parse at line 3/],
  ['{"worksheets": []}', /version 4/],
])("the notebook %j is refused", async (source, message) => {
  await expect(wordsOf("jupyter", source)).rejects.toThrow(message);
});
