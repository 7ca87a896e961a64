import type { Entry } from "../lexicon.ts";
import type { EnglishLexicon } from "./english-lexicon.ts";

/** The commonest words have many forms, of which only these are taken for each other. */
const PAIRS = `is/are is/be are/be was/were be/been been/being has/have had/have does/do doesn't/don't isn't/aren't
  hasn't/haven't this/these that/those you/your it/its they/their them/their a/an`
  .split(/\s+/)
  .map((pair) => pair.split("/"));
/** To take one of these for another is a choice of wording. */
const MODAL = /^(?:can|could|will|would|shall|should|may|might)$/;
/** Shorter words only seem to have endings: "as" is not the plural of "a". */
const SHORTEST_STEM = 3;
const RAREST_FORM = -16;

/** The other forms of a lower-case word that a slip could turn it into: its inflections, and its adverb or adjective. */
export function otherFormsOf(lexicon: EnglishLexicon, word: string): Entry[] {
  const entry = lexicon.findListed(word);
  if (entry?.capitals !== 0 || MODAL.test(word)) return [];
  const paired = PAIRS.filter((pair) => pair.includes(word)).flat();
  const stem = lexicon.lemmaOf(word) ?? word;
  const inflected = paired.length > 0 || stem.length < SHORTEST_STEM ? [] : [stem, ...lexicon.inflectionsOf(entry)];
  const adverbs = word.length > 4 ? [`${word}ly`, word.replace(/ly$/, "")] : [];
  return [...new Set([...paired, ...adverbs, ...inflected])]
    .flatMap((form) => lexicon.findListed(form) ?? [])
    .filter((other) => other.word !== word && other.capitals === 0 && other.logFrequency >= RAREST_FORM);
}

/** For an irregular past tense that is no participle, as "wrote" is, the forms that are. */
export function participlesOfPast(lexicon: EnglishLexicon, word: string): string[] {
  const [entry, lemma] = [lexicon.findListed(word), lexicon.lemmaOf(word)];
  const isParticiple = (form: string): boolean => /(?:[eorw]ne?|u(?:ck|n[gk]?|m))$/.test(form) && form !== lemma;
  if (!entry || lemma === word || /(?:s|ed|ing|ot)$/.test(word) || isParticiple(word)) return [];
  return lexicon.inflectionsOf(entry).filter(isParticiple);
}
