import { expect, test } from "vitest";
import { openDocument, readerOf } from "../../../api/engine/check-document.ts";
import { type Format, formatOfDocument } from "../../../core/prose/formats.ts";
import { findWords } from "../../../core/prose/words.ts";
import { isOwnText } from "../../../core/safety/policy.ts";
import { readerFor } from "../../support/words.ts";

const RIGHT = { adress: "address", teh: "the", anythi: "anything", askin: "asking" };
const AFTER = "\n\nWe lost the adress of the house.\n";

/** For each misspelled word that is checked, whether it is protected. */
function protections(source: string, read) {
  const document = openDocument(source, read);
  return document.windows
    .filter(({ placed }) => placed.offset === 0)
    .flatMap((window) =>
      findWords(window.placed.paragraph)
        .filter(({ text }) => Object.hasOwn(RIGHT, text))
        .map(
          (span) =>
            !window.placed.paragraph.isCertain || !isOwnText({ document, window, span, right: RIGHT[span.text] }),
        ),
    );
}

async function protectionsBeforeTypo(language: string, source: string) {
  const marker = { python: "# ", rust: "// ", go: "// " }[language] ?? "";
  return protections(source + AFTER.replace("We", `${marker}We`), await readerFor(language));
}

test.each([
  ["latex", "\\begin{mine}\nMy adress is new.\n\\end{mine}"],
  ["text", 'She said "my adress is new" and left.'],
  ["text", "She said “my adress is new” and left."],
  ["text", "She said ‘it's my adress, and it's new’ and left."],
  ["text", "'I was goin' to the adress today,' he said."],
  ["text", "She said « my adress is new » and left."],
  ["text", "She said »my adress is new« and left."],
  ["text", "She said „my adress is new“ and left."],
  ["text", "She said `my adress is new' and `left'."],
  ["text", "She said ``my adress is new'' and left."],
  ["text", '"He said "my adress" to me," she said.'],
  ["text", '"It began here.\n\n"My adress was new.\n\n"And so it ended."'],
  ["text", '"It began here.\n\nMy adress was new.\n\nAnd so it ended."'],
  ["text", "‘It began here.\n\n‘My adress was new.\n\n‘And so it ended.’"],
  ["text", "— My adress is new, she said."],
  ["text", "Ann wrote:\n> My adress is new."],
  ["text", "Ann wrote:\n\n  My adress\n  is new."],
  ["text", "Your new adress\n==============="],
  ["text", "Rename the adress field."],
  ["text", "The old field is spelled adress on purpose."],
  ["text", "Some people put adress where we put address."],
  ["text", "People type teh for the."],
  ["text", "The word adress is old."],
  ["text", "navbar\nadress\ntooltip"],
  ["text", "I never said anythi— and there he stopped."],
  ["text", "Thanks for askin' about it."],
  ["markdown", "Your new adress\n---"],
  ["markdown", "> Quoted\nlazy adress line"],
  ["markdown", "- > An adress here"],
  ["markdown", "Home adress\n: Where one lives."],
  ["markdown", "<blockquote>\n\nMy adress is new.\n\n</blockquote>"],
  ["markdown", "{{< quote >}}\nMy adress is new.\n{{< /quote >}}"],
  ["markdown", "!!! quote\n\n    My adress is new."],
  ["markdown", "---\ntitle: My new adress\n---"],
  ["markdown", "Some write *adress* and ~~no adress~~ here."],
  ["markdown", "| Wrong | Right |\n|---|---|\n| an adress | an address |"],
  ["mdx", "## My new adress"],
  ["html", "<h2>My <b>new</b> adress</h2>"],
  ["html", "<dl><dt>Home adress<dd>Where one lives.</dl>"],
  ["html", "<p>She said <q>my adress is new</q> and &ldquo;the adress is old&rdquo;.</p>"],
  ["latex", "\\section*{My new adress}"],
  ["latex", "\\begin{quote}My adress is new.\\end{quote}"],
  ["latex", "She said ``my adress is new'' and \\enquote{the adress is old}."],
  ["latex", "\\item[Home adress] Where one lives."],
  ["typst", "== My new adress"],
  ["typst", "/ Home adress: Where one lives."],
  ["typst", "#quote(block: true)[My adress is new.]"],
  ["rst", "She wrote:\n\n   My adress is new.\n\n   So is the adress of Ann."],
  ["rst", ".. epigraph::\n\n   My adress is new."],
  ["rst", "home adress\n   Where one lives."],
  ["asciidoc", ".My new adress\nText."],
  ["asciidoc", "Home adress:: Where one lives."],
  ["asciidoc", "____\nFirst.\n\nMy adress is new.\n____"],
  ["asciidoc", "[quote,Ann]\nMy adress is new."],
  ["asciidoc", "[verse]\n--\nFirst.\n\nMy adress is new.\n--"],
  ["typst", "We have anythi#ending here."],
  ["typst", '#show: report.with(title: "My new adress")'],
  ["rust", "/** <blockquote>My adress is new.</blockquote> */"],
  ["gitcommit", "fixup! Keep the adress of the user"],
  ["gitcommit", "Subject\n\n> My adress is new."],
  ["rust", "/// # The new adress\n///\n/// > My adress is new."],
  ["python", "# Output: no such adress here"],
  ["markdown", "-----BEGIN PGP SIGNED MESSAGE-----\n\nMy adress is new.\n\n-----END PGP SIGNATURE-----"],
  ["markdown", "- Lee, A. and Kim, B. (2019). On the adress of a house. Housing, 4, 1-9."],
  ["markdown", "1. Ann Lee and Bo Kim. On the adress of a house. In Housing, 2019."],
  ["text", "[12] A. Lee. On the adress of a house. 2019."],
  ["text", "Lee AB, Kim B. On the adress of a house. Housing. 2019;4:1-9."],
  ["latex", "\\bibitem{lee} A.~Lee. On the adress of a house. Housing, 2019."],
  ["markdown", "See *On the adress of\na house* for more."],
  ["markdown", "See [On the adress of a house](https://example.org/1) for more."],
  ["rst", "See `On the adress of a house <https://example.org/1>`_ for more."],
  ["html", '<p>See <a href="https://example.org/1">On the adress of a house</a> for more.</p>'],
])("in %s, %j is protected, and the paragraph after it is not", async (language, source) => {
  const found = await protectionsBeforeTypo(language, source);
  expect(found).toEqual([...(source.match(/adress|teh|anythi|askin/g) ?? []).map(() => true), false]);
});

