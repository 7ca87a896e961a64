import { createHash } from "node:crypto";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nlmspell, run, scratchFolder } from "../support/process.ts";

const TYPO = "We hope to recieve the parcel before the end of the week.\n";
const WRAPPED = "Dear Ann,\n\nWe hope to recieve the parcel\nbefore the end of the week.\n";
const LETTER =
  "Dear Ann,\n\nI did not recieve your letter. It went to the wrong adress, and I beleive that it is lost.\n";
const FILLER = "The river runs past the mill and under the old stone bridge. ".repeat(12);
const digest = (name: string, encoding) => createHash(name).update(TYPO).digest(encoding);

/** In each, the first file has the typo. */
const HELD = {
  "a snapshot of an unknown format": { "a.md": TYPO, "__snapshots__/a.ambr": "'Hello\\nrecieve the parcel'" },
  "a script that looks for the words": { "a.py": `# ${TYPO}`, "bin/cut": "sed '/hope to recieve/,$d' a.py" },
  "a test in the same file": { "a.rs": `/// ${TYPO}fn a() { assert!(help().contains("to recieve the")); }\n` },
  "a signature beside it": { "a.md": TYPO, "a.md.minisig": "RWQ" },
  "a digest in a manifest": { "a.md": TYPO, "manifest.json": `{ "sum": "${digest("sha256", "hex")}" }` },
  "a digest in Base64": { "a.md": TYPO, "b.html": `<link integrity="sha384-${digest("sha384", "base64")}">` },
  "a list of other checksums": { "doc/a.md": TYPO, "doc/B3SUMS": `${"ab12".repeat(16)}  ./a.md\n` },
  "plain text in some folder": { "input/a.txt": TYPO },
  "plain text that a program names": { "a.txt": TYPO, "a.py": 'open("a.txt")\n' },
  "plain text with columns": { "a.txt": `Yes\t${TYPO}` },
  "plain text with a record on each line": { "a.txt": `${TYPO}The room was small.\nThe food was good.\n` },
  "a letter that is thick with errors": { "a.md": LETTER },
  "one such section of a long text": { "a.md": `# One\n\n${FILLER}\n\n# Two\n\n${LETTER}` },
  "a question under each heading": {
    "a.md": `# One\n\n${TYPO}\n# Two\n\nPlease send the form to our new adress.\n`,
  },
};
const MENDED = {
  "the same typo among other words": { "a.md": TYPO, "b.csv": "You will recieve a reply.\n" },
  "another file's checksum": { "a.md": TYPO, SHA256SUMS: `${"ab12".repeat(16)}  lib/a.md\n` },
  "wrapped plain text in the manual": { "docs/a.txt": WRAPPED },
  "a README that a program names": { "lib/README.txt": TYPO, "setup.py": 'open("lib/README.txt")\n' },
  "a section beside a thick one": { "a.md": `# One\n\n${TYPO}\n# Two\n\n${LETTER}` },
  "a few errors in a long text": { "a.md": `${TYPO}\n${FILLER}\n\n${LETTER}` },
};

/** Makes a repository of each, and returns those whose first file still has its first typo after one run. */
async function leftAlone(cases: Record<string, Record<string, string>>, isNamed: boolean) {
  const all = Object.entries(cases).map(([id, files], index) => {
    const own = Object.entries(files).map(([name, text]) => [`${index}/${name}`, text]);
    return { id, own, path: own[0][0], at: own[0][1].indexOf("recieve") };
  });
  const cwd = scratchFolder(Object.fromEntries(all.flatMap(({ own }) => own)));
  for (const index of all.keys()) await run("git", ["init", `${index}`], { cwd });
  const paths = isNamed ? all.map(({ path }) => path) : [];
  expect((await nlmspell(["fix", "--write", "--model", "ngram", ...paths], { cwd })).code).toBe(0);
  return all.flatMap(({ id, path, at }) => (readFileSync(join(cwd, path), "utf8").startsWith("recieve", at) ? id : []));
}

test("a walk holds back a fix where something may depend on the words", async () => {
  expect(await leftAlone({ ...HELD, ...MENDED }, false)).toEqual(Object.keys(HELD));
});

test("a file that is named is mended", async () => {
  expect(await leftAlone(HELD, true)).toEqual([]);
});

test("a file counts as named though a walk has found it first", async () => {
  const cwd = scratchFolder({ "a.md": LETTER });
  expect((await nlmspell(["fix", "--model", "ngram", ".", "a.md"], { cwd })).stderr).toContain("3 fixes to make");
});

test("a link to a file is no second file, and a folder that is named may hold prose", async () => {
  const cwd = scratchFolder({ "a.md": TYPO, "letters/b.txt": "Please send the form to our new adress.\n" });
  symlinkSync("a.md", join(cwd, "link.md"));
  await run("git", ["init"], { cwd });
  expect((await nlmspell(["fix", "--model", "ngram", ".", "letters"], { cwd })).stderr).toContain("2 fixes to make");
});

test("a walk says that it has held fixes back, and on request why", async () => {
  const cwd = scratchFolder({ "a.md": TYPO, "a.csv": TYPO });
  const { stderr } = await nlmspell(["fix", "--model", "ngram", "--show-skipped"], { cwd });
  expect(stderr).toContain(
    'a.md has fixes that are sure only if you name it, since "hope to recieve" also stands in a.csv',
  );
  expect(stderr).toContain("1 with fixes held back");
});
