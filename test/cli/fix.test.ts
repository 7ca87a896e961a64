import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { nlmspell, scratchFolder } from "../support/process.ts";

const TYPED = "# Café\r\n\r\nYou will recieve `teh` mail on Monday.";
const FIXED = TYPED.replace("recieve", "receive");
const NGRAM = ["--model", "ngram"];

test("prints a diff that applies, and leaves the file alone", async () => {
  const cwd = scratchFolder({ "a.md": TYPED });
  const { code, stdout } = await nlmspell(["fix", "a.md"], { cwd });
  expect(code).toBe(0);
  expect(applyPatch(TYPED, stdout)).toBe(FIXED);
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(TYPED);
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
