import { misspellingKey } from "../../core/lexicon/lexicon.ts";
import { buildWordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";
import { readPackageFile } from "./dictionaries.ts";

/** The entries read `wrong->right, other`. */
export function buildMisspellingTable(): WordTableArrays {
  const file = JSON.parse(readPackageFile("@cspell/dict-en-common-misspellings/dict/dict-en.json"));
  const entries: string[] = file.dictionaryDefinitions[0].suggestWords;
  const keys = entries.flatMap((entry) => {
    const [typed, meanings] = entry.toLowerCase().split("->");
    return [typed, ...meanings.split(", ").map((meant) => misspellingKey(typed, meant))];
  });
  return buildWordTable([...new Set(keys)]);
}
