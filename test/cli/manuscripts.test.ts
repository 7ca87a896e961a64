// The files of fixtures/manuscripts were written by pandoc from chapter.md, and by LibreOffice.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { expect, test } from "vitest";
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
