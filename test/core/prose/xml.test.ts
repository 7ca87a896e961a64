import { expect, test } from "vitest";
import { corrected } from "../../support/check.ts";
import { readerFor } from "../../support/words.ts";

const WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">';
const run = (text: string, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;

/** With what is only context in brackets. */
async function paragraphsIn(source: string, language = "xml") {
  return (await readerFor(language))(source)
    .paragraphs.map(({ text, locked }) =>
      locked.reduceRight(
        (all, { start, end }) =>
          text[start] === " " ? all : `${all.slice(0, start)}[${text.slice(start, end)}]${all.slice(end)}`,
        text,
      ),
    )
    .join(" | ");
}

test.each([
  [
    "DocBook",
    "<article><para>Run <command>ls</command><indexterm>no</indexterm> now.<footnote><para>Note</para></footnote></para><screen>no</screen></article>",
    "Run [ls] now. | Note",
  ],
  [
    "DITA",
    '<task id="a"><title>One</title><p>Press <uicontrol>OK</uicontrol><?oxy x?>, <codeph>x</codeph>.</p><codeblock>no</codeblock></task>',
    "One | Press OK, [x].",
  ],
  [
    "Android",
    '<resources><string name="a">Don\\\'t <b>go</b> %1$s</string><string translatable="false">No no</string><style><item>No</item></style></resources>',
    "Don't go [%1$s]",
  ],
  [
    ".resx",
    '<root><resheader><value>No</value></resheader><data name="a"><value>Save {0}</value><comment>No</comment></data><data name="b" type="System.Int32"><value>No</value></data></root>',
    "Save [{0}]",
  ],
  [
    ".resx with backslashes",
    '<root><data name="a"><value>Open C:\\new\\table now</value></data></root>',
    "Open [C:\\new\\table] now",
  ],
  [
    "DocBook's names",
    "<book><para>Get <package>a</package> or <errorcode>b</errorcode></para></book>",
    "Get [a] or [b]",
  ],
  [
    "DITA's names",
    '<topic id="a"><p>Set <xmlatt>a</xmlatt> in <markupname>b</markupname></p></topic>',
    "Set [a] in [b]",
  ],
  ["a picture in XHTML", '<html><p>See<img src="no" alt="a boat"/></p></html>', "See | a boat"],
  [
    "XLIFF",
    '<xliff><file source-language="en"><trans-unit><source>One <g id="1">two</g></source><target>Nein</target></trans-unit></file></xliff>',
    "One two",
  ],
  [
    "entities",
    '<!DOCTYPE book [<!ENTITY a "x > <b>no</b>"><!ENTITY e SYSTEM "file:///no">]><book><para>A &a; &e; caf&#233; <![CDATA[b < c]]></para></book>',
    "A [&a;] [&e;] café b < c",
  ],
  [
    "Word's languages",
    `${WORD}<w:p>${run("He then said ")}${run("gu", '<w:lang w:val="de-DE"/>')}${run("te", '<w:lang w:val="de-DE"/>')}${run(" to us.")}</w:p></w:document>`,
    "He then said [gu][te] to us. | gute",
  ],
])("%s", async (_, source, expected) => {
  expect(await paragraphsIn(source)).toBe(expected);
  expect((await readerFor("xml"))(source).notices).toEqual([]);
});

test("a catalogue of Qt is told from TypeScript, and only its source text is read", async () => {
  const source =
    '<?xml version="1.0"?><TS><message><source>Open a &amp;recent file</source><translation>Nein</translation></message></TS>';
  expect(await paragraphsIn(source, "typescript")).toBe("Open a recent file");
});

test("an element that is left open gets a notice", async () => {
  expect((await readerFor("xml"))("<book><para>One</book>").notices).toMatchObject([{ kind: "syntax" }]);
});

test("a fix keeps the markup within a word", async () => {
  const source = "<book><para>We did not <emphasis>re</emphasis>cieve the mail.</para></book>";
  expect(await corrected(source, { language: "xml", model: "ngram" })).toBe(source.replace("cieve", "ceive"));
});
