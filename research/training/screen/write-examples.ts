// Writes the examples that train.py makes the shipped screen from. Usage: tsx write-examples.ts DATA FOLDER
// It puts the pretrained encoder into the folder too. Needs Debian's apt-get.
import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../../core/helpers/memo.ts";
import { FILES, readJson } from "../../../models/folder/model-folder.ts";
import { MINILM } from "../../../models/hub/catalog.ts";
import { fetchModel } from "../../../models/hub/install.ts";
import { NO_TARGET } from "../../../models/runtime/tfjs-gradients.ts";
import { createWordPieces, WORD_PIECES } from "../../../models/screen/word-pieces.ts";
import { DataFolder } from "../../evaluation/data-folder.ts";
import { manualPages } from "../../evaluation/debian.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { distinctPairs } from "../../fitting/channel.ts";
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
/** How often each text is read, each time with other errors. */
const PASSES = { manuals: 2, "design-documents": 4, "government-blogs": 3, oanc: 1, fiction: 1 };
/** A list of misspellings says nothing of how often each is made. */
const LISTED_COUNT = { typed: 0.7, handwritten: 0.1 };

const data = new DataFolder(process.argv[2]);
const folder = process.argv[3];
const random = seededRandom(1);
const paragraphs = Object.entries(PASSES).flatMap(([name, passes]) => {
  const own = name === "manuals" ? PACKAGES.flatMap(manual) : data.passages(name, "train").flat().filter(isProse);
  console.log(`${name}: ${own.join(" ").split(" ").length} words`);
  return Array.from({ length: passes }, () => own).flat();
});

cpSync(await fetchModel(MINILM, () => {}), folder, { recursive: true });
const tokenizer = readJson(folder, FILES.tokenizer, WORD_PIECES);
const listed = distinctPairs(data)
  .filter(({ heldOut }) => !heldOut)
  .map((pair) => ({ ...pair, count: LISTED_COUNT[pair.typed ? "typed" : "handwritten"] }));
const examplesOf = createExampleMaker(tokenizer, [...data.minedFixes(), ...listed]);

// 32-bit numbers: for each sequence its length, and then its tokens, shapes, tags, and lines of words.json.
const path = join(folder, "examples.bin");
const words = new Map<string, number>();
writeFileSync(path, "");
for (const paragraph of shuffled(paragraphs, random)) {
  const numbers = examplesOf(paragraph, random).flatMap(({ tokens, shapes, tags, meant }) => {
    const lines = meant.map((word) => (word ? cached(words, word, () => words.size) : NO_TARGET));
    return [tokens.length, ...tokens, ...shapes, ...tags, ...lines];
  });
  appendFileSync(path, new Uint8Array(Int32Array.from(numbers).buffer));
}
const { piecesOf } = createWordPieces(tokenizer);
writeFileSync(join(folder, "words.json"), JSON.stringify(Array.from(words.keys(), (word) => piecesOf(word))));

function manual(entry: string): string[] {
  const [name, pattern] = entry.split(":");
  const own = shuffled([...new Set(manualPages(name, pattern, true).flat())], random);
  return leadingWords(own.filter(isProse), MOST_WORDS_EACH);
}

/** Signatures and tables of names stand in paragraphs too. */
function isProse(text: string): boolean {
  const words = text.split(" ");
  return words.filter((word) => /^[“"(]?\p{L}?[a-z'’]+[.,;:?!”")]*$/u.test(word)).length >= 0.7 * words.length;
}
