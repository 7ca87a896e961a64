import { expect, test } from "vitest";
import { findWords } from "../../../core/prose/words.ts";
import {
  docx,
  field,
  fieldMark,
  odt,
  paragraph,
  proseOf,
  relationships,
  run,
  textBox,
  zipped,
} from "../../support/office.ts";

const SENTENCE = "The two teams work in the same street";
const style = (id: string, name: string, more = "") =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
const styled = (name: string, more = "") => docx(paragraph("Words", "A"), { styles: style("A", name, more) });
const textStyle = (properties: string) =>
  `<style:style style:name="T"><style:text-properties ${properties}/></style:style>`;
const embedding = (name: string, content: string) =>
  docx("", {}, { "word/_rels/document.xml.rels": relationships(["aFChunk", name]), [`word/${name}`]: content });
const wordsIn = async (name: string, bytes: Buffer) =>
  (await proseOf(name, bytes)).paragraphs
    .flatMap(
      (one) =>
        findWords(one)
          .map(({ text }) => text)
          .join(" ") || [],
    )
    .join(" | ");

test.each([
  [
    "a link and a form's answer",
    docx(paragraph(field("HYPERLINK x", run("Link ")) + field(" FORMTEXT ", run("answer")))),
    "Link answer",
  ],
  [
    "simple fields",
    docx(
      paragraph(
        `<w:fldSimple w:instr="HYPERLINK x">${run("Link ")}</w:fldSimple><w:fldSimple w:instr="REF x">${run("no")}</w:fldSimple>`,
      ),
    ),
    "Link",
  ],
  [
    "nested fields",
    docx(
      paragraph(field("TOC", `${field("PAGEREF", run("1"))}</w:p><w:p>${field("HYPERLINK", run("no"))}`)) +
        paragraph("After"),
    ),
    "After",
  ],
  [
    "alternative text",
    docx(paragraph('<w:r><w:rPr><w:noProof/></w:rPr><wp:docPr name="no" descr="A boat"/></w:r>')),
    "A boat",
  ],
  ["a text box in a run that is not proofread", docx(paragraph(textBox(paragraph("Boxed")))), "Boxed"],
  [
    "runs that are hidden or not proofread",
    docx(
      paragraph(
        ["<w:vanish/>", "<w:noProof/>", '<w:lang w:val="zxx"/>', '<w:vanish w:val="0"/>']
          .map((one, at) => run(at < 3 ? "no " : "yes", one))
          .join(""),
      ),
    ),
    "yes",
  ],
  ["a hidden paragraph mark", docx(`<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>${run("Shown")}</w:p>`), "Shown"],
  ["a tab to a position", docx(paragraph(`${run("report")}<w:r><w:ptab/></w:r>${run("draft")}`)), "report draft"],
  [
    "a content control's prompt",
    docx(`<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${paragraph("no")}</w:sdtContent></w:sdt>`),
    "",
  ],
  ["Code of Conduct", styled("Code of Conduct"), "Words"],
  ["Verbatim Quote", styled("Verbatim Quote"), "Words"],
  ["Postcode", styled("Postcode"), "Words"],
  ["Source Code", styled("Source Code"), ""],
  ["Python Code in Consolas", styled("Python Code", '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>'), ""],
  [
    "a style that is based on a later one",
    docx(paragraph("no", "A"), { styles: style("A", "Mine", '<w:basedOn w:val="B"/>') + style("B", "Code") }),
    "",
  ],
  [
    "references",
    docx(
      paragraph("References") +
        paragraph("Li (2001). On cells. Proc. Natl. Acad.") +
        paragraph("Next", "Heading1") +
        paragraph("In Natl in 2001"),
    ),
    "References | cells | Next | In Natl in",
  ],
  ["a reference in running text", docx(paragraph("Li, on cells. Nat Rev Immunol 2019;12:45.")), "on cells"],
  ["embedded HTML", embedding("a.html", "<p>One<br>two <code>no</code><p>Three &amp; four"), "One two | Three four"],
  [
    "embedded MHTML",
    embedding(
      "a.mht",
      "Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>Who=\r\nle</p>",
    ),
    "Whole",
  ],
])("Word: %s", async (_, bytes, expected) => {
  expect(await wordsIn("a.docx", bytes)).toBe(expected);
});

const PREFORMATTED = (text: string) => `<text:p text:style-name="Preformatted_20_Text">${text}</text:p>`;
test.each([
  [
    "headers and footers",
    odt("", {
      page: '<style:header><text:p>Top</text:p></style:header><style:footer-left style:display="false"><text:p>no</text:p></style:footer-left>',
    }),
    "Top",
  ],
  [
    "alternative text",
    odt("<text:p><draw:frame><svg:title>Boat</svg:title><svg:desc>At sea</svg:desc></draw:frame></text:p>"),
    "Boat | At sea",
  ],
  ["a preformatted body", odt(PREFORMATTED(SENTENCE) + PREFORMATTED("x = no();")), SENTENCE],
  ["a preformatted listing", odt(`<text:p>${SENTENCE}</text:p>${PREFORMATTED("not a word")}`), SENTENCE],
  [
    "no language",
    odt('<text:p>Yes <text:span text:style-name="T">no</text:span></text:p>', {
      styles: textStyle('fo:language="zxx" fo:country="none"'),
    }),
    "Yes",
  ],
  [
    "hidden text",
    odt('<text:p>Yes <text:span text:style-name="T">no</text:span></text:p>', {
      styles: textStyle('text:display="none"'),
    }),
    "Yes",
  ],
])("OpenDocument: %s", async (_, bytes, expected) => {
  expect(await wordsIn("a.odt", bytes)).toBe(expected);
});