test.each([
  ["text", "It's the users' adress, and it isn't new."],
  ["text", "In the '90s the adress was new."],
  ["text", 'After "this" the adress is "that".'],
  ["text", 'The adress is on a 3" disk.'],
  ["text", "We put teh box on the table."],
  ["text", "Fix a typo. The adress is new."],
  ["markdown", 'Put `"` before the adress.'],
  ["markdown", "In March 2019 the adress of Lee and Kim was new."],
  ["markdown", "However, I moved in 2019, and the adress is new."],
  ["markdown", "*Note that the adress of the house is new.*"],
  ["markdown", "See [the list of every adress that we know](https://example.org/1)."],
  ["markdown", "> [!NOTE]\n> The adress is new."],
  ["html", "<p>{% if a %}A new adress{% endif %}</p>"],
  ["latex", "\\begin{itemize}\\item My adress is new.\\end{itemize}"],
  ["latex", "\\iffalse no \\else My adress is new. \\fi"],
  ["rst", "term\n   The adress is new."],
  ["rst", "- One.\n\n  The adress is new."],
  ["rst", ".. note::\n\n   The adress is new."],
  ["asciidoc", "Term:: The adress is new."],
  ["text", "Type `hello' at the adress and then `bye'."],
  ["python", "# Type `hello' at the adress and then `bye'."],
])("in %s, %j is not protected", async (language, source) => {
  expect(await protectionsBeforeTypo(language, source)).toEqual([false, false]);
});

test.each([
  ["markdown", '<video\n  class="an adress here"\n\n  @click="go"\n></video>'],
  ["markdown", 'See <a\n  class="an adress here"\n>this</a> and <a\n  class="an adress here"\n>that</a>.'],
  ["markdown", '{% include figure\n\n  class="an adress here"\n%}'],
  ["markdown", "<table><tr><td><pre>\none\n\nan adress here\n</pre></td></tr></table>"],
  ["mdx", "<pre>\none\n\nan adress here\n</pre>"],
  ["html", "<p>Some adress{% if many %}es{% endif %} and an adress<%= ending %>.</p>"],
  ["latex", "\\iffalse \\ifx a b \\fi \\fill\n\nan adress here \\fi"],
  ["latex", "\\lstnewenvironment{mine}{}{}\n\\begin{mine}\nan adress here\n\\end{mine}"],
  ["latex", "\\begin{pycode}\nan adress here\n\\end{pycode}"],
  ["rst", "It says::\n\n$ an adress here\n$ an adress there"],
  ["asciidoc", ".Title\n an adress here"],
  ["go", "// Unordered output:\n// an adress here\n//\n// an adress there"],
  ["rust", "f(); //~ ERROR no such adress in this scope"],
])("in %s, %j is not prose", async (language, source) => {
  expect(await protectionsBeforeTypo(language, source)).toEqual([false]);
});

test.each([
  ["/a/setup.cfg", true],
  ["/a/Procfile", true],
  ["/a/requirements.txt", true],
  ["/a/notes.txt", false],
  ["/a/README", false],
  ["Untitled-1", false],
  ["/", false],
])("whether all is protected in %s, which an editor calls plain text: %s", async (path, expected) => {
  expect(protections(AFTER, await readerOf(formatOfDocument("plaintext", path) as Format))).toEqual([expected]);
});
