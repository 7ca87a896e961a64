// Prints the perplexity, F and speed of each model. Needs `npm run build`.
// Usage: npm run bench:models -- DATA CORPUS MODEL…, with the corpus that the folders among the models were trained on.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { checkDocument, openDocument } from "../api/engine/check-document.ts";
import { decisionFor, isFolder, openLanguageModel, searchWith } from "../api/engine/model-choice.ts";
import { findCorpus, proseOf } from "../cli/corpus.ts";
import type { Corrector } from "../core/corrector.ts";
import { BEST_SCORE_WINS, type DecisionModel } from "../core/decision/decision-model.ts";
import type { LanguageModel } from "../core/language-model.ts";
import { EnglishCandidateFinder } from "../core/search/english-candidates.ts";
import { proposeEveryWord } from "../core/search/every-word.ts";
import { createSearch } from "../core/search/search.ts";
import { embeddedChannel, embeddedLexicon, embeddedPruning } from "../models/embedded/embedded.ts";
import { readTokenizer } from "../models/folder/model-folder.ts";
import { fetchModel } from "../models/hub/install.ts";
import { createSubwordEncoder, firstMerges, vocabularyAfter } from "../models/network/subwords.ts";
import { DataFolder } from "../research/evaluation/data-folder.ts";
import { perplexityOf } from "../research/evaluation/perplexity.ts";
import { leadingWords, spoolCorpus } from "../research/training/corpus.ts";
import { GPT2_TOKENIZER } from "../research/training/from-corpus.ts";
import { WATCHED_WORDS } from "../research/training/language-task.ts";
import { trainNgram } from "../research/training/ngram/train-ngram.ts";
import { languageRecipe } from "../research/training/recipes.ts";
import { reportedSet, SPELLING_ALONE, score } from "./accuracy/systems.ts";
import { bigramPerplexity, wordFrequencies } from "./models/baselines.ts";

const LINES = { "git-typos": 200, "wiki-artificial": 100 };
const MEASURED_WORDS = 4000;

const [root, corpusPath, ...models] = process.argv.slice(2);
const data = new DataFolder(root);
const [set, wikipedia] = (["git-typos", "wiki-artificial"] as const).map((name) => ({
  ...reportedSet(data, name),
  ...data.half(name, "report", LINES[name]),
}));
const scratch = mkdtempSync(join(tmpdir(), "nlmspell-corpus-"));
const { inputs, bytes } = findCorpus([corpusPath], {});
const corpus = await spoolCorpus(proseOf(inputs, {}), bytes, scratch);
// Training chose its best checkpoint by the first of the held-out paragraphs.
const text = leadingWords(corpus.heldOut.slice(leadingWords(corpus.heldOut, WATCHED_WORDS).length), MEASURED_WORDS);
const frequencies = wordFrequencies(trainNgram(corpus, () => {}));
const { merges } = languageRecipe("lstm", "small");
const encoder = createSubwordEncoder(firstMerges(readTokenizer(await fetchModel(GPT2_TOKENIZER, () => {})), merges));

console.log("| Model | Perplexity | F | Alone | Alone, Wikipedia | Words/s | MB |");
console.log(`| bigram | ${bigramPerplexity(corpus, text, encoder, vocabularyAfter(merges)).toFixed(0)} |`);
console.log(`| word frequencies | | | ${await alone(frequencies)} |`);
rmSync(scratch, { recursive: true });
for (const name of models) {
  const choice = { model: isFolder(name) ? resolve(name) : name, channel: "learned" } as const;
  const model = await openLanguageModel(choice);
  const { perplexity } = await perplexityOf(model, text);
  const began = performance.now();
  const f = await correctionF(searchWith(model), decisionFor(choice), set);
  const speed = (1000 * set.corrupt.join(" ").split(" ").length) / (performance.now() - began);
  const size = isFolder(name)
    ? readdirSync(name)
        .reduce((sum, file) => sum + statSync(join(name, file)).size / 1e6, 0)
        .toFixed(0)
    : "";
  console.log(
    `| ${basename(name)} | ${perplexity.toFixed(0)} | ${f} | ${isFolder(name) ? await alone(model) : "|"} | ${speed.toFixed(0)} | ${size} |`,
  );
}

/** The same search with no n-gram model to help it and no fitted decision, so that all context comes from `model`. */
async function alone(model: LanguageModel): Promise<string> {
  const propose = proposeEveryWord(new EnglishCandidateFinder(embeddedLexicon(), embeddedChannel()), embeddedLexicon());
  const corrector = createSearch({ propose, model, ngram: frequencies, pruning: embeddedPruning() });
  return `${await correctionF(corrector, BEST_SCORE_WINS, set)} | ${await correctionF(corrector, BEST_SCORE_WINS, wikipedia)}`;
}

async function correctionF(corrector: Corrector, decision: DecisionModel, lines: typeof set): Promise<string> {
  const checker = { model: "", corrector, decision };
  return (
    await score(
      { name: "", check: (source, read) => checkDocument(checker, openDocument(source, read, SPELLING_ALONE)) },
      lines,
    )
  ).correction.f.toFixed(1);
}
