// The kinds of model that learn from words as written and as meant.

import { hashText } from "../../core/lexicon/word-table.ts";
import { FILES } from "../../models/folder/model-folder.ts";
import type { TranslatorConfig } from "../../models/folder/open-translator.ts";
import { letterSymbols } from "../../models/translator/symbols.ts";
import { trainNorma } from "../normalize/norma.ts";
import { type CountedPair, plainForm } from "../normalize/pairs.ts";
import { dampedPairs, wordTask } from "./pair-tasks.ts";
import { wordRecipe } from "./recipes.ts";
import { type Training, trainNetwork } from "./train-network.ts";

export type PairKind = "norma" | "seq2seq";

/** The training targets always belong to the lexicon. */
export async function trainOnPairs(
  kind: PairKind,
  pairs: readonly CountedPair[],
  lexicon: readonly string[],
  training: Training,
): Promise<void> {
  const { output, size } = training;
  output.begin({ kind, size, digest: hashText(JSON.stringify(pairs)) });
  const words = new Set([...lexicon.map(plainForm), ...pairs.map(({ target }) => target)]);
  output.write(FILES.lexicon, `${[...words].sort().join("\n")}\n`);
  const record = { pairs: pairs.reduce((sum, { count }) => sum + count, 0), lexicon: words.size };
  if (kind === "norma") {
    output.write(FILES.norma, trainNorma(pairs));
    output.describe(kind, record);
    return;
  }

  const recipe = wordRecipe(size, dampedPairs(pairs).length);
  const alphabet = [...new Set(pairs.flatMap(({ source, target }) => [...source, ...target]))].sort();
  const symbols = letterSymbols(alphabet);
  const config: TranslatorConfig = {
    ...recipe.network,
    sourceSymbols: symbols.spellings.length,
    targetSymbols: symbols.spellings.length,
    longest: pairs.reduce((most, { source }) => Math.max(most, source.length), 0),
    alphabet,
  };
  output.write(FILES.config, config);
  output.describe(kind, {
    ...record,
    ...(await trainNetwork(wordTask(recipe, config, symbols, pairs), recipe, training)),
  });
}
