// The files of fixtures/manuscripts were written by pandoc from chapter.md, and by LibreOffice.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { expect, test } from "vitest";
import { docx, paragraph, run } from "../support/office.ts";
import { commitAll, nlmspell, ROOT, scratchFolder } from "../support/process.ts";

const fixture = (name: string) => readFileSync(join(ROOT, "test/fixtures/manuscripts", name));
const check = (files, ...args: string[]) =>
  nlmspell(["check", "--model", "ngram", ...args], { cwd: scratchFolder(files) });
const findingsIn = async (name: string) =>
  JSON.parse((await check({ [name]: fixture(name) }, "--format", "json")).stdout).files[0].findings;

function changed(name: string, change: (zip: AdmZip) => void) {
  const zip = new AdmZip(fixture(name));
  change(zip);
  return zip.toBuffer();
}

test.each([
  "pandoc.docx",
  "libreoffice.docx",
  "pandoc.odt",
  "libreoffice.odt",
  "pandoc.epub",
  "docbook.xml",
  "jats.xml",
])("in %s, split words, notes, tables and captions are read, and code, deletions and German are not", async (name) => {
  const words = (await findingsIn(name)).map(({ text }) => text.replace(/<[^>]*>/g, ""));
  expect(words.sort()).toEqual(["begining", "definately", "finaly", "recieve", "seperate"]);
});

test.each(["pandoc.docx", "libreoffice.odt"])("a finding in %s has its heading and its sentence", async (name) => {
  const findings = await findingsIn(name);
  for (const { sentence, start, end, text } of findings) expect(sentence.slice(start, end)).toBe(text);
  expect(findings.find(({ text }) => text === "seperate")).toMatchObject({
    heading: "The first voyage",
    sentence: "The letter was found in a seperate box.",
    suggestions: expect.arrayContaining(["separate"]),
  });
});

test.each(["text-box.docx", "text-box.odt"])("in %s, a text box is read once, and a field never", async (name) => {
  expect(await findingsIn(name)).toMatchObject([{ text: "mistkae" }]);
});

test("fix never writes to an archive, and says so", async () => {
  const cwd = scratchFolder({ "a.docx": fixture("pandoc.docx") });
  const { stderr } = await nlmspell(["fix", "--write", "--all", "--model", "ngram"], { cwd });
  expect(stderr).toContain("a.docx is an archive, which is never changed");
  expect(readFileSync(join(cwd, "a.docx"))).toEqual(fixture("pandoc.docx"));
});

test("--since takes the paragraphs that an archive has gained", async () => {
  const cwd = await commitAll(scratchFolder({ "a.docx": fixture("pandoc.docx") }));
  const zip = new AdmZip(fixture("pandoc.docx"));
  zip.updateFile("word/document.xml", Buffer.from(zip.readAsText("word/document.xml").replace("damp", "wet")));
  zip.writeZip(join(cwd, "a.docx"));
  expect((await nlmspell(["check", "--model", "ngram", "--since", "HEAD"], { cwd })).stderr).toContain("1 finding in");
});

