import { join } from "node:path";
import { readTextFile } from "../../api/files/text-file.ts";
import { FILES, kindOf, readJson } from "../../models/folder/model-folder.ts";
import { openTranslator } from "../../models/folder/open-translator.ts";
import { linesOf } from "../evaluation/pairs.ts";
import { createNeuralNormalizer } from "./neural-normalizer.ts";
import { createNorma, NORMA_METHODS, NORMA_MODEL } from "./norma.ts";
import type { Normalizer } from "./normalizer.ts";
import { PrefixTree } from "./prefix-tree.ts";

export const METHODS = [...NORMA_METHODS, "neural"] as const;
export type Method = (typeof METHODS)[number];

/** Opens a trained folder. The default method is "chain" for Norma, and "neural" for a network. */
export async function openNormalizer(folder: string, method?: Method): Promise<Normalizer> {
  const kind = kindOf(folder);
  if (kind !== "norma" && kind !== "seq2seq")
    throw new Error('it is a model for checking; "train norma" and "train seq2seq" make ones for this');
  const chosen = method ?? (kind === "norma" ? "chain" : "neural");
  if ((chosen === "neural") !== (kind === "seq2seq"))
    throw new Error(`the method ${chosen} needs a model from "train ${kind === "norma" ? "seq2seq" : "norma"}"`);
  const lexicon = new PrefixTree(
    [...new Set(linesOf(readTextFile(join(folder, FILES.lexicon)).text))].filter((word) => word !== "").sort(),
  );
  return chosen === "neural"
    ? createNeuralNormalizer(await openTranslator(folder), lexicon)
    : createNorma(readJson(folder, FILES.norma, NORMA_MODEL), lexicon, chosen);
}
