// Writes the examples that train.py makes the shipped screen from. Usage: tsx write-examples.ts FOLDER
// The folder holds the pretrained encoder's files. Needs Debian's apt-get.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manualPages } from "../../evaluation/debian.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { leadingWords } from "../corpus.ts";
import { createExampleMaker } from "./examples.ts";

/** All are freely licensed. No benchmark reports on them, and the decision step is fitted on other manuals. */
const PACKAGES =
  `python3.11-doc postgresql-doc-15 linux-doc-6.1 llvm-14-doc clang-14-doc erlang-doc python-sqlalchemy-doc
  python-sklearn-doc nodejs-doc sqlite3-doc debian-policy developers-reference debian-reference-en debian-faq maint-guide
  libreoffice-help-en-us r-doc-html racket-doc postfix-doc gnu-standards python-astropy-doc gromacs-data
  anarchism apache2-doc:**/en/**/*.html ghc-doc:**/users_guide/**/*.html twisted-doc:**/{howto,core,web}/**/*.html
  rust-doc:**/{book,reference,nomicon,edition-guide,embedded-book,rust-by-example,rustdoc}/**/*.html`.split(/\s+/);
/** So that no one manual's habits outweigh the others. */
const MOST_WORDS_EACH = 900_000;
/** Each pass over the text draws other errors. */
const PASSES = 2;

const [folder] = process.argv.slice(2);
const random = seededRandom(1);
const paragraphs = PACKAGES.flatMap((entry) => {
  const [name, pattern] = entry.split(":");
  const own = shuffled([...new Set(manualPages(name, pattern, true).flat())], random).filter(isProse);
  const taken = leadingWords(own, MOST_WORDS_EACH);
  console.log(`${name}: ${taken.join(" ").split(" ").length} words`);
  return taken;
});

// 16-bit numbers: for each sentence its length, its tokens and their tags.
const path = join(folder, "examples.bin");
const examplesOf = createExampleMaker(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")));
writeFileSync(path, "");
for (let pass = 0; pass < PASSES; pass++) {
  for (const paragraph of shuffled(paragraphs, random)) {
    const numbers = examplesOf(paragraph, random).flatMap(({ tokens, tags }) => [tokens.length, ...tokens, ...tags]);
    appendFileSync(path, new Uint8Array(Int16Array.from(numbers).buffer));
  }
}

/** Signatures and tables of names stand in paragraphs too. */
function isProse(text: string): boolean {
  const words = text.split(" ");
  return words.filter((word) => /^\p{L}?[a-z']+[.,;:]?$/u.test(word)).length >= 0.7 * words.length;
}
