import { misspellingKey, offensiveKey } from "../../core/lexicon/english/english-lexicon.ts";
import { buildWordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";
import { readDictionaries } from "./dictionaries.ts";
import { readPackageFile, readWordLists } from "./word-lists.ts";

const UNLISTED_SLURS =
  "chink chinks dyke dykes gook gooks retard retards wop wops dago dagos homo homos piss pissed crap".split(" ");
/** Forms that belong to other words. */
const HARMLESS =
  "spicy spices spiced spicing escort escorts escorted escorting snatch snatched snatches snatching".split(" ");

export function buildMisspellingTable(): WordTableArrays {
  // A spelling that some dictionaries accept may stand for itself.
  const disputed = readWordLists().disputed.map((word) => misspellingKey(word, word));
  // A few have a letter of another script, for which the whole table would need two bytes a character.
  const inLatin1 = [...readMisspellings()].filter((key) => !/[Ā-\uffff]/.test(key));
  return buildWordTable([...inLatin1, ...disputed, ...offensiveWords().map(offensiveKey)]);
}

/** Obscenities and slurs, with their regular forms. The list is a filter's, and has some harmless words too. */
function offensiveWords(): string[] {
  const listed: string[] = JSON.parse(readPackageFile("naughty-words/en.json"));
  const forms = listed
    .filter((word) => /^[a-z]+$/.test(word))
    .flatMap((word) => ["", "s", "es", "ed", "ing", "y"].map((ending) => word + ending));
  return [...new Set([...forms, ...UNLISTED_SLURS])].filter((word) => !HARMLESS.includes(word));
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
