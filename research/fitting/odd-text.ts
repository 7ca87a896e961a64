// Text that is right and yet looks wrong, which edited paragraphs have too little of: references, headings and abbreviations.
import { capitalize } from "../../core/lexicon/casing.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { pick, type Random } from "../evaluation/random.ts";

const JOURNAL_WORDS =
  `international journal proceedings transactions numerical molecular biological chemical physical applied
  computational environmental experimental clinical mathematical statistical american european national academy society
  research review letters annals bulletin engineering medicine genetics psychology economics linguistics`.split(/\s+/);
const ACCENTS: Record<string, string> = { a: "áä", e: "éè", i: "í", o: "öó", u: "ü", n: "ñ", c: "ç" };

/** Returns a function that makes a reference to a work, with a title from a sentence. */
export function createCitations(lexicon: EnglishLexicon, random: Random): (sentence: string) => string {
  const isSurname = ({ word, flags, capitals, logFrequency }: ReturnType<EnglishLexicon["find"]> & object): boolean =>
    /^[a-z]{3,10}$/.test(word) && logFrequency < -14 && (capitals === 1 || flags === 0) && !lexicon.isMisspelling(word);
  const surnames = [...lexicon.entries()].filter(isSurname).map(({ word }) => word);
  function surname(): string {
    const [first, second, choice] = [pick(surnames, random), pick(surnames, random), random()];
    // No list has most of the world's names.
    if (choice < 0.3) return capitalize(first.slice(0, 3) + second.slice(3));
    return capitalize(
      choice < 0.36 ? first.replace(/(?<=.)[aeiounc]/, (letter) => pick(ACCENTS[letter], random)) : first,
    );
  }
  const some = (most: number, make: () => string): string[] => Array.from({ length: 1 + most * random() }, make);
  return (sentence) => {
    const initial = (): string => `${pick("ABCDEGHJKLMNPRSTW", random)}.`;
    const [title, year] = [
      sentence
        .split(/(?<=[a-z])[.,;:(]/)[0]
        .split(" ")
        .slice(0, 10)
        .join(" "),
      1960 + Math.floor(60 * random()),
    ];
    const journal = some(4, () => `${capitalize(clipped(pick(JOURNAL_WORDS, random), random))}.`).join(" ");
    return pick(
      [
        `${some(3, () => `${surname()}, ${initial()}`).join(", ")} (${year}). ${title}. ${journal} 12, 45–67.`,
        `${surname()} ${initial()} and ${initial()} ${surname()}. ${title}. ${journal}, 7(3), ${year}.`,
        `${surname()} and ${surname()} (${year}) report the same. ${sentence}`,
        `We thank ${some(2, () => `${surname()} ${surname()}`).join(", ")} and ${surname()} for their help.`,
      ],
      random,
    );
  };
}

/** Cuts some long words short, as notes and comments do. */
export function abbreviated(line: string, lexicon: EnglishLexicon, random: Random): string {
  return line.replace(/(?<= )[a-z]{7,}(?= )/g, (word) => {
    const short = random() < 0.7 ? clipped(word, random) : word.replace(/(?<=.)[aeiou]/g, "").slice(0, 3);
    return random() < 0.04 && !lexicon.isMisspelling(short) ? short : word;
  });
}

/** A line's first words as a label, or as a heading in Title Case or in capitals. */
export function asFragment(line: string, random: Random): string {
  const words = line
    .split(/[`.,;:(]/)[0]
    .trim()
    .split(" ")
    .slice(0, 2 + 6 * random());
  const title = words.map((word) => (word.length > 3 ? capitalize(word) : word)).join(" ");
  return pick([words.join(" "), title, title, title.toUpperCase()], random) || line;
}

/** It ends before a vowel, after the first syllable or the second. */
function clipped(word: string, random: Random): string {
  const ends = Array.from(word.matchAll(/(?<=[aeiou].*[^aeiou])(?=[aeiou])/g), ({ index }) => index);
  return word.slice(0, pick(ends.filter((end) => end > 2).slice(0, 2), random) ?? 4);
}
