import { misspellingKey } from "../../core/lexicon/english/english-lexicon.ts";
import { buildWordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";
import { readPackageFile } from "./dictionaries.ts";

export function buildMisspellingTable(): WordTableArrays {
  return buildWordTable([...readMisspellings()]);
}

/** Each misspelling, and its `misspellingKey` with each word that it stands for. */
export function readMisspellings(): Set<string> {
  const file = JSON.parse(readPackageFile("@cspell/dict-en-common-misspellings/dict/dict-en.json"));
  const entries: string[] = file.dictionaryDefinitions[0].suggestWords;
  // The entries read `wrong->right, other`.
  const keys = entries.flatMap((entry) => {
    const [typed, meanings] = entry.toLowerCase().split("->");
    return [typed, ...meanings.split(", ").map((meant) => misspellingKey(typed, meant))];
  });
  return new Set(keys);
}
