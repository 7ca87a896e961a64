import { chmodSync, chownSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nlmspell, run, scratchFolder } from "../support/process.ts";

const TYPED = "# Café\r\n\r\nYou will recieve `teh` mail on Monday.";
const FIXED = TYPED.replace("recieve", "receive");
const NGRAM = ["--model", "ngram"];

test.each([
  ["git", ["apply"]],
  ["patch", ["-p1", "--binary"]],
])("prints a diff that %s applies at the repository's root, and leaves the files alone", async (program, args) => {
  const encoders = {
    "top.md": (text: string) => Buffer.from(text),
    "my notes.md": (text: string) => Buffer.from(`\ufeff${text.slice(10)}`),
    "é and è.md": (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
  };
  const docs = (text: string) => Object.entries(encoders).map(([name, encode]) => [`docs/${name}`, encode(text)]);
  const cwd = scratchFolder({ "top.md": TYPED, ...Object.fromEntries(docs(TYPED)) });
  const onDisk = () => docs("").map(([name]) => [name, readFileSync(join(cwd, name as string))]);
  await run("git", ["init"], { cwd });
  symlinkSync("top.md", join(cwd, "docs/link.md"));
  // A walk would hold back a fix whose words stand in several files.
  const paths = ["link.md", ...Object.keys(encoders)];
  const { code, bytes } = await nlmspell(["fix", ...NGRAM, ...paths], { cwd: join(cwd, "docs") });
  expect([code, onDisk()]).toEqual([0, docs(TYPED)]);
  expect(await run(program, args, { cwd, input: bytes })).toMatchObject({ code: 0 });
  expect([onDisk(), readFileSync(join(cwd, "top.md"), "utf8")]).toEqual([docs(FIXED), TYPED]);
});

test.each([
  ["UTF-8", (text: string) => Buffer.from(text)],
  ["UTF-8 with a mark", (text: string) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("changes only the fix in %s, in a file and on stdin", async (_, encode) => {
  const cwd = scratchFolder({ "a.md": encode(TYPED) });
  await nlmspell(["fix", "--write", "a.md", ...NGRAM], { cwd });
  expect(readFileSync(join(cwd, "a.md"))).toEqual(encode(FIXED));
  expect((await nlmspell(["fix", "-", ...NGRAM], { input: encode(TYPED) })).bytes).toEqual(encode(FIXED));
});

test.each([
  ["windows-1252", (text: string) => Buffer.from(`${text} \x93ok\x94`, "latin1")],
  ["utf-16le", (text: string) => Buffer.from(text, "utf16le")],
  ["shift_jis", (text: string) => Buffer.from(`${text.replace("é", "e")} \x93\xfa\x96\x7b`, "latin1")],
])("keeps the encoding %s, if it is named", async (encoding, encode) => {
  const cwd = scratchFolder({ "a.md": encode(TYPED) });
  await nlmspell(["fix", "--write", "a.md", "--encoding", encoding, ...NGRAM], { cwd });
  expect(readFileSync(join(cwd, "a.md"))).toEqual(encode(FIXED));
});

test("keeps a file's mode and a link to it", async () => {
  const cwd = scratchFolder({ "a.md": TYPED });
  chmodSync(join(cwd, "a.md"), 0o640);
  symlinkSync("a.md", join(cwd, "link.md"));
  await nlmspell(["fix", "--write", "link.md", ...NGRAM], { cwd });
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(FIXED);
  expect(lstatSync(join(cwd, "link.md")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "a.md")).mode & 0o777).toBe(0o640);
});

test("applies unsure suggestions only with --all", async () => {
  const args = ["fix", "-", "--model", "unigram"];
  expect((await nlmspell(args, { input: TYPED })).stdout).toBe(TYPED);
  expect((await nlmspell([...args, "--all"], { input: TYPED })).stdout).toBe(FIXED);
});

test("keeps hard links, and the group", async () => {
  const cwd = scratchFolder({ "a.md": "It is wierdd, and we recieve it.", "c.md": TYPED });
  linkSync(join(cwd, "a.md"), join(cwd, "b.md"));
  const group = process.getuid?.() === 0 ? 12 : (process.getgroups?.().at(-1) as number);
  chownSync(join(cwd, "c.md"), -1, group);
  expect((await nlmspell(["fix", "--write", "--all", ...NGRAM], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, "b.md"), "utf8")).toBe("It is weird, and we receive it.");
  expect([statSync(join(cwd, "a.md")).nlink, statSync(join(cwd, "c.md")).gid]).toEqual([2, group]);
});
