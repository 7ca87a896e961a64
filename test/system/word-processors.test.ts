// Tracked changes as other programs see them. Debian's source of python-docx has the OOXML schema and files that Word saved.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { trackChanges } from "../../api/tracked-changes/track-changes.ts";
import { dice, madeUpChanges, unzipped } from "../support/office.ts";
import { ROOT, run, scratchFolder } from "../support/process.ts";

const SOURCES = join(ROOT, ".cache/python-docx");
const FETCH = `
  mkdir -p lists
  apt=(-qq -o Dir::Etc::sourcelist="$PWD/sources.list" -o Dir::Etc::sourceparts=- -o Dir::State::lists="$PWD/lists" -o Dir::Cache="$PWD")
  apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' | grep -v -- '-[a-z]*$' | sed 's/.*/deb-src & main/;q' > sources.list
  apt-get "\${apt[@]}" update && apt-get "\${apt[@]}" source --download-only python-docx && tar xf *.orig.tar.* --strip-components 1`;
const SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema">
  <import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="xml.xsd"/>
  <import namespace="http://schemas.openxmlformats.org/wordprocessingml/2006/main" schemaLocation="${SOURCES}/ref/xsd/wml.xsd"/>
</schema>`;
const XML_SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/XML/1998/namespace"><attribute name="space"/></schema>`;
const fixture = (name: string) => readFileSync(join(ROOT, "test/fixtures/manuscripts", name));

beforeAll(async () => {
  mkdirSync(SOURCES, { recursive: true });
  if (!existsSync(join(SOURCES, "ref")))
    expect(await run("bash", ["-ec", FETCH], { cwd: SOURCES })).toMatchObject({ code: 0 });
});

async function withChanges(name: string, original: Buffer) {
  const { changes, corrected } = await madeUpChanges(name, original, dice(1));
  return { ...(await trackChanges(name, original, changes)), corrected };
}

async function pandoc(cwd: string, name: string, changes: string, to = "markdown") {
  const { code, stdout } = await run("pandoc", [name, `--track-changes=${changes}`, "--wrap=none", "--to", to], {
    cwd,
  });
  expect(code).toBe(0);
  return stdout;
}

test("the copies of files that Word saved are as valid as those, and pandoc rejects back to them", async () => {
  const folder = join(SOURCES, "features/steps/test_files");
  const cwd = scratchFolder({ "all.xsd": SCHEMA, "xml.xsd": XML_SCHEMA });
  const parts = { original: [], copy: [] };
  let changes = 0;
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".docx"))) {
    const original = readFileSync(join(folder, name));
    const { bytes: copy, tracked } = await withChanges(name, original);
    if (tracked < 2) continue;
    changes += tracked;
    for (const [side, bytes] of Object.entries({ original, copy })) {
      writeFileSync(join(cwd, `${side}.docx`), bytes);
      for (const [part, xml] of Object.entries(unzipped(bytes)).filter(([part]) =>
        /^word\/(?:doc|com|foot|head)/.test(part),
      )) {
        parts[side].push(`${side}-${name}-${part.slice(5)}`);
        // The schema is older than the attributes that Word tells its readers to ignore.
        writeFileSync(join(cwd, parts[side].at(-1)), xml.replace(/ (?:mc|mv|w1\d):\w+="[^"]*"/g, ""));
      }
    }
    expect(await pandoc(cwd, "copy.docx", "reject"), name).toBe(await pandoc(cwd, "original.docx", "reject"));
  }
  const [before, after] = await Promise.all(
    Object.values(parts).map(
      async (files) => (await run("xmllint", ["--noout", "--schema", "all.xsd", ...files], { cwd })).stderr,
    ),
  );
  const faults = (report: string) => report.match(/Schemas validity error.*|parser error.*/g) ?? [];
  expect(changes).toBeGreaterThan(30);
  expect(after).toContain("comments.xml validates");
  expect(faults(after)).toEqual(faults(before));
});

test("LibreOffice takes in each change: rejected they give the original, and accepted the corrected text", async () => {
  const names = ["pandoc.docx", "libreoffice.docx", "pandoc.odt", "libreoffice.odt"];
  const copies = await Promise.all(names.map((name) => withChanges(name, fixture(name))));
  const files = Object.fromEntries(
    names.flatMap((name, index) => [
      [`original${index}-${name}`, fixture(name)],
      [`copy${index}-${name}`, copies[index].bytes],
    ]),
  );
  const cwd = scratchFolder(files);
  const profile = `-env:UserInstallation=file://${cwd}/profile`;
  await run("soffice", [profile, "--headless", "--convert-to", "docx", "--outdir", "saved", ...Object.keys(files)], {
    cwd,
  });
  for (const [index, name] of names.entries()) {
    const [original, copy] = ["original", "copy"].map((side) => `saved/${side}${index}-${name.replace("odt", "docx")}`);
    expect(await pandoc(cwd, copy, "reject"), name).toBe(await pandoc(cwd, original, "reject"));
    const accepted = await pandoc(cwd, copy, "accept", "plain");
    const sentences = copies[index].corrected.filter((text) => /^[\w ,&-]{20,}\.$/.test(text));
    expect(sentences.length).toBeGreaterThan(1);
    for (const sentence of sentences) expect(accepted.replace(/\[\d+\]/g, ""), name).toContain(sentence);
  }
});
