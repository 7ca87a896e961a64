import { misspellingKey } from "../../core/lexicon/english/english-lexicon.ts";
import { buildWordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";
import { readDictionaries } from "./dictionaries.ts";
import { readPackageFile, readWordLists } from "./word-lists.ts";

export function buildMisspellingTable(): WordTableArrays {
  // A spelling that some dictionaries accept may stand for itself.
  return buildWordTable([...readMisspellings(), ...readWordLists().disputed.map((word) => misspellingKey(word, word))]);
}

/** Each misspelling, and its `misspellingKey` with each word that it stands for. */
export function readMisspellings(): Set<string> {
  const file = JSON.parse(readPackageFile("@cspell/dict-en-common-misspellings/dict/dict-en.json"));
  const entries: string[] = [...file.dictionaryDefinitions[0].suggestWords, ...withoutApostrophes()];
  // The entries read `wrong->right, other`.
  const keys = entries.flatMap((entry) => {
    const [typed, meanings] = entry.toLowerCase().split("->");
    return [typed, ...meanings.split(", ").map((meant) => misspellingKey(typed, meant))];
  });
  return new Set(keys);
}

/** As "dont" is. */
function withoutApostrophes(): string[] {
  const dictionary = readDictionaries();
  return [...dictionary.keys()]
    .filter((word) => /..(?:n't|'ve|'re|'ll)$|^(?:that|there)'s$/.test(word))
    .map((word) => [word.replaceAll("'", ""), word])
    .flatMap(([bare, word]) => (bare.length < 4 || dictionary.has(bare) ? [] : `${bare}->${word}`));
}
