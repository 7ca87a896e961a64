// Makes models/data/ngram.bin: CMU Sphinx's general English model, mixed with one of software manuals.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { increase } from "../core/helpers/counts.ts";
import { pack } from "../core/lexicon/packed.ts";
import { MARKERS, UNKNOWN, VOCABULARY_LIMIT } from "../models/ngram/ngram-tables.ts";
import { ngramWords } from "../models/ngram/ngram-words.ts";
import { dataPath } from "../models/storage/paths.ts";
import { manualPages, unpackDebianPackage } from "../research/evaluation/debian.ts";
import { BackoffModel, keyOf } from "../research/training/ngram/backoff-model.ts";
import { estimateModel, mixModels, pruneModel } from "../research/training/ngram/estimate.ts";
import { toTables } from "../research/training/ngram/to-tables.ts";
import { readDictionaries } from "./lexicon/dictionaries.ts";
import { readSphinxFile } from "./sphinx-file.ts";

/** All under permissive licences. The decision step is fitted on other manuals than these. */
const MANUALS = [
  "python3.11-doc",
  "postgresql-doc-15",
  "nodejs-doc",
  "sqlite3-doc",
  "cmake-doc",
  "llvm-14-doc",
  "clang-14-doc",
  "python-sqlalchemy-doc",
  "python-pandas-doc",
  "python-scipy-doc",
  "python-sklearn-doc",
  "erlang-doc",
  "ghc-doc",
  "libboost1.74-doc",
];
const MANUALS_WEIGHT = 0.4;
/** A word in no dictionary needs this many uses, in more than one manual, so that typos stay unknown. */
const FEWEST_USES = 25;

const sphinxPath = join(unpackDebianPackage("pocketsphinx-en-us"), "usr/share/pocketsphinx/model/en-us/en-us.lm.bin");
const manuals = MANUALS.map((name) =>
  manualPages(name).flatMap((page) => page.map((paragraph) => ngramWords(paragraph).map(({ word }) => word))),
);
const vocabulary = chooseVocabulary();
const ids = new Map(vocabulary.map((word, id) => [word, id]));
const model = mixModels([
  { model: generalModel(), weight: 1 - MANUALS_WEIGHT },
  {
    model: estimateModel(manuals.flat().map((words) => words.map((word) => ids.get(word) ?? UNKNOWN))),
    weight: MANUALS_WEIGHT,
  },
]);
pruneModel(model);
const bytes = pack(toTables(model, vocabulary));
writeFileSync(dataPath("ngram.bin"), bytes);
console.log(
  `${manuals.flat(2).length} words of manuals; ${model.probabilities.map(({ size }) => size).join(", ")} n-grams; ${bytes.length} bytes`,
);

function chooseVocabulary(): string[] {
  const frequencies = new Map<string, number>();
  for (const { words, probability } of readSphinxFile(sphinxPath)) {
    if (words.length === 1) frequencies.set(words[0], probability * (1 - MANUALS_WEIGHT));
  }
  const uses = new Map<string, number>();
  const manualsUsing = new Map<string, number>();
  let total = 0;
  for (const words of manuals.map((manual) => manual.flat())) {
    total += words.length;
    for (const word of words) increase(uses, word);
    for (const word of new Set(words)) increase(manualsUsing, word);
  }
  const dictionary = readDictionaries();
  for (const [word, count] of uses) {
    const attested = dictionary.has(word) || (count >= FEWEST_USES && (manualsUsing.get(word) as number) > 1);
    if (attested) increase(frequencies, word, (count / total) * MANUALS_WEIGHT);
  }
  const ranked = [...frequencies].filter(([word]) => /^\p{L}+('\p{L}+)*$/u.test(word)).sort((a, b) => b[1] - a[1]);
  return [...MARKERS, ...ranked.map(([word]) => word)].slice(0, VOCABULARY_LIMIT);
}

function generalModel(): BackoffModel {
  const general = new BackoffModel();
  for (const { words, probability, backoff } of readSphinxFile(sphinxPath)) {
    if (!words.every((word) => ids.has(word))) continue;
    const key = keyOf(words.map((word) => ids.get(word) as number));
    general.probabilities[words.length - 1].set(key, probability);
    general.backoffs[words.length - 1]?.set(key, backoff);
  }
  return general;
}
