// Whether a part of an identifier is a typo, or else an abbreviation, a compound or a name. Scores are in nats.
import type { Channel } from "../channel/channel.ts";
import { editDistance } from "../channel/edit-distance.ts";
import { memoized } from "../helpers/memo.ts";
import { type Dialect, dialectOf, respell } from "../lexicon/dialect.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import type { Entry } from "../lexicon/lexicon.ts";
import type { Sensitivity } from "../rules.ts";

/** What the file around an identifier says. */
export interface FileEvidence {
  /** How many different identifiers and words hold a part. */
  usesOf(word: string): number;
  /** The words that several of them hold, and that a part could be a typo of. */
  termsNear(word: string): string[];
  readonly dialect?: Dialect;
  readonly sensitivity: Sensitivity;
}

export interface Verdict {
  readonly suggestions: readonly string[];
  readonly confidence: number;
}

/** Takes a part in lower case, and returns nothing if it may be meant. */
export type PartJudge = (word: string, file: FileEvidence) => Verdict | undefined;

interface Reading {
  readonly entry: Entry;
  /** The log-odds that this word was meant, against the part as it stands. */
  readonly score: number;
  readonly isKnownMisspelling: boolean;
}

/** A shorter part is flagged only if it is a known misspelling with two letters swapped, such as `teh`. */
const SHORTEST = 4;
const TWO_EDITS_FROM_LENGTH = 7;
/** A longer part that is a known misspelling is not excused as a variation. */
const LONGEST_VARIATION = 5;
/** The log-probability of a made-up word: this much, and this much for each letter. */
const COINAGE = { word: -12, letter: -1.55 };
/** What it costs to run two words together, and what one letter costs in place of a word, as in `nbytes`. */
const JOIN = 1;
const LETTER = 5;
/** What a known misspelling gains for each letter past the third, since short ones are often abbreviations too. */
const KNOWN_MISSPELLING = 3;
/** What a word gains that the file uses, and what each further use of the part costs. */
const IN_FILE = 3;
const FURTHER_USE = 1;
/** What a word loses of which the part is a usual variation, and what a part gains that is regularly derived. */
const VARIATION = 8;
const DERIVED = 5;
/** The score of a term of the file, which no dictionary can rate. */
const TERM = 2;
const THRESHOLD: Record<Sensitivity, number> = { low: 3, normal: 1, high: 0 };
/** A further suggestion may be this far behind the first. */
const PLAUSIBLE = 3;
const MOST_SUGGESTIONS = 3;
const CACHED_WORDS = 20_000;

/** The channel is asked for when a part first needs it. */
export function createPartJudge(lexicon: EnglishLexicon, channel: () => Channel): PartJudge {
  function frequencyOf(piece: string): number {
    const listed = lexicon.findListed(piece)?.logFrequency ?? -Infinity;
    return piece.length > 2 ? listed : Math.max(listed, -LETTER * piece.length);
  }

  /** The log-probability that a part is meant as it stands. */
  function asMeant(word: string): number {
    let best = Math.max(COINAGE.word + COINAGE.letter * word.length, lexicon.find(word)?.logFrequency ?? -Infinity);
    for (let cut = 1; cut < word.length; cut++)
      best = Math.max(best, frequencyOf(word.slice(0, cut)) + frequencyOf(word.slice(cut)) - JOIN);
    return best + (lexicon.statusOf(word) === "derived" ? DERIVED : 0);
  }

  const readingsOf = memoized(CACHED_WORDS, (word): Reading[] => {
    if (!/^[a-z]{3,}$/.test(word) || lexicon.findListed(word)) return [];
    // A name cannot hold the apostrophe of `isntEmpty`.
    if (lexicon.findListed(word.replace(/(?<=n)t$/, "'t"))) return [];
    const isListed = lexicon.isMisspelling(word);
    if (word.length < SHORTEST && !isListed) return [];
    const meant = asMeant(word);
    const mostEdits = word.length < TWO_EDITS_FROM_LENGTH ? 1 : 2;
    return lexicon.near(word, isListed ? 3 : mostEdits).flatMap(({ entry, edits }) => {
      const isKnownMisspelling = isListed && lexicon.isMisspelling(word, entry.word);
      if (entry.flags === 0 || !/^[a-z]+$/.test(entry.word) || (edits > mostEdits && !isKnownMisspelling)) return [];
      if (word.length < SHORTEST && !(isKnownMisspelling && sorted(word) === sorted(entry.word))) return [];
      const prior = isKnownMisspelling ? KNOWN_MISSPELLING * (word.length - 3) : 0;
      const loss =
        isVariation(word, entry.word) && !(isKnownMisspelling && word.length > LONGEST_VARIATION) ? VARIATION : 0;
      const score = entry.logFrequency - channel().cost(word, entry.word) + prior - loss - meant;
      return { entry, isKnownMisspelling, score };
    });
  });

  /** A slip within one of the file's own terms. One that differs at either end is more likely another form. */
  function termsFor(word: string, { usesOf, termsNear }: FileEvidence): string[] {
    if (word.length < TWO_EDITS_FROM_LENGTH || usesOf(word) > 1 || lexicon.findListed(word)) return [];
    return termsNear(word).filter(
      (term) =>
        !lexicon.findListed(term) &&
        !lexicon.isMisspelling(term) &&
        term[0] === word[0] &&
        term.at(-1) === word.at(-1) &&
        editDistance(word, term) === 1 &&
        !lexicon.isCompound(word),
    );
  }

  return (word, file) => {
    const { usesOf, dialect, sensitivity } = file;
    const ranked = [
      ...readingsOf(word).map(({ entry, score, isKnownMisspelling }) => {
        const inFile =
          (usesOf(entry.word) > 0 ? IN_FILE : 0) - (isKnownMisspelling ? 0 : FURTHER_USE * (usesOf(word) - 1));
        const spelled = (dialect && dialectOf(entry) !== dialect && respell(lexicon, entry.word, dialect)) || entry;
        return { word: spelled.word, score: score + inFile };
      }),
      ...termsFor(word, file).map((term) => ({ word: term, score: TERM })),
    ].sort((a, b) => b.score - a.score);
    const best = ranked[0]?.score ?? -Infinity;
    if (best < THRESHOLD[sensitivity]) return undefined;
    const total = ranked.reduce((sum, { score }) => sum + Math.exp(score - best), Math.exp(-best));
    return {
      suggestions: [...new Set(ranked.filter(({ score }) => score > best - PLAUSIBLE).map((one) => one.word))].slice(
        0,
        MOST_SUGGESTIONS,
      ),
      confidence: Math.floor(1000 / total) / 1000,
    };
  };
}

function sorted(word: string): string {
  return [...word].sort().join("");
}

/** Whether programmers make such a part of a word on purpose: `impl`, `cntrl`, `nbytes`, `datas` or `klass`. */
function isVariation(part: string, word: string): boolean {
  const isShortened = word.startsWith(part) || (part.length < word.length && !/.[aeiou]/.test(part));
  const isExtended = part.startsWith(word) && part.at(-1) !== word.at(-1);
  return isShortened || isExtended || part.endsWith(word) || part.slice(1) === word.slice(1);
}