test.each([
  ["a.docx", fixture("pandoc.docx").subarray(0, 5000), "is a damaged archive"],
  ["b.docx", changed("pandoc.docx", (zip) => zip.deleteFile("word/document.xml")), "it lacks word/document.xml"],
  ["c.docx", Buffer.from("d0cf11e0a1b11ae1", "hex"), "is encrypted"],
  [
    "d.docx",
    changed("pandoc.docx", (zip) => zip.updateFile("word/document.xml", Buffer.alloc(4e7, " "))),
    "over the limit",
  ],
  [
    "e.odt",
    changed("pandoc.odt", (zip) => zip.updateFile("META-INF/manifest.xml", Buffer.from("<m:encryption-data/>"))),
    "is encrypted",
  ],
  [
    "f.epub",
    changed("pandoc.epub", (zip) =>
      zip.addFile("META-INF/encryption.xml", Buffer.from('<CipherReference URI="EPUB/text/ch001.xhtml"/>')),
    ),
    "is encrypted",
  ],
  ["a.pdf", "%PDF-1.7", "pdftotext 'a.pdf' - | nlmspell check -"],
  ["a.rtf", "{\\rtf1}", "pandoc 'a.rtf' --to plain"],
  ["a.doc", "", "soffice --cat 'a.doc'"],
])("%s is refused with its cause", async (name, content, cause) => {
  expect(await check({ [name]: content }, name)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("XML of another kind is read only if it is named", async () => {
  const files = { "a.md": "Fine.", "pom.xml": "<project><description>We recieve the mail.</description></project>" };
  expect([(await check(files)).code, (await check(files, "pom.xml")).code]).toEqual([0, 1]);
});

const TYPO = "We did not recieve the letter that you sent to us last week.";
const track = (cwd: string, ...args: string[]) => nlmspell(["fix", "--track", "--model", "ngram", ...args], { cwd });
const inGerman = (body: string) =>
  docx(body, {
    styles: '<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="de-DE"/></w:rPr></w:rPrDefault></w:docDefaults>',
  });

test("fix --track writes a copy beside each manuscript, and over no file unless --out names it", async () => {
  const files = { "a.docx": fixture("pandoc.docx"), "b.odt": fixture("libreoffice.odt"), "c.md": TYPO };
  const cwd = scratchFolder(files);
  expect(await track(cwd)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("b.checked.odt, with 5 tracked changes"),
  });
  expect((await nlmspell(["check", "--model", "ngram", "a.checked.docx", "b.checked.odt"], { cwd })).code).toBe(0);
  for (const [args, message] of [
    [["a.docx"], "a.checked.docx exists already"],
    [["a.docx", "--out", "./a.docx"], "is never written over"],
    [["a.docx", "b.odt", "--out", "c.docx"], "it takes one file"],
    [["c.md"], "cannot hold tracked changes"],
  ])
    expect(await track(cwd, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect((await track(cwd, "a.docx", "--out", "a.checked.docx")).code).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(["a.checked.docx", "a.docx", "b.checked.odt", "b.odt", "c.md"]);
  expect(readFileSync(join(cwd, "a.docx"))).toEqual(files["a.docx"]);
});

test("a protected document gets a message and no copy", async () => {
  const cwd = scratchFolder({
    "a.docx": docx(paragraph(TYPO), { settings: '<w:documentProtection w:enforcement="1"/>' }),
  });
  expect(await track(cwd, "a.docx")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a.docx: is protected"),
  });
  expect(readdirSync(cwd)).toEqual(["a.docx"]);
});

test("check gives the paragraph's number, and points to --track", async () => {
  const { stdout, stderr } = await check({ "a.docx": docx(paragraph("Dear Ann,") + paragraph(TYPO)) });
  expect(stdout).toContain("a.docx, paragraph 2: 'recieve'");
  expect(stderr).toContain("fix --track");
});

test.each([
  ["a paragraph", docx(paragraph(run(TYPO, '<w:lang w:val="et-EE"/>')))],
  [
    "a sentence",
    docx(paragraph(run(`${"This is all in good English. ".repeat(4)}`) + run(TYPO, '<w:lang w:val="de-DE"/>'))),
  ],
  ["a document", inGerman(paragraph(TYPO))],
])("%s in English is checked, though it is marked otherwise", async (_, bytes) => {
  expect((await check({ "a.docx": bytes })).stdout).toContain("'recieve'");
});

test.each(["json", "sarif", "github", "junit", "html", "words"])("%s says what was not checked", async (format) => {
  const files = {
    "a.docx": inGerman(["Kommentar", "Adresse", "Projekt Status"].map((text) => paragraph(text)).join("")),
    "b.docx": "PK",
  };
  const { stdout } = await check(files, "--format", format);
  expect(stdout).toMatch(/a\.docx: About 100%\d* of the text seems to be in another language, German/);
  expect(stdout).toContain("b.docx: is a damaged archive");
});

test("text in another language fails a manuscript only under --strict", async () => {
  const files = { "a.docx": inGerman(paragraph("Das ist leider nicht unser Schiff, sagte der Kapitän.")) };
  expect([(await check(files)).code, (await check(files, "--strict")).code]).toEqual([0, 2]);
});
