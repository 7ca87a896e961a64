import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import Ajv from "ajv-draft-04";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { nlmspell, ROOT, scratchFolder } from "../support/process.ts";

const check = (cwd: string, ...args: string[]) => nlmspell(["check", "--model", "ngram", ...args], { cwd });

test("text shows the line with the word marked, and no control character", async () => {
  const cwd = scratchFolder({ "a.md": "# Title\n\n日本 \u001b[2J We recieve mail.\n" });
  expect((await check(cwd)).stdout).toBe(
    `a.md:3:12: 'recieve' should be 'receive' (non-word, sure)\n  | 日本 \\x1b[2J We recieve mail.\n  | ${" ".repeat(16)}^^^^^^^\n`,
  );
});

test("text asks about a finding that is not sure", async () => {
  const { stdout } = await nlmspell(["check", "--model", "unigram", "-"], { input: "We recieve mail." });
  expect(stdout).toContain("-:1:4: 'recieve': did you mean 'receive'? (non-word)\n");
});

test("SARIF passes its schema", async () => {
  const cwd = scratchFolder({
    "my docs/a#1.md": "😀 We recieve mail.\n",
    "b.md": "We bought some xkqzvwjhg at the market.",
  });
  const log = JSON.parse((await check(cwd, "--format", "sarif", "--severity", "warning")).stdout);
  const schema = JSON.parse(
    readFileSync(join(ROOT, "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), "utf8"),
  );
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  expect(ajv.validate(schema, log), ajv.errorsText()).toBe(true);
  expect(log.runs[0].results[1]).toMatchObject({
    ruleId: "non-word",
    level: "warning",
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: "my%20docs/a%231.md" },
          region: { startLine: 1, startColumn: 7, endColumn: 14 },
        },
      },
    ],
  });
});

test("GitHub annotations escape users' text", async () => {
  const cwd = scratchFolder({ "a,b:%\n::error.md": "We recieve mail.\n" });
  expect((await check(cwd, "--format", "github")).stdout).toBe(
    "::notice file=a%2Cb%3A%25%0A%3A%3Aerror.md,line=1,endLine=1,col=4,endColumn=10,title=nlmspell%3A 'recieve'::a,b:%25%0A::error.md:1:4: 'recieve': did you mean 'receive'?\n",
  );
});

test("the list of words has what `check` flags, and keeps typos out of a word list", async () => {
  const cwd = scratchFolder({ "a.md": "Then Vantreska spoke about it. We recieve mail, and we recieve parcels." });
  const { stdout } = await check(cwd, "--format", "words");
  expect(stdout).toBe("# recieve  # 'receive'? 2 uses\n");
  writeFileSync(join(cwd, ".nlmspell-words.txt"), stdout);
  expect((await check(cwd, "--format", "words")).stdout).toBe(stdout);
});

test("JUnit has a failed case for each finding, and one that passes for a clean file", async () => {
  const cwd = scratchFolder({ "a&b.md": "We recieve <1 \x01 & more.", "c.md": "Fine." });
  const report = parseDocument((await check(cwd, "--format", "junit")).stdout, { xmlMode: true });
  const all = (name: string) => DomUtils.getElementsByTagName(name, report);
  expect(all("testsuites")[0].attribs).toMatchObject({ tests: "2", failures: "1" });
  expect(all("testcase").map(({ attribs }) => attribs.classname)).toEqual(["a&b.md", "c.md"]);
  expect(DomUtils.textContent(all("failure"))).toBe("'recieve': did you mean 'receive'?\nWe recieve <1 \\x01 & more.");
});

test("no two cases of JUnit share a name, also where findings have no line", async () => {
  const docx = new AdmZip();
  const paragraph = "<w:p><w:r><w:t>We recieve the mail.</w:t></w:r></w:p>";
  docx.addFile("word/document.xml", Buffer.from(`<w:document>${paragraph}${paragraph}</w:document>`));
  const cwd = scratchFolder({ "a.docx": docx.toBuffer(), "tutorail/tutorail_one.md": "Fine." });
  const names = (await check(cwd, "--format", "junit")).stdout.match(/(?<=<testcase [^>]* name=")[^"]*/g);
  expect(new Set(names).size).toBe(4);
});

test("the HTML report groups by heading, places each repeat, and keeps the user's text as text", async () => {
  const text =
    "# One <b>\n\nWe recieve `<script>x</script>` mail.\n\n## Two\n\nWe recieve it. It is in a seperate box.";
  const page = parseDocument((await check(scratchFolder({ "<img>.md": text }), "--format", "html")).stdout);
  const textsOf = (name: string) => DomUtils.getElementsByTagName(name, page).map(DomUtils.textContent);
  expect(["h2", "h3", "mark", "ins", "script", "img", "link"].map(textsOf)).toEqual([
    ["<img>.md"],
    ["One", "Two"],
    ["recieve", "recieve", "seperate"],
    ["receive", "receive", "separate"],
    [],
    [],
    [],
  ]);
  expect(textsOf("article")[0]).toMatch(/<script>x<\/script>.*line 3/);
  expect(textsOf("article")[1]).toMatch(/We recieve it.*line 7/);
});