test.each([
  ["a file of another kind", embedding("a.rtf", "{\\rtf1}"), "It embeds a file"],
  ["a field that is never closed", docx(paragraph(fieldMark("begin") + run("no"))), "could not be parsed"],
  ["a body that is not to be proofread", docx(paragraph(run("no", "<w:noProof/>"))), "not to be proofread"],
])("%s gets a notice", async (_, bytes, message) => {
  expect((await proseOf("a.docx", bytes)).notices).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test("paragraphs are counted from their heading, and a note or a box has the number of its paragraph", async () => {
  const second = paragraph(`${run("Two")}<w:r><w:footnoteReference w:id="7"/></w:r>${textBox(paragraph("Box"))}`);
  const body = `${paragraph("One")}<w:p/>${second}${paragraph("Next", "Heading1")}${paragraph("Three")}`;
  const bytes = docx(body, {
    footnotes: `<w:footnote w:id="7">${paragraph("Note")}</w:footnote>`,
    footer: paragraph("End"),
  });
  expect(
    Object.fromEntries((await proseOf("a.docm", bytes)).paragraphs.map(({ text, place }) => [text, place])),
  ).toEqual({
    One: { paragraph: 1 },
    Two: { paragraph: 2 },
    Box: { paragraph: 2, part: "text box" },
    Next: { part: "heading" },
    Three: { paragraph: 1 },
    Note: { paragraph: 2, part: "footnote" },
    End: { part: "footer" },
  });
});

test("a style makes a heading by its name or its base, but not in a table's head", async () => {
  const styles = style("A", "Mine", '<w:basedOn w:val="B"/>') + style("B", "heading 1") + style("C", "Table Heading");
  const { headings } = await proseOf("a.docx", docx(paragraph("One", "A") + paragraph("Two", "C"), { styles }));
  expect(headings).toHaveLength(1);
});

test("a fix may reach across runs, as one of a doubled word must", async () => {
  const { paragraphs } = await proseOf("a.docx", docx(paragraph(run("in the ") + run("the box"))));
  expect(paragraphs).toMatchObject([{ text: "in the the box", locked: [] }]);
});

test("slides are read in their order, with their notes", async () => {
  const part = (root: string, content: string) =>
    `<p:${root} xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">${content}</p:${root}>`;
  const text = (words: string) =>
    `<a:p><a:r><a:t>${words}</a:t></a:r><a:br/><a:r><a:rPr noProof="1"/><a:t>no</a:t></a:r></a:p>`;
  const bytes = zipped({
    "_rels/.rels": relationships(["officeDocument", "ppt/presentation.xml"]),
    "ppt/presentation.xml": part("presentation", '<p:sldId r:id="b"/><p:sldId r:id="a"/>'),
    "ppt/_rels/presentation.xml.rels": relationships(["slide", "a.xml", "a"], ["slide", "b.xml", "b"]),
    "ppt/_rels/a.xml.rels": relationships(["notesSlide", "notes.xml"]),
    "ppt/a.xml": part("sld", text("Second")),
    "ppt/b.xml": part("sld", text("First")),
    "ppt/notes.xml": part("notes", text("Said")),
  });
  expect(await wordsIn("a.pptx", bytes)).toBe("First | Second | Said");
  const places = (await proseOf("a.pptx", bytes)).paragraphs.map(({ place }) => place);
  expect(places).toEqual([{ slide: 1 }, { slide: 2 }, { slide: 2, part: "notes" }]);
});

const HTML = "Content-Type: text/html\n\n";
test.each([
  [
    "encoded parts",
    "Subject: =?utf-8?Q?Caf=C3=A9?=\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nNa=EFve wo=\nrds",
    "Café | Naïve words",
  ],
  [
    "a reply",
    "Subject: Re: no\r\n\r\nOn 3 May, Ann <a@example.org>\r\nwrote:\r\n> no\r\n\r\nMine\r\n\r\n-- \r\nno",
    "Mine",
  ],
  ["Outlook's quotation", "To: a\n\nMine\n\nFrom: Ann\nSent: Monday\n\nno", "Mine"],
  ["a forward", "To: a\n\nMine\n---------- Forwarded message ---------\nno", "Mine"],
  ["HTML", `${HTML}<p>Mine <code>no</code></p><div class="gmail_quote">no</div><blockquote>no</blockquote>`, "Mine"],
  ["Outlook's HTML", `${HTML}<p>Mine</p><div><b>From:</b> Ann<br><b>Sent:</b> Monday</div><p>no</p>`, "Mine"],
  ["two versions", `Content-Type: multipart/alternative; boundary=b\n\n--b\n\nOnce\n--b\n${HTML}Once\n--b--`, "Once"],
  ["a body alone", "Dear Ann,\nhello", "Dear Ann hello"],
])("mail: %s", async (_, source, expected) => {
  expect(await wordsIn("a.eml", Buffer.from(source))).toBe(expected);
});
