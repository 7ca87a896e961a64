import { describe, expect, test } from "vitest";
import { wordsOf } from "../../support/words.ts";

const raw = String.raw;
const DOCUMENTS: Record<string, [source: string, words: string][]> = {
  plaintext: [["One\ntwo\n \n    three `cde`\n- four\n2. five", "One two | three | four | five"]],
  markdown: [
    ["# Big title #\n\nOne\ntwo\n\nUnder\n-----", "Big title | One two | Under"],
    [
      "---\nslug: grdn\ntitle: 'My garden'\ndescription: >\n  All about\n  it\ntags: [grdn]\n---\nText",
      "My garden | All about it | Text",
    ],
    ['+++\ntitle = "My garden"\nslug = "grdn"\n+++\nText', "My garden | Text"],
    ["---\n\nA rule\n\n---\nText", "A rule | Text"],
    ["Hard\\\nbreak", "Hard break"],
    ["Run\n\n```sh\nzorb init\n\nzorb go\n```\n\n    indented code\n\nDone", "Run | Done"],
    ["````md\n```sh\nzorb\n```\n````\n\nDone", "Done"],
    ["> Quoted\n> on\n\n- [x] task\n- item\n\n  1. deep", "Quoted on | task | item | deep"],
    ["| Key | Use |\n|--|--|\n| `k` | a cell |", "Key | Use | a cell"],
    [
      "See [the guide](docs/gd.md 'ttl'), ![a cat](c.png) and [notes][nts].\n\n[nts]: http://x.org",
      "See the guide a cat and notes",
    ],
    ["See [frob] and [plain] and [[wki]].\n\n[frob]: http://x.org", "See and plain and"],
    [
      "A note[^nt] here.\n\n[^nt]: Its own text.\n\n    And more.\n[^b]: Short",
      "A note here | Its own text | And more | Short",
    ],
    ["Use `frob`s, <code>zorb</code>, $x_{ab}$, <http://x.org> or <b>bold</b> for $5 and $6", "Use or bold for and"],
    ["😀 caf&eacute; **Col**lected \\*star :thumbsup:", "caf&eacute; Col**lected star"],
    [
      '<details class="fld">\n<summary>More here</summary>\nSee `cde` and [this](x.md).\n</details>\n\n<!-- hiddn -->',
      "More here | See and this",
    ],
    [
      '!!! note "A title"\n\n    The body.\n\n        cde\n\n=== "Tab"\n    Inside\n\nAfter',
      "A title | The body | Tab | Inside | After",
    ],
    [
      ":::tip Some title\nThe body.\n:::\n\n> [!NOTE]\n> Mind it.\n\n```{note}\nAlso this.\n```",
      "Some title | The body | Mind it | Also this",
    ],
    [
      'Hello {{ usr nme }} and {% incl foo bar %} {{< rf "a b" >}} there {#frg}\n\n{% highlight c %}\n\nint wdth\n{% endhighlight %}\nEnd',
      "Hello and there | End",
    ],
    ["Sum\n\n$$\nabc def\n\n+ ghi\n$$\n\nand \\(xyz abc\\) too", "Sum | and too"],
  ],
  mdx: [
    [
      'import { Tbs } from "./tbs"\nexport const a = {\n\n  bcd: 1 }\n\n<Tbs val={{ a: "x > y" }}\n  lbl="abc def">\n    Some text {frob val} here {/* cmt */}\n</Tbs>',
      "Some text here",
    ],
  ],
  html: [
    [
      '<!doctype html><title>A page</title><style>p { colr: red }</style><script>if (a<b) foo bar</script><p class="ld">One <b>bo</b>ld<br>line<p>Two',
      "A page | One bo</b>ld line | Two",
    ],
    [
      '<td>apples</td><td>pears</td><img src="a b" alt="A cat"><pre>cde</pre>Use <code>zorb</code>s and <span lang="de">Haus</span>',
      "apples | pears | A cat | Use and | Haus",
    ],
    ['<a href="{{ url "x" }}">Go</a> {% if a > b %}there{% endif %} <?php echo foo ?> x<sub>ij</sub>', "Go there x"],
  ],
  latex: [
    [
      raw`\documentclass{artcl}\foo{abc def}\title{A title}` +
        "\n" +
        raw`\begin{document}\section[Shrt]{One}\label{sec one}Text % cmt` +
        "\ngoes on\n\nNext",
      "A title | One | Text goes on | Next",
    ],
    [
      raw`See \parencite[see][p.~3]{abc, def}, \textcites{ab cd}{ef gh}, \Cref{a b}, \gls{api}s and \qty{3}{kg per m} in \href{http://x.org/a%20b}{this page}.`,
      "See and in this page",
    ],
    [
      raw`A na\"ive caf\'{e} in Stra\ss e, \emph{very} hy\-phen\footnote{An aside.} 5\% more`,
      raw`A na\"ive caf\'{e} in Stra\ss e very hy\-phen An aside more`,
    ],
    [
      raw`Let $a bc$ and \[ de fg \] or \verb|hi jk| hold\begin{align*} lm no \end{align*} \begin{thm}[Main result] So \end{thm}`,
      "Let and or hold | Main result | So",
    ],
    [
      raw`\newcommand{\foo}[1]{abc def}\def\baz#1{ghi jkl}\mykey{abc}{def} and \mybox{Some real words} \includegraphics[wdth=1]{a b}`,
      "and Some real words",
    ],
    [
      raw`\begin{tabular}{ll rr} one & two \\ \hline \multicolumn{2}{ll cc}{three} \end{tabular}\begin{itemize}\item four \item five\end{itemize}`,
      "one | two three | four | five",
    ],
  ],
  typst: [
    [
      '#import "@preview/abc": def\n#set text(\n  fnt: "Abc Def",\n)\n= Title <lbl>\nSome *bold* _text_ at @ref, $a bc$ and `cde`. // cmt\n\n- item\n+ other /* a /* b */ c */',
      "Title | Some bold text at and | item | other",
    ],
    [
      'A #emph[small] #link("https://x.org/a")[link] by #auth.nme too\n\n#figure(image("a b.png"), caption: [A cat])\n#let f(x) = {\n  let abc = x\n\n  [Inner text]\n}\nEnd',
      "A small link by too | A cat | Inner text | End",
    ],
    ["Run\n```sh\nzorb\n\ninit\n```\nat https://x.org/abc now", "Run at now"],
  ],
  rst: [
    [
      "=====\nTitle\n=====\n\n.. _lbl:\n\nSome *text*\non ``cde``, :func:`frob`, :ref:`this page <lbl>`, `a link <http://x.org>`_, trgt_ and |sbst| [1]_.",
      "Title | Some text on this page a link and",
    ],
    [
      "Run::\n\n    zorb init\n\n    zorb go\n\nThen\n\n.. code-block:: sh\n   :captn: abc\n\n   zorb\n\n>>> frob\nabc\n\n.. a cmment\n   goes on\n\nEnd",
      "Run | Then | End",
    ],
    [
      ".. note:: Mind\n   this.\n\n   And that.\n\n.. function:: frob(abc, defg)\n   :noindx:\n\n   Does it.\n\n   :param abc: The first\n      one.\n   :type abc: strng",
      "Mind this | And that | Does it | The first one",
    ],
    [
      "- one\n  two\n- three::\n\n    cde\n\n  four\n\nterm\n  meaning\n\n.. [1] A note",
      "one two | three | four | term | meaning | A note",
    ],
    [
      "+-----+-----+\n| one | two |\n+-----+-----+\n\n=====  ====\nthree  four\n=====  ====",
      "one | two | three | four",
    ],
  ],
  asciidoc: [
    [
      "= Title\n:attr: abc \\\n  def\n\n[#lbl]\n== Part\n\nSome *bold*\n// cmt\n[.term]_text_ on `cde`, {attr}, +pss+ and kbd:[Ctrl abc].",
      "Title | Part | Some bold text on and",
    ],
    [
      "See xref:a.adoc[this page], https://x.org[a site^], <<lbl>> and <<lbl,that>>.footnote:[An aside.]",
      "See this page a site and that An aside",
    ],
    [
      ".A caption\n[source,sh]\n----\nzorb\n\ninit\n----\n<1> First\n\n////\nhiddn\n////\n\n ltrl text\n\n[source]\nzorb go\n\nimage::a.png[A cat,200]\ninclude::abc.adoc[tg=x]",
      "A caption | First | A cat",
    ],
    [
      'NOTE: Mind it\n\n====\n* one\n* two\n====\n\nterm:: meaning\n\n[cols="1,1"]\n|===\n|three 2+|four\nm|cde\n|===',
      "Mind it | one | two | term meaning | three | four",
    ],
  ],
  adoc: [['[cols="1m,2*"]\n|===\n|abc |one |two\n\n|def\n2+|three\n|ghi d|four\n|===', "one | two | three | four"]],
  gitcommit: [
    [
      "fix(prsr): stop a crash\n\nThe old code\nwas wrong.\n\n    zorb init\n\nSigned-off-by: Abc Def\n# On brnch\n# ------------------------ >8 ------------------------\nabc def",
      "stop a crash | The old code was wrong",
    ],
    ["Merge branch 'fx' into mn\n\nSome text\ndiff --git a/x b/x\n+abc def", "Some text"],
  ],
};

