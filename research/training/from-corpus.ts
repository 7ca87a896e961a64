// The kinds of model that learn from clean text.

import { NGRAM_MODEL, openLanguageModel, searchWith } from "../../api/engine/model-choice.ts";
import { pack } from "../../core/lexicon/packed.ts";
import { embeddedDecision } from "../../models/embedded/embedded.ts";
import { FILES, readTokenizer } from "../../models/folder/model-folder.ts";
import type { TranslatorConfig } from "../../models/folder/open-translator.ts";
import { GPT2, type HubModel } from "../../models/hub/catalog.ts";
import { fetchModel } from "../../models/hub/install.ts";
import {
  createSubwordEncoder,
  firstMerges,
  type TokenizerDescription,
  vocabularyAfter,
} from "../../models/network/subwords.ts";
import { reporter } from "../../models/progress.ts";
import { byteSymbols } from "../../models/translator/symbols.ts";
import { adaptDecision, examplesFromClean } from "../fitting/adapt-decision.ts";
import { type Corpus, leadingWords } from "./corpus.ts";
import { languageTask } from "./language-task.ts";
import { trainNgram } from "./ngram/train-ngram.ts";
import { translationTask } from "./pair-tasks.ts";
import { type LANGUAGE_KINDS, type LanguageKind, languageRecipe, screenRecipe, translationRecipe } from "./recipes.ts";
import { screenTask } from "./screen/screen-task.ts";
import { type Training, trainNetwork } from "./train-network.ts";

/** GPT-2's tokenizer alone, whose first merges are the vocabulary of trained networks. */
export const GPT2_TOKENIZER: HubModel = { ...GPT2, name: "gpt2-tokenizer", files: [GPT2.files[1]] };

export type CorpusKind = (typeof LANGUAGE_KINDS)[number] | "ngram" | "translation" | "screen";

const FITTING_WORDS = { full: 20_000, small: 20_000, tiny: 2000 };
const BYTES = 256;

export async function trainOnCorpus(kind: CorpusKind, corpus: Corpus, training: Training): Promise<void> {
  const { output, size, onProgress } = training;
  output.begin({ kind, size, digest: corpus.digest });
  const makers = { ngram: makeNgram, translation: makeTranslator, screen: makeScreen };
  const record = await (kind === "ngram" || kind === "translation" || kind === "screen"
    ? makers[kind](corpus, training)
    : makeNetwork(kind, corpus, training));
  output.describe(kind, { words: corpus.words, ...record });
  if (kind === "translation" || kind === "screen") return;

  const corrector = searchWith(await openLanguageModel({ model: output.folder, runtime: "tfjs" }));
  const report = reporter("Fitting the decision step", onProgress);
  const examples = await examplesFromClean(leadingWords(corpus.heldOut, FITTING_WORDS[size]), corrector, report);
  // A model of this size is nearer in strength to the n-gram model than to the default one.
  output.write(FILES.decision, adaptDecision(embeddedDecision(NGRAM_MODEL), examples));
}

function makeNgram(corpus: Corpus, { output, onProgress }: Training): object {
  const tables = trainNgram(corpus, reporter("Counting n-grams", onProgress));
  output.write(FILES.ngram, pack(tables));
  return { parameters: tables.unigramCosts.length + tables.bigramCosts.length + tables.trigramCosts.length };
}

async function makeNetwork(kind: LanguageKind, corpus: Corpus, training: Training): Promise<object> {
  const recipe = languageRecipe(kind, training.size);
  const encoder = createSubwordEncoder(await writeTokenizer(recipe.merges, training));
  training.output.write(FILES.config, recipe.config);
  return trainNetwork(languageTask(recipe, corpus, encoder), recipe, training);
}

async function makeTranslator(corpus: Corpus, training: Training): Promise<object> {
  const recipe = translationRecipe(training.size);
  const symbols = byteSymbols(await writeTokenizer(recipe.merges, training));
  const config: TranslatorConfig = {
    ...recipe.network,
    sourceSymbols: BYTES,
    targetSymbols: vocabularyAfter(recipe.merges),
    longest: recipe.longestSentence,
  };
  training.output.write(FILES.config, config);
  return trainNetwork(translationTask(recipe, config, symbols, corpus), recipe, training);
}

function makeScreen(corpus: Corpus, training: Training): Promise<object> {
  const recipe = screenRecipe(training.size);
  return trainNetwork(screenTask(recipe, corpus), recipe, training);
}

async function writeTokenizer(merges: number, { output, onProgress }: Training): Promise<TokenizerDescription> {
  const folder = await fetchModel(GPT2_TOKENIZER, onProgress).catch((error: Error) => {
    throw new Error(`training needs GPT-2's tokenizer, but ${error.message}`);
  });
  const tokenizer = firstMerges(readTokenizer(folder), merges);
  output.write(FILES.tokenizer, tokenizer);
  return tokenizer;
}
