// Whether a part of a name is a typo, or else an abbreviation, a compound or a coinage. Fitted trees weigh the evidence.
import type { Channel } from "../channel/channel.ts";
import { editDistance } from "../channel/edit-distance.ts";
import type { Features } from "../decision/decision-model.ts";
import { memoized } from "../helpers/memo.ts";
import { casingOf } from "../lexicon/casing.ts";
import { cutsOf } from "../lexicon/cuts.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { best } from "../search/candidates.ts";
import { OFTEN } from "../vocabulary/file-words.ts";

/** What the file and the project around a name say of a word in lower case. */
export interface Evidence {
  /** How many different names and words of the file hold it. */
  usesOf(word: string): number;
  filesWith(word: string): number;
  /** The unlisted words of the file and the project that it could be a typo of. */
  termsNear(word: string): string[];
}

/** The words that a part could stand for, each with its features. There are none if it cannot be a typo. */
export type PartReader = (part: string, evidence: Evidence) => { word: string; features: Features }[];

const SHORTEST = { part: 3, twoEdits: 6 };
const MOST_READINGS = 5;
const CACHED_WORDS = 20_000;

/** The channel is asked for when a part first needs it. */
export function createPartReader(lexicon: EnglishLexicon, channel: () => Channel): PartReader {
  const popularity = (word: string): number => Math.log1p(lexicon.packagesWith(word));
  const frequencyOf = (word: string): number => lexicon.find(word)?.logFrequency ?? UNSEEN_LOG_FREQUENCY;
  const nearestWords = memoized(CACHED_WORDS, (word): string[] => {
    const near = lexicon
      .near(word, lexicon.isMisspelling(word) ? 3 : word.length < SHORTEST.twoEdits ? 1 : 2)
      .flatMap(({ entry }) => (entry.flags !== 0 && /^[a-z]+$/.test(entry.word) ? entry.word : []));
    const rank = (other: string): number =>
      frequencyOf(other) + popularity(other) - channel().cost(word, other) + 20 * +lexicon.isMisspelling(word, other);
    return best(near, MOST_READINGS, rank);
  });

  return (part, { usesOf, filesWith, termsNear }) => {
    const word = part.toLowerCase();
    const hasHeldShift = /^[A-Z]{2}[a-z]{2}/.test(part);
    // A name cannot hold the apostrophe of `isntEmpty`.
    const isListed = lexicon.findListed(word) ?? lexicon.findListed(word.replace(/(?<=n)t$/, "'t"));
    if (word.length < SHORTEST.part || /[^a-z]/.test(word) || (isListed && !hasHeldShift)) return [];
    /** How well the weaker of two pieces is known, at the best cut that leaves so many letters on each side. */
    const asCompound = (shortest: number): number =>
      Math.max(0, ...cutsOf(word, shortest).map((pieces) => Math.min(...pieces.map(popularity))));
    const ofPart = {
      length: word.length,
      upper: +(casingOf(part) === "upper"),
      heldShift: +hasHeldShift,
      derived: +(lexicon.statusOf(word) === "derived"),
      knownMisspelling: +lexicon.isMisspelling(word),
      typedFrequency: frequencyOf(word),
      typedPackages: popularity(word),
      typedUses: Math.min(6, usesOf(word)),
      typedFiles: Math.min(OFTEN + 1, filesWith(word)),
      compound: asCompound(3),
      longCompound: asCompound(4),
      // As in `nbytes` and `velx`.
      afterLetters: Math.max(popularity(word.slice(1)), popularity(word.slice(2)) - 1),
      beforeLetters: Math.max(popularity(word.slice(0, -1)), popularity(word.slice(0, -2)) - 1),
    };
    return (hasHeldShift ? [word] : [...new Set([...nearestWords(word), ...termsNear(word)])]).map((other) => {
      const [channelCost, edits] = [channel().cost(word, other), editDistance(word, other)];
      const consonants = (text: string): string => text.replace(/(?!^)[aeiou]/g, "");
      const features = {
        ...ofPart,
        channelCost,
        editShare: edits / word.length,
        knownCorrection: +lexicon.isMisspelling(word, other),
        term: +!lexicon.findListed(other),
        frequency: frequencyOf(other),
        packages: popularity(other),
        packagesGain: popularity(other) - popularity(word) - channelCost / 2,
        uses: Math.min(6, usesOf(other)),
        files: Math.min(OFTEN + 1, filesWith(other)),
        growth: other.length - word.length,
        sameStart: +(word[0] === other[0]),
        sameEnd: +(word.at(-1) === other.at(-1)),
        sameLetters: +([...new Set(word)].sort().join() === [...new Set(other)].sort().join()),
        sameConsonants: +(consonants(word) === consonants(other)),
        shortened: +other.startsWith(word),
        prefixed: +word.endsWith(other),
        extended: +word.startsWith(other),
      };
      return { word: other, features };
    });
  };
}