/** Each opens something that is never closed. */
const HALF_TYPED: Record<string, string[]> = {
  markdown: [
    "```sh\nzorb init",
    "<!-- abc",
    "<script>\nabc def",
    "$$\nabc def",
    "{% highlight c %}",
    "---\nslug: abc",
    "[](",
    "`",
    "<div",
    "{{",
  ],
  mdx: ["<Tbs a={", "{/* abc", "import {"],
  html: ["<!-- abc", "<script>\nabc def", '<a href="abc', "<code>", "<pre>", "<div", "<title>"],
  latex: [
    "$x",
    "$$x",
    "\\[x",
    "\\cite{abc",
    "\\emph{",
    "\\begin{equation} abc",
    "\\begin{verbatim}",
    "\\begin{",
    "\\foo[",
    "}",
  ],
  typst: ["$x", "`", "```sh\nzorb", "#foo(abc,", '#foo("abc', "#let x = {", "/* abc", "#emph[", "]"],
  rst: ["``", ":ref:`", ".. code-block::", "*"],
  asciidoc: ["----\nzorb init", "////", "`", "|===", "xref:a.adoc["],
};

describe.each(["\n", "\r\n", "\r"])("with %j line ends", (ending) => {
  describe.each(Object.entries(DOCUMENTS))("%s", (language, documents) => {
    test.each(documents)("%j", async (source, words) => {
      expect(await wordsOf(language, source.replaceAll("\n", ending))).toBe(words);
    });
  });
});

