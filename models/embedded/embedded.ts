// The tables and fitted parameters that ship with the package. Each is read when it is first needed.
import { openSync, readFileSync, readSync } from "node:fs";
import { type Channel, flatChannel } from "../../core/channel/channel.ts";
import { type Confusions, learnedChannel } from "../../core/channel/learned-channel.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import type { NameJudge } from "../../core/identifiers/identifier-windows.ts";
import { createPartReader } from "../../core/identifiers/judge.ts";
import type { LanguageModel } from "../../core/language-model.ts";
import { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import type { BucketReader } from "../../core/lexicon/english/word-index.ts";
import { LanguageGuesser } from "../../core/lexicon/languages.ts";
import { type Tables, unpack } from "../../core/lexicon/packed.ts";
import type { Pruning } from "../../core/search/shortlist.ts";
import { SMOLLM2_135M } from "../hub/catalog.ts";
import { createNgramModel } from "../ngram/ngram-model.ts";
import type { NgramTables } from "../ngram/ngram-tables.ts";
import { builtPath, dataPath } from "../storage/paths.ts";

export const embeddedLexicon = once((): EnglishLexicon => {
  const index = bucketsIn(builtPath("word-index.bin"));
  return new EnglishLexicon(
    readBuilt("lexicon.bin"),
    index,
    readBuilt("misspellings.bin"),
    readBuilt("name-parts.bin"),
  );
});

export const embeddedLanguages = once(
  (): LanguageGuesser => new LanguageGuesser(readBuilt("languages.bin"), embeddedLexicon()),
);

export const embeddedNgramTables = once((): NgramTables => unpack<NgramTables>(readFileSync(dataPath("ngram.bin"))));

export const embeddedNgramModel = once((): LanguageModel => createNgramModel(embeddedNgramTables()));

export const embeddedChannel = once((): Channel => learnedChannel(readData("edit-rules.json"), embeddedConfusions()));

export function embeddedConfusions(): Confusions {
  return readData("confusions.json");
}

/** The thesis's channel, with the λ that was fitted for a model. Other networks take the default one's. */
export function embeddedFlatChannel(model: string): Channel {
  const lambdas = readData<Record<string, number>>("lambdas.json");
  return flatChannel(lambdas[model] ?? lambdas[SMOLLM2_135M.name]);
}

export const embeddedPruning = once((): Pruning => readData("pruning.json"));

export const embeddedNameJudge = once(
  (): NameJudge => ({ read: createPartReader(embeddedLexicon(), embeddedChannel), model: embeddedDecision("names") }),
);

/** `model` is a model's name, followed by "-screened" for the search with the screen. */
export function embeddedDecision(model: string): DecisionModel {
  return readData(`decision-${model}.json`);
}

/** The index is half of all the tables, and a check needs little of it. So it stays on disk. */
function bucketsIn(path: string): BucketReader {
  const file = openSync(path, "r");
  let words = new Uint32Array(0);
  return (start, end) => {
    if (words.length < end - start) words = new Uint32Array(end - start);
    readSync(file, words, 0, (end - start) * words.BYTES_PER_ELEMENT, start * words.BYTES_PER_ELEMENT);
    return words.subarray(0, end - start);
  };
}

function readBuilt<T extends Tables<T>>(name: string): T {
  return unpack(readFileSync(builtPath(name)));
}

function readData<T>(name: string): T {
  return JSON.parse(readFileSync(dataPath(name), "utf8"));
}

function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
