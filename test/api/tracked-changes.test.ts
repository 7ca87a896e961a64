import { expect, test } from "vitest";
import { trackChanges } from "../../api/tracked-changes/track-changes.ts";
import {
  dice,
  docx,
  field,
  madeUpChanges,
  odt,
  paragraph,
  proseOf,
  rejected,
  relationships,
  run,
  textBox,
  unzipped,
} from "../support/office.ts";

const TEXT = "The crew didn’t see the harbour &amp; its lights until the early morning, when a small boat came out.";
const BY_ANN = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"';

/** The text in pieces that may end within a word. */
function pieces(below) {
  const characters = TEXT.match(/&amp;|./g);
  const all = [];
  while (characters[0]) all.push(characters.splice(0, 1 + below(14)).join(""));
  return all;
}

function randomDocx(below) {
  let id = 0;
  const properties = () =>
    ["", "<w:b/>", "<w:i/>", `<w:b/><w:rPrChange w:id="${++id}" ${BY_ANN}><w:rPr/></w:rPrChange>`][below(4)];
  const wrappers = [
    (text) => run(text, properties()),
    (text) => run(text, properties()).replace("<w:t ", "<w:lastRenderedPageBreak/><w:t "),
    (text) => `<w:proofErr w:type="spellStart"/>${run(text)}`,
    (text) => `<w:hyperlink w:anchor="a">${run(text, properties())}</w:hyperlink>`,
    (text) => field("HYPERLINK x", run(text)),
    (text) => `<w:ins w:id="${++id}" ${BY_ANN}>${run(text, properties())}</w:ins>`,
    (text) => `<w:del w:id="${++id}" ${BY_ANN}><w:r><w:delText>old</w:delText></w:r></w:del>${run(text)}`,
  ];
  const some = (more = "") =>
    paragraph(
      pieces(below)
        .map((text) => wrappers[below(wrappers.length)](text))
        .join("") + more,
    );
  const twice = some();
  const box = textBox(twice).replace(/(?<=Fallback>.*w:id=")/g, "900");
  const body = `${some(field("ADDIN ZOTERO_ITEM", run(" (Smith)")))}<w:tbl><w:tr><w:tc>${some(box)}</w:tc></w:tr></w:tbl>`;
  return docx(body, { footnotes: `<w:footnote w:id="${++id}">${some()}</w:footnote>`, header: some(), settings: "" });
}

function randomOdt(below) {
  const wrappers = [
    (text) => text,
    (text) => `<text:span text:style-name="T1">${text}</text:span>`,
    (text) => `<text:a xlink:href="a"><text:span text:style-name="T2">${text}</text:span></text:a>`,
    (text) => `<text:soft-page-break/>${text}`,
  ];
  const some = (more = "") =>
    `<text:p text:style-name="P">${pieces(below)
      .map((text) => wrappers[below(wrappers.length)](text))
      .join("")}${more}</text:p>`;
  const note = `<text:note><text:note-citation>1</text:note-citation><text:note-body>${some()}</text:note-body></text:note>`;
  const box = `<draw:frame draw:style-name="Frame"><draw:text-box>${some()}</draw:text-box></draw:frame>`;
  const list = ["", "<text:tracked-changes/>", "<office:forms/>"][below(3)];
  return odt(`${list}${some(note)}<table:table-cell>${some(box)}</table:table-cell>`, {
    page: `<style:footer>${some()}</style:footer>`,
  });
}

test.each([
  ["a.docx", randomDocx],
  ["a.odt", randomOdt],
])(
  "in any %s, rejecting gives the original text and formatting, and accepting the corrected text",
  async (name, make) => {
    for (let seed = 0; seed < 30; seed++) {
      const below = dice(seed);
      const original = make(below);
      const { changes, corrected } = await madeUpChanges(name, original, below);
      const { bytes } = await trackChanges(name, original, changes);
      const [before, after] = [original, bytes].map(unzipped);
      for (const part of Object.keys(before).filter((part) => !/Content_Types|document\.xml\.rels/.test(part)))
        expect(rejected(after[part]), `${part} of seed ${seed}`).toBe(rejected(before[part]));
      const accepted = await proseOf(name, bytes);
      expect(accepted.notices).toEqual([]);
      expect(
        accepted.paragraphs.map(({ text }) => text),
        `seed ${seed}`,
      ).toEqual(corrected);
      const ids = Object.values(after)
        .join("")
        .match(/(?<=<w:(?:ins|del|rPrChange|comment) [^>]*w:id=")\d+|(?<=xml:id=")\w+/g);
      expect(new Set(ids).size).toBe(ids.length);
    }
  },
);

/** The parts of a copy in which the first of some words become others, without ids and dates. */
async function tracked(original: Buffer, word: string, replacement?: string, name = "a.docx") {
  const one = (await proseOf(name, original)).paragraphs.find(({ text }) => text.includes(word));
  const span = { start: one.text.indexOf(word), end: one.text.indexOf(word) + word.length };
  const finding = {
    ...one.toSource(span),
    text: one.sourceText(span),
    anchor: { word },
    suggestions: [],
    excerpt: { sentence: one.text, suggestions: [] },
  };
  return unzipped((await trackChanges(name, original, [{ finding, replacement }])).bytes);
}

/** With a deletion in brackets, an insertion in braces, bold text in capitals and a comment's words between bars. */
function shown(xml: string) {
  return xml
    .replace(/(?<=<w:b\/><\/w:rPr><[^>]*>)[^<]*/g, (text) => text.toUpperCase())
    .replace(/<(\/?)w:(del|ins)\b[^>]*>/g, (_, slash, name) => (name === "del" ? "[]" : "{}")[slash.length])
    .replace(/<w:commentRange[^>]*>/g, "|")
    .replace(/<[^>]*>|\n/g, "");
}

test.each([
  [run("We recieve it"), "recieve", "receive", "We [recieve]{receive} it"],
  [run("We ") + run("rec", "<w:b/>") + run("ieve it"), "recieve", "receive", "We REC[ie]{ei}ve it"],
  [run("We recieve it", "<w:b/>"), "recieve", "receive", "WE [RECIEVE]{RECEIVE} IT"],
  [run("go town"), "go town", "go to town", "go {to }town"],
  [run("in the ") + run("the box"), "the the", "the", "in the[ ][the] box"],
  [run("time consuming"), "time consuming", "time-consuming", "time[ ]{-}consuming"],
  [run("We dont"), "dont", "don’t", "We [dont]{don’t}"],
  [`<w:ins w:id="1" ${BY_ANN}>${run("We recieve it")}</w:ins>`, "recieve", "receive", "{We [recieve]}{receive}{ it}"],
  [run("A zqxj here"), "zqxj", undefined, "A |zqxj| here"],
  [run("We rec") + run("x", "<w:vanish/>") + run("ieve it"), "recieve", "receive", "We |recxieve| it"],
  [textBox(paragraph("recieve")), "recieve", "receive", "[recieve]{receive}[recieve]{receive}"],
  [`${textBox(paragraph("zqxj"))}${run(".")}`, "zqxj", undefined, "zqxjzqxj.||"],
  [
    `<w:sdt><w:sdtPr></w:sdtPr><w:sdtContent>${run("recieve")}</w:sdtContent></w:sdt>`,
    "recieve",
    "receive",
    "recieve||",
  ],
])(
  "only what differs is changed, and what cannot be is a comment: %#",
  async (content, word, replacement, expected) => {
    expect(shown((await tracked(docx(paragraph(content)), word, replacement))["word/document.xml"])).toBe(expected);
  },
);

test("a part without a finding stays as it is, and so do a citation and a drawing beside one", async () => {
  const kept = `${field("ADDIN EN.CITE", run("(Smith)"))}<w:r><w:drawing><wp:docPr id='1'  name="a"/></w:drawing></w:r>`;
  const original = docx(paragraph(run("We recieve it") + kept), { styles: "", header: paragraph("Fine") });
  const copy = await tracked(original, "recieve", "receive");
  expect(copy["word/document.xml"]).toContain(kept);
  expect(Object.entries({ ...copy, "word/document.xml": "" })).toEqual(
    Object.entries({ ...unzipped(original), "word/document.xml": "" }),
  );
});

test("a comment joins those that are there, or gets a part that the package lists", async () => {
  const picture = paragraph('<w:r><w:drawing><wp:docPr descr="A seperate box"/></w:drawing></w:r>');
  const fresh = await tracked(docx(picture), "seperate", "separate");
  expect(fresh["word/comments.xml"]).toContain("did you mean &apos;separate&apos;? In: A seperate box");
  expect(fresh["[Content_Types].xml"]).toContain('PartName="/word/comments.xml"');
  expect(fresh["word/_rels/document.xml.rels"]).toContain('relationships/comments" Target="comments.xml"');
  const joined = await tracked(docx(picture, { comments: `<w:comment w:id="1" ${BY_ANN}/>` }), "seperate", "separate");
  expect(joined["word/comments.xml"]).toMatch(/w:id="1" w:author="Ann".*w:id="2" w:author="nlmspell"/);
});

test("in OpenDocument, a shape's text gets a comment, since LibreOffice would lose a deletion there", async () => {
  const original = odt("<text:p>See<draw:custom-shape><text:p>We recieve it</text:p></draw:custom-shape></text:p>");
  const { "content.xml": content } = await tracked(original, "recieve", "receive", "a.odt");
  expect(content).toContain("<text:p>We recieve it</text:p></draw:custom-shape><office:annotation ");
});

test("a comment on a note stands in the paragraph that refers to the note", async () => {
  const body = paragraph("One") + paragraph(`${run("Two")}<w:r><w:footnoteReference w:id="7"/></w:r>`);
  const copy = await tracked(
    docx(body, { footnotes: `<w:footnote w:id="7">${paragraph("zqxj")}</w:footnote>` }),
    "zqxj",
  );
  expect([shown(copy["word/document.xml"]), shown(copy["word/footnotes.xml"])]).toEqual(["OneTwo||", "zqxj"]);
});

test("where a content control holds the whole body, a comment stands in its last paragraph, not in a field", async () => {
  const control = (properties: string, content: string) =>
    `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
  const body = control("", control("<w:text/>", paragraph("zqxj")) + paragraph(textBox(paragraph("Box")) + run(".")));
  expect(shown((await tracked(docx(body), "zqxj"))["word/document.xml"])).toBe("zqxjBoxBox.||");
});

test("in OpenDocument, deleted text remembers that another author had inserted it", async () => {
  const insertion = "<text:insertion><office:change-info>Ann</office:change-info></text:insertion>";
  const list = `<text:tracked-changes><text:changed-region text:id="a">${insertion}</text:changed-region></text:tracked-changes>`;
  const text =
    '<text:p><text:change-start text:change-id="a"/>We recieve it<text:change-end text:change-id="a"/></text:p>';
  const { "content.xml": content } = await tracked(odt(list + text), "recieve", "receive", "a.odt");
  expect(content).toContain(`<text:p>recieve</text:p></text:deletion>${insertion}`);
});

const SIGNATURE = {
  "_rels/.rels": relationships(["officeDocument", "word/document.xml"], ["digital-signature/origin", "a"]),
};
test.each([
  ["a.docx", "signed", docx("", {}, SIGNATURE)],
  ["a.docx", "protected", docx("", { settings: '<w:documentProtection w:edit="forms" w:enforcement="1"/>' })],
  ["a.docx", "protected", docx("", { settings: '<w:writeProtection w:hashValue="a"/>' })],
  ["a.odt", "signed", odt("", { files: { "META-INF/documentsignatures.xml": "<a><Signature/></a>" } })],
  ["a.odt", "protected", odt('<text:section text:name="a" text:protected="true"/>')],
])("%s that is %s is refused", async (name, state, bytes) => {
  await expect(trackChanges(name, bytes, [])).rejects.toThrow(`is ${state}, so no copy`);
});

test("protection that is not enforced is none, and findings of another text are refused", async () => {
  const bytes = docx(paragraph("One"), { settings: '<w:documentProtection w:edit="forms" w:enforcement="0"/>' });
  expect(await trackChanges("a.docx", bytes, [])).toMatchObject({ tracked: 0, comments: 0 });
  await expect(trackChanges("a.docx", bytes, [{ finding: { start: 0, end: 3, text: "Two" } }])).rejects.toThrow(
    "no such findings",
  );
});
