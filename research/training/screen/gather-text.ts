// Fills the folder that train.py makes the shipped screen from. Usage: tsx gather-text.ts DATA FOLDER
// It gets the text, its words, errors that people made, and the shipped screen. Needs Debian's apt-get.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { increase } from "../../../core/helpers/counts.ts";
import { embeddedLexicon } from "../../../models/embedded/embedded.ts";
import { readTokenizer } from "../../../models/folder/model-folder.ts";
import { SHIPPED_SCREEN } from "../../../models/screen/open-screen.ts";
import { createWordPieces } from "../../../models/screen/word-pieces.ts";
import { DataFolder, TEXTS } from "../../evaluation/data-folder.ts";
import { manualPages } from "../../evaluation/debian.ts";
import { createCutter } from "../../evaluation/proofreading-errors.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { distinctPairs, isHeldOut, knownPairs } from "../../fitting/channel.ts";
import { leadingWords } from "../corpus.ts";

/** All are freely licensed. No benchmark reports on them, and the decision step is fitted on other manuals. */
const PACKAGES =
  `python3.11-doc postgresql-doc-15 linux-doc-6.1 llvm-14-doc clang-14-doc erlang-doc python-sqlalchemy-doc
  python-sklearn-doc nodejs-doc sqlite3-doc debian-policy developers-reference debian-reference-en debian-faq maint-guide
  libreoffice-help-en-us r-doc-html racket-doc postfix-doc gnu-standards python-astropy-doc gromacs-data
  cmake-doc bind9-doc gimp-help-en octave-doc python-scipy-doc python-pandas-doc qtbase5-doc-html qtdeclarative5-doc-html
  zsh-doc exim4-doc-html python-celery-doc python-pytest-doc python-scrapy-doc python-statsmodels-doc python-sympy-doc
  maxima-doc kicad-doc-en buildbot-doc neutron-doc keystone-doc cinder-doc ironic-doc swift-doc varnish-doc gap-doc
  libboost1.74-doc anarchism apache2-doc:**/en/**/*.html ghc-doc:**/users_guide/**/*.html twisted-doc:**/{howto,core,web}/**/*.html
  rust-doc:**/{book,reference,nomicon,edition-guide,embedded-book,rust-by-example,rustdoc}/**/*.html
  nova-doc heat-doc octavia-doc lilypond-doc-html:**/{learning,notation,usage,essay,contributor}/**/*.html
  installation-guide-amd64:**/en/*.html debian-edu-doc-en golang-1.19-doc sbcl-doc cargo-doc python-mpmath-doc`.split(
    /\s+/,
  );
/** So that no one manual's habits outweigh the others. */
const MOST_WORDS_EACH = 1_000_000;
/** A rarer word is never the one that was meant. */
const FEWEST_USES = 2;
/** A list of misspellings says nothing of how often each is made. */
const LISTED_COUNT = { listed: 0.7, known: 0.03 };
/** The errors that proofreaders mark are mostly in other prose than manuals. */
const SHARE_OF_PARAGRAPHS = { manuals: 0.02, prose: 0.1 };
/** Compounds and possessives must be learned one by one, so each brings up to this many of its sentences. */
const SENTENCES_EACH = 6;
const LONGEST_SENTENCE = 220;

const data = new DataFolder(process.argv[2]);
const folder = process.argv[3];
const random = seededRandom(1);
const proseOf = (names: readonly string[]): string[] =>
  names.flatMap((name) => data.passages(name, "train").flat().filter(isProse));
const manuals = PACKAGES.flatMap(manual);
const prose = [...proseOf(TEXTS.seen), ...data.cleanWikipedia("train")];

cpSync(SHIPPED_SCREEN, folder, { recursive: true });
const paragraphs = [
  ...manuals.filter(() => random() < SHARE_OF_PARAGRAPHS.manuals),
  ...prose.filter(() => random() < SHARE_OF_PARAGRAPHS.prose),
];
writeFileSync(join(folder, "text.txt"), [...paragraphs, ...sentencesWithCompounds(prose)].join("\n"));
writeFileSync(join(folder, "unseen.txt"), proseOf(TEXTS.unseen).join("\n"));

const listed = distinctPairs(data).flatMap((pair) => (pair.heldOut ? [] : { ...pair, count: LISTED_COUNT.listed }));
const known = knownPairs().map((pair) => ({ ...pair, count: LISTED_COUNT.known }));
const mined = data.minedFixes().filter(({ wrong }) => !isHeldOut(wrong) || embeddedLexicon().findListed(wrong));
writeFileSync(join(folder, "errors.json"), JSON.stringify([...mined, ...listed, ...known]));

const uses = new Map<string, number>();
for (const text of [...manuals, ...prose])
  for (const [word] of text.replaceAll("’", "'").matchAll(/\p{L}+(?:'\p{L}+)*/gu)) increase(uses, word.toLowerCase());
const { piecesOf } = createWordPieces(readTokenizer(folder, true));
const words = [...uses].flatMap(([word, count]) =>
  count >= FEWEST_USES ? [[word, { count, pieces: piecesOf(word) }]] : [],
);
writeFileSync(join(folder, "words.json"), JSON.stringify(Object.fromEntries(words)));

function sentencesWithCompounds(texts: readonly string[]): string[] {
  const [cutsIn, met] = [createCutter(embeddedLexicon()), new Map<string, number>()];
  const sentences = texts.flatMap((text) => text.replaceAll("’", "'").split(/(?<=[a-z][.!?]) (?=[A-Z])/));
  return shuffled(sentences, random).filter((sentence) => {
    const words = sentence.length <= LONGEST_SENTENCE ? sentence.split(/[ .,;:!?()“”"—]+/) : [];
    const compounds = words.filter(
      (word) => /^[A-Za-z\d]+(?:(?:-[a-z]+)+|'s|s')$/.test(word) || cutsIn(word).length > 0,
    );
    const isWanted = compounds.some((word) => (met.get(word.toLowerCase()) ?? 0) < SENTENCES_EACH);
    if (isWanted) for (const word of compounds) increase(met, word.toLowerCase());
    return isWanted;
  });
}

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
