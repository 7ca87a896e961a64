// Fetches the text that the screen learns from, beside Debian's manuals. Usage: npm run fetch:training-text -- DATA
// Each line of training-text.tsv has the name of a text, a repository that it comes from, and a commit.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { readerOf } from "../api/engine/check-document.ts";
import { cached } from "../core/helpers/memo.ts";
import { type Format, formatOfFile } from "../core/prose/formats.ts";
import { folderOf } from "../research/evaluation/data-folder.ts";
import { linesOf } from "../research/evaluation/pairs.ts";

const FILES: Record<string, string | string[]> = {
  "design-documents": "**/*.{md,rst}",
  "government-blogs": "**/*.md",
  fiction: "src/epub/text/*.xhtml",
  oanc: "**/*.txt",
  books: "src/epub/text/*.xhtml",
  business: "**/*.md",
  // The speeches since 1930.
  government: ["**/*.md", "speeches/*-{19[3-9],20[0-9]}[0-9].txt"],
  // One article has other terms than the rest.
  science: ["allofplos/starter_corpus/*.xml", "!**/journal.pmed.1001080.xml"],
};
const FEWEST_WORDS = 4;

const [data] = process.argv.slice(2);
if (!data) throw new Error("Give the data folder as the first argument.");
const texts = new Map<string, Set<string>>();
for (const line of linesOf(readFileSync(join(import.meta.dirname, "training-text.tsv"), "utf8"))) {
  const [name, repository, commit] = line.split("\t");
  const paragraphs = cached(texts, name, () => new Set<string>());
  const cwd = mkdtempSync(join(tmpdir(), "nlmspell-text-"));
  for (const args of [
    ["init"],
    ["fetch", "--depth=1", `https://github.com/${repository}`, commit],
    ["checkout", commit],
  ])
    execFileSync("git", args, { cwd, stdio: "pipe" });
  for (const path of globSync(FILES[name], { cwd, absolute: true, followSymbolicLinks: false }).sort()) {
    const read = await readerOf(formatOfFile(path.replace(/[^/]*(?=\.\w+$)/, "text")) as Format);
    for (const { text } of read(readFileSync(path, "utf8")).paragraphs)
      if (text.split(" ").length >= FEWEST_WORDS) paragraphs.add(text);
  }
  rmSync(cwd, { recursive: true });
}
for (const [name, paragraphs] of texts) {
  const folder = join(data, folderOf(name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.txt`), `${[...paragraphs].join("\n")}\n`);
}
