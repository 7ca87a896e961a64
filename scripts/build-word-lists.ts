// Makes scripts/lexicon/word-lists.json.gz, from Debian's copy of SCOWL and from the Open American National Corpus.
// Usage: npm run build:word-lists -- DATA
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { countEach } from "../core/helpers/counts.ts";
import { DataFolder } from "../research/evaluation/data-folder.ts";
import { unpackDebianPackage } from "../research/evaluation/debian.ts";
import { readWikipediaWords, WORD_LISTS_FILE, type WordLists } from "./lexicon/word-lists.ts";

/** One passage may repeat its own typo. */
const FEWEST_PASSAGES = 3;

const folder = join(unpackDebianPackage("scowl"), "usr/share/dict/scowl");

/** The words of SCOWL's lists whose names match, from one size to another. The larger the size, the rarer its words. */
function scowl(names: RegExp, smallest: number, largest: number): string[] {
  return readdirSync(folder)
    .filter((file) => names.test(file) && +file.split(".")[1] >= smallest && +file.split(".")[1] <= largest)
    .flatMap((file) => readFileSync(join(folder, file), "utf8").trim().split("\n"))
    .filter((word) => word !== "" && (word.length < 7 || !word.endsWith("'s")));
}

const passagesWith = countEach(
  new DataFolder(process.argv[2])
    .passages("oanc", "train")
    .flatMap((lines) => [...new Set(lines.join(" ").match(/(?<=[ (-])[a-z]{5,}(?=[ ,.;:)-])/g))]),
);
const inWikipedia = readWikipediaWords();
const lists: WordLists = {
  british: scowl(/^(?:english|british(?:_z|_variant_1)?)-/, 10, 70),
  variants: scowl(/variant_[12]-words/, 10, 70),
  disputed: scowl(/variant_\d-words/, 10, 80),
  rare: [
    ...scowl(/^(?:canadian|australian)-words/, 10, 70),
    ...scowl(/^(?:english|american|british)-words/, 80, 80),
    // The largest size holds typos and much that no one writes, so another source must have the word too.
    ...scowl(/^(?:english|american|british)-words/, 95, 95).filter(
      (word) => passagesWith.has(word) || inWikipedia.has(word) || word.length >= 11,
    ),
    ...[...passagesWith].flatMap(([word, count]) => (count >= FEWEST_PASSAGES || inWikipedia.has(word) ? word : [])),
  ],
};
const sorted = Object.entries(lists).map(([name, words]) => [name, [...new Set(words)].sort()]);
writeFileSync(WORD_LISTS_FILE, gzipSync(JSON.stringify(Object.fromEntries(sorted)), { level: 9 }));