describe.each(Object.entries(HALF_TYPED))("half-typed %s", (language, openers) => {
  test.each(openers)("%j neither hides the rest nor shows code", async (opener) => {
    const paragraph = language === "html" ? "<p>The rest is read.</p>" : "The rest is read.";
    expect(await wordsOf(language, `${opener}\n\n${paragraph}\n`)).toBe("The rest is read");
  });
});

test.each([
  ["markdown", "```sh\nzorb\n\nThe middle.\n\n```js\nfrob\n```\n\nThe end."],
  ["typst", "```sh\nzorb\n\nThe middle.\n\n```js\nfrob\n```\n\nThe end."],
  ["asciidoc", "----\nzorb\n\nThe middle.\n\n[source,js]\n----\nfrob\n----\n\nThe end."],
  ["latex", "\\begin{align} ab\n\nThe middle.\n\n\\begin{align} cd \\end{align}\n\nThe end."],
  ["html", "<!-- zorb\n<p>The middle.</p><!-- frob --><p>The end.</p>"],
])("in %s, an open block does not end at the next one", async (language, source) => {
  expect(await wordsOf(language, source)).toBe("The middle | The end");
});

test("one's own LaTeX macros and environments can be described", async () => {
  const source = raw`A \term{word} \note{not for this} \pair{a key}{here}\begin{proof}abc def\end{proof}`;
  const options = { latexMacros: { term: "p", note: "h", pair: "kp" }, latexEnvironments: ["proof"] };
  expect(await wordsOf("latex", source, options)).toBe("A word here");
});
