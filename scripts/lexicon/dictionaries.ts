import { decodeTrie } from "cspell-trie-lib";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import { readPackageFile, readWordLists } from "./word-lists.ts";

const TECHNICAL = [
  "@cspell/dict-software-terms/dict/softwareTerms.txt.gz",
  "@cspell/dict-software-terms/dict/software-tools.txt",
  "@cspell/dict-software-terms/dict/software-terms-alternative.txt",
  "@cspell/dict-software-terms/dict/networkingTerms.txt",
  "@cspell/dict-software-terms/dict/webServices.txt",
  "@cspell/dict-software-terms/dict/computing-acronyms.txt",
  "@cspell/dict-fullstack/dict/fullstack.txt",
  "@cspell/dict-companies/dict/companies.txt",
];
/** Leaves out comments, phrases, and entries that cspell marks as forbidden, case-folded or parts of compounds. */
const PLAIN_WORD = /^\p{Script=Latin}+('\p{Script=Latin}+)*$/u;
/** Its z. What ends in "size", "seize" or "prize" has no other form. */
const ENDING_IN_IZE = /(?<=.{2}[^saeo]i|.ly)(?<!pri)z(?=(?:e[sdr]?|ers|ing|able|ations?)$)/;

export interface DictionaryEntry {
  /** In lower case if any dictionary has it so. */
  spelling: string;
  flags: number;
}

/** Every word of the dictionaries, by its lower-case form. */
export function readDictionaries(): Map<string, DictionaryEntry> {
  const entries = new Map<string, DictionaryEntry>();
  const add = (spelling: string, flag: number): void => {
    if (!PLAIN_WORD.test(spelling)) return;
    const key = spelling.toLowerCase();
    const entry = entries.get(key) ?? { spelling, flags: 0 };
    if (capitals(spelling) < capitals(entry.spelling)) entry.spelling = spelling;
    entry.flags |= flag;
    entries.set(key, entry);
  };
  for (const word of decodeTrie(readPackageFile("@cspell/dict-en_us/en_US.trie.gz")).words())
    add(word.normalize("NFC"), WordFlag.american);
  for (const word of readWordLists().british) add(word, WordFlag.british);
  for (const file of TECHNICAL) {
    for (const line of readPackageFile(file).split("\n")) add(line.trim().normalize("NFC"), WordFlag.technical);
  }
  // The lists of technical words, above all, give only the form in -ize.
  for (const [word, { spelling, flags }] of [...entries]) {
    const twin = spelling.replace(ENDING_IN_IZE, "s");
    if (spelling === word && !entries.has(twin)) add(twin, flags === WordFlag.technical ? flags : WordFlag.british);
  }
  return entries;
}

function capitals(word: string): number {
  return word.match(/\p{Lu}/gu)?.length ?? 0;
}
