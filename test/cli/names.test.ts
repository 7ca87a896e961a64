// Typos in the names of files, and the fix that renames.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, nlmspell, scratchFolder } from "../support/process.ts";

const project = (files) => commitAll(scratchFolder({ "nlmspell.toml": 'model = "ngram"', ...files }));
const CODE = "def count(recieved_items):\n    return len(recieved_items)\n";

async function flagged(cwd: string, ...args: string[]) {
  const { files } = JSON.parse((await nlmspell(["check", "--format", "json", ...args], { cwd })).stdout);
  return files.flatMap(({ path, findings }) =>
    findings.map(({ where, start, end, text }) => `${where} ${where === "filename" ? path.slice(start, end) : text}`),
  );
}

test("a typo in a path is found once, also where the file is not read, and is never fixed", async () => {
  const cwd = await project({
    "tutorail/a.md": "Fine.",
    "tutorail/instalation.md": "Fine.",
    "screenshoot_of_mesage.png": "",
  });
  expect(await flagged(cwd)).toEqual(
    expect.arrayContaining(["filename tutorail", "filename instalation", "filename mesage"]),
  );
  expect((await flagged(cwd)).filter((one) => one.endsWith("tutorail"))).toHaveLength(1);
  expect(await flagged(cwd, "--check", "prose")).toEqual([]);
  expect(await nlmspell(["fix", "--all"], { cwd })).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("0 fixes"),
  });
});

test("the folders above a project are not its concern", async () => {
  const cwd = join(
    scratchFolder({ "tutorail/a.md": "Fine.", "tutorail/nlmspell.toml": 'model = "ngram"' }),
    "tutorail",
  );
  expect(await flagged(await commitAll(cwd), join(cwd, "a.md"))).toEqual([]);
});

test("a baseline holds a folder's name for any file in it", async () => {
  const cwd = await project({ "tutorail/b.md": "Fine." });
  await nlmspell(["check", "--update-baseline"], { cwd });
  writeFileSync(join(cwd, "tutorail/a.md"), "Fine.");
  expect(await flagged(cwd)).toEqual([]);
});

test("a baseline survives a rename and an edit beside the word, and hides no new typo", async () => {
  const text = "Then we did not recieve the long letter.\n";
  const cwd = await project({ "a.md": text, "b.md": "They keep it in a seperate box today.\n" });
  await nlmspell(["check", "--update-baseline"], { cwd });
  renameSync(join(cwd, "b.md"), join(cwd, "c.md"));
  writeFileSync(join(cwd, "a.md"), text.replace("the long", "a short"));
  expect(await flagged(cwd)).toEqual([]);
  await nlmspell(["check", "--update-baseline"], { cwd });
  expect(await flagged(cwd)).toEqual([]);
  writeFileSync(join(cwd, "a.md"), `${text.replace("the long", "a short")}\nYou did not recieve any parcel.`);
  expect(await flagged(cwd)).toEqual(["prose recieve"]);
});

test("fix --interactive renames every use in the file, and --all leaves names alone", async () => {
  const cwd = await project({ "a.py": CODE });
  await nlmspell(["fix", "--write", "--all"], { cwd });
  expect(readFileSync(join(cwd, "a.py"), "utf8")).toBe(CODE);
  const { stdout } = await nlmspell(["fix", "--interactive"], { cwd, input: "y\n" });
  expect(stdout).toContain("def count([recieved]_items):");
  expect(readFileSync(join(cwd, "a.py"), "utf8")).toBe(CODE.replaceAll("recieved", "received"));
});

test.each([
  [{ "b.cfg": "recieved_items = 1" }, "b.cfg has it too"],
  [{ "a.py": `${CODE}received_items = 1\n` }, "has 'received_items' already"],
])("with %j it says why it does not", async (files, reason) => {
  const cwd = await project({ "a.py": CODE, ...files });
  expect((await nlmspell(["fix", "--interactive"], { cwd, input: "y\n" })).stdout).toContain(reason);
  expect(readFileSync(join(cwd, "a.py"), "utf8")).toContain(CODE);
});

test("two misspelled names do not become one in a review", async () => {
  const code = "def f(recieved_items, receved_items):\n    return recieved_items - receved_items\n";
  const cwd = await project({ "a.py": code });
  expect((await nlmspell(["fix", "--interactive"], { cwd, input: "y\ny\n" })).stdout).toContain("already");
  expect(readFileSync(join(cwd, "a.py"), "utf8")).toBe(code.replaceAll("recieved", "received"));
});
