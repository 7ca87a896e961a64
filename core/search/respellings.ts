// What a string of letters could have been meant as (§5.1.1), whatever its case and context.
import { editDistance } from "../channel/edit-distance.ts";
import { cutsOf } from "../lexicon/cuts.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import type { Entry, Lexicon } from "../lexicon/lexicon.ts";

export interface Respelling {
  readonly parts: readonly Entry[];
  readonly edits: number;
}

const THREE_EDITS_FROM_LENGTH = 7;
/** Nearly any two or three letters are in some dictionary, so a part of a split must be the commoner the shorter it is. */
const RAREST_PART_BY_LENGTH = [0, -6, -9.5, -12.5];
const RAREST_PART = -17;
const LONGEST_SPLIT_EDIT = 24;

export function editsOf(lexicon: EnglishLexicon, word: string, edits: number): Respelling[] {
  return lexicon.near(word, edits).map((near) => ({ parts: [near.entry], edits: near.edits }));
}

/** The two parts of `letters`. `spaces` is how many were typed among them. */
export function splitsOf(lexicon: Lexicon, letters: string, spaces: 0 | 1): Respelling[] {
  const splits: Respelling[] = [];
  for (let cut = 1; cut < letters.length; cut++) {
    const first = partOf(lexicon, letters.slice(0, cut));
    const second = first && partOf(lexicon, letters.slice(cut));
    if (second) splits.push({ parts: [first, second], edits: 1 + spaces });
  }
  return splits;
}

/** Everything that an unknown word could be. */
export function distantRespellingsOf(lexicon: EnglishLexicon, word: string): Respelling[] {
  const soundAlikes = lexicon.soundingLike(word, Math.max(3, word.length));
  return [
    ...editsOf(lexicon, word, word.length >= THREE_EDITS_FROM_LENGTH ? 3 : 2),
    ...soundAlikes.map(({ entry, edits }) => ({ parts: [entry], edits })),
    ...possessivesOf(lexicon, word),
    ...splitsOf(lexicon, word, 0),
    ...(word.length <= LONGEST_SPLIT_EDIT ? splitEditsOf(lexicon, word) : []),
    ...doubleSplitsOf(lexicon, word),
  ];
}

/** What two or three words could be with their spaces taken out. `wide` adds an edit on top. */
export function mergesOf(lexicon: EnglishLexicon, words: readonly string[], wide: boolean): Respelling[] {
  const letters = words.join("");
  const entry = lexicon.findListed(letters);
  const exact = entry ? [{ parts: [entry], edits: words.length - 1 }] : [];
  if (words.length > 2) return exact;
  const moved = splitsOf(lexicon, letters, 1).filter(({ parts }) => parts[0].word !== words[0]);
  const edited = wide ? lexicon.near(letters, 1).filter(({ entry }) => !words.includes(entry.word)) : [];
  return [...exact, ...moved, ...edited.map(({ entry }) => ({ parts: [entry], edits: 2 }))];
}

export function textOf({ parts }: Pick<Respelling, "parts">): string {
  return parts.length === 1 ? parts[0].word : parts.map(({ word }) => word).join(" ");
}

function possessivesOf(lexicon: EnglishLexicon, word: string): Respelling[] {
  if (!word.endsWith("s")) return [];
  const nouns = word.endsWith("'s")
    ? lexicon.near(word.slice(0, -2), 2).map(({ entry }) => entry.word)
    : [word.slice(0, -1)];
  return nouns.flatMap((noun) => {
    const entry = lexicon.find(`${noun}'s`);
    return entry ? [{ parts: [entry], edits: editDistance(word, entry.word) }] : [];
  });
}

function splitEditsOf(lexicon: EnglishLexicon, word: string): Respelling[] {
  return cutsOf(word).flatMap((halves) =>
    halves.flatMap((half, side) => {
      const kept = partOf(lexicon, half);
      const other = halves[1 - side];
      if (!kept || other.length < 2) return [];
      return lexicon
        .near(other, 1)
        .filter(({ entry }) => isPart(entry))
        .map(({ entry }) => ({ parts: side === 0 ? [kept, entry] : [entry, kept], edits: 2 }));
    }),
  );
}

function doubleSplitsOf(lexicon: EnglishLexicon, word: string): Respelling[] {
  return cutsOf(word).flatMap(([first, rest]) => {
    const part = partOf(lexicon, first);
    if (!part) return [];
    return splitsOf(lexicon, rest, 0).map(({ parts }) => ({ parts: [part, ...parts], edits: 2 }));
  });
}

function partOf(lexicon: Lexicon, word: string): Entry | undefined {
  const entry = lexicon.find(word);
  return entry && isPart(entry) ? entry : undefined;
}

function isPart({ word, flags, logFrequency }: Entry): boolean {
  return flags !== 0 && logFrequency >= (RAREST_PART_BY_LENGTH[word.length] ?? RAREST_PART);
}
