// A slip is an error that leaves the letters of each word right. A new kind is a row here, a tag, and a way to make its errors.
import type { FindingKind } from "../finding.ts";
import { capitalize, casingOf, inCasing, spellingOf } from "../lexicon/casing.ts";
import { articleBefore } from "../lexicon/english/articles.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { otherFormsOf, participlesOfPast } from "../lexicon/english/inflections.ts";
import { isWrittenAsName, type Word } from "../prose/words.ts";
import { splitsOf } from "../search/respellings.ts";
import type { Replacement, Span } from "../span.ts";
import type { Screening } from "./screen.ts";
import { SMALL_WORDS, Tag } from "./tags.ts";

/** A word, a number or the start of code that the screen doubts. `previous` and `next` are set where only a space parts them from it. */
export interface Place extends Screening {
  readonly text: string;
  readonly word: Word;
  readonly previous?: Word;
  readonly next?: Word;
  readonly lexicon: EnglishLexicon;
}

/** `odds` is added to the log-odds of the slip's tag. */
export interface Repair extends Replacement {
  readonly odds?: number;
}

export interface Slip {
  readonly kind: FindingKind;
  readonly reason: string;
  readonly tag: number;
  /** The logarithm of how much commoner it is in real text than in the text that the trees were fitted on. */
  readonly prior: number;
  /** What is added to that for a repair which shortens the text. */
  readonly ifShorter?: number;
  /** Finds its places by a rule, where the screen may have no doubt. */
  readonly pattern?: RegExp;
  /** Each spans whole words, so one for a missing or extra word takes in a neighbour. All have the same span. */
  repairs(place: Place): Repair[];
}

/** Before these, "a" is the name of something, as in "a or b". */
const AFTER_A_NAME = /^(?:and|or|is|are|in|of|on|at|as|if|into|equals)\b(?![-`])/;
const CONFUSED_WORDS =
  `the a an in on at to for of with from by about into during since until as like than among between
  through over under within many much few little other another who which whose that what how there any no not his her them
  they me have`.split(/\s+/);
/** These are often meant twice, and the screen has seen few that are. */
const OFTEN_TWICE = { words: /^(?:had|that|do|long|very|much|many|really)$/, odds: -7 };
/** A capital is optional after a colon or an ellipsis. */
const AFTER_A_PAUSE = /(?::|\.\.|…)\P{L}*$/u;
/** From these log-odds on, a hyphen belongs to the same compound as the one before it. */
const SAME_COMPOUND = -0.5;

export const SLIPS: Readonly<Record<string, Slip>> = {
  doubled: {
    kind: "grammar",
    reason: "a word is doubled.",
    tag: Tag.extra,
    prior: 0,
    // Three in a row are meant, or are no prose.
    pattern: /(?<![\p{L}'/-])([\p{L}']+) (?=\1(?![\p{L}'/-]| \1\b))(?<!\b\1 \1 )/giu,
    repairs({ text, word, next }) {
      // Markup may end between the two, and then the space there must stay.
      const first = { start: word.start - 1 - word.text.length, end: word.end };
      if (casingOf(word.text) !== "lower" || text.length === first.end - first.start) return [];
      const repairs = word.followsWord
        ? [over(first, word, text.slice(first.start, word.start - 1))]
        : without(word, next);
      return repairs.map((repair) => ({ ...repair, odds: OFTEN_TWICE.words.test(word.text) ? OFTEN_TWICE.odds : 0 }));
    },
  },
  article: {
    kind: "grammar",
    reason: "the article does not fit the sound that follows.",
    tag: Tag.form,
    prior: 2.5,
    pattern: /(?<![^ ("'])(?=an? )/gi,
    repairs({ text, word, lexicon, meant }) {
      const after = text.slice(word.end + 1, word.end + 41);
      const mayBeSymbol = AFTER_A_NAME.test(after) || (word.text[0] === "A" && !word.opensSentence);
      const article = !mayBeSymbol && articleBefore(after, lexicon);
      return article && article !== word.text.toLowerCase() ? [inPlace(word, article, meant)] : [];
    },
  },
  missing: {
    kind: "grammar",
    reason: "a word seems to be missing.",
    tag: Tag.missing,
    prior: -0.75,
    repairs({ word, previous, lexicon, tagOdds }) {
      const opens = word.opensSentence && casingOf(word.text) === "capitalized";
      const rest = opens && lexicon.statusOf(word.text.toLowerCase()) === "known" ? word.text.toLowerCase() : word.text;
      const odds = tagOdds(word.start);
      const likeliest = oddsOf(Tag.missing, odds);
      return SMALL_WORDS.map((small, at) => ({
        // Code cannot be changed, so the word before it carries the missing one.
        ...(previous && word.text === "`"
          ? over(previous, previous, `${previous.text} ${small}`)
          : over(word, word, `${opens ? capitalize(small) : small} ${rest}`)),
        odds: odds[Tag.missing + at] - likeliest,
      }));
    },
  },
  extra: {
    kind: "grammar",
    reason: "there seems to be a word too many.",
    tag: Tag.extra,
    prior: -1,
    repairs({ word, previous, next }) {
      const isDoubled = [previous, next].some((other) => other?.text.toLowerCase() === word.text);
      if (word.tied || isDoubled) return [];
      if (word.text === "more" || word.text === "most") return without(word, next);
      if (!SMALL_WORDS.includes(word.text)) return [];
      return previous ? [over(previous, word, previous.text)] : without(word, next);
    },
  },
  swapped: {
    kind: "grammar",
    reason: "two words seem to be in the wrong order.",
    tag: Tag.swapped,
    prior: -1.5,
    repairs: ({ word, next }) =>
      next && casingOf(word.text + next.text) === "lower" && !word.tied && !next.tied
        ? [over(word, next, `${next.text} ${word.text}`)]
        : [],
  },
  form: {
    kind: "grammar",
    reason: "this seems to be the wrong form of the word.",
    tag: Tag.form,
    prior: -1,
    // Writers drop endings far more often than they add them.
    ifShorter: -0.75,
    repairs: ({ word, lexicon, meant }) =>
      /^an?$/i.test(word.text) || isWrittenAsName(word)
        ? []
        : otherFormsOf(lexicon, word.text.toLowerCase()).map((other) => inPlace(word, other.word, meant)),
  },
  participle: {
    kind: "grammar",
    reason: "after a form of 'have', the verb takes its participle.",
    tag: Tag.form,
    prior: 4,
    pattern: /(?:\bha(?:ve|s|d|ving)|'ve) (?:(?:already|also|just|never|not) )?(?=[a-z]{3})/g,
    repairs: ({ word, lexicon, meant }) =>
      participlesOfPast(lexicon, word.text).map((other) => inPlace(word, other, meant)),
  },
  plural: {
    kind: "grammar",
    reason: "'one of' takes a plural.",
    tag: Tag.form,
    prior: 1.5,
    pattern:
      /\bone of (?:the|these|those|my|our|your|his|her|its|their) (?:[a-z]+ ){1,3}?(?=[a-z]+(?:[.,]| (?:in|at|of|is|that) ))/gi,
    repairs: ({ word, lexicon, meant }) =>
      otherFormsOf(lexicon, word.text).flatMap(({ word: other }) =>
        /[^s]s$/.test(other) ? inPlace(word, other, meant) : [],
      ),
  },
  smallWord: {
    kind: "grammar",
    reason: "another small word seems to be needed here.",
    tag: Tag.smallWord,
    prior: -0.75,
    repairs: ({ word, lexicon, meant }) =>
      (lexicon.statusOf(word.text) === "known" ? CONFUSED_WORDS : [])
        .filter((other) => other !== word.text.toLowerCase() && !/^an?an?$/i.test(other + word.text))
        .map((other) => inPlace(word, other, meant)),
  },
  hyphen: {
    kind: "hyphen",
    reason: "these words belong together here, with a hyphen.",
    tag: Tag.hyphen,
    prior: 1,
    repairs({ text, word, tagOdds }) {
      const isTied = (at: number): boolean => text[at - 1] === " " && tagOdds(at)[Tag.hyphen] >= SAME_COMPOUND;
      const start =
        word.start -
        (/(?<![^ ("'-])[\p{L}\d](?:[\p{L}\d']|[.,]\d)* $/u.exec(text.slice(0, word.start))?.[0].length ?? 0);
      if (start === word.start || (isTied(start) && isTied(word.start))) return [];
      let { end } = word;
      while (isTied(word.start) && isTied(end + 1))
        end += /^(?: [\p{L}\d']+)?/u.exec(text.slice(end))?.[0].length || text.length;
      return end > text.length ? [] : [{ start, end, text: text.slice(start, end).replaceAll(" ", "-") }];
    },
  },
  noHyphen: {
    kind: "hyphen",
    reason: "these words take no hyphen here.",
    tag: Tag.noHyphen,
    prior: -2,
    repairs: (place) => withGap(place, /[\p{L}\d]+-$/u, " "),
  },
  closed: {
    kind: "hyphen",
    reason: "this is one word, without a hyphen.",
    tag: Tag.join,
    prior: -0.5,
    repairs: (place) => withGap(place, /\p{L}+-$/u, ""),
  },
  join: {
    kind: "spacing",
    reason: "this is one word here.",
    tag: Tag.join,
    prior: 0.25,
    repairs: (place) => (place.previous ? withGap(place, /(?<![\p{L}'])\p{L}+ $/u, "") : []),
  },
  split: {
    kind: "spacing",
    reason: "these are two words here.",
    tag: Tag.split,
    prior: 0.5,
    repairs: ({ word, lexicon }) =>
      splitsOf(lexicon, word.text.toLowerCase(), 0).map(({ parts: [{ word: first }] }) =>
        over(word, word, `${word.text.slice(0, first.length)} ${word.text.slice(first.length)}`),
      ),
  },
  opening: {
    kind: "capital",
    reason: "a sentence opens with a capital.",
    tag: Tag.capital,
    prior: 1,
    repairs: ({ text, word, lexicon }) =>
      word.opensSentence && !AFTER_A_PAUSE.test(text.slice(0, word.start)) ? capitalized(word, lexicon) : [],
  },
  capital: {
    kind: "capital",
    reason: "it needs a capital here.",
    tag: Tag.capital,
    prior: -0.25,
    repairs: ({ word, lexicon }) => (word.opensSentence ? [] : capitalized(word, lexicon)),
  },
  lowerCase: {
    kind: "capital",
    reason: "it needs no capital here.",
    tag: Tag.lowerCase,
    prior: -0.25,
    repairs: ({ word, lexicon }) =>
      casingOf(word.text) === "capitalized" &&
      !word.opensSentence &&
      lexicon.statusOf(word.text.toLowerCase()) === "known"
        ? [over(word, word, word.text.toLowerCase())]
        : [],
  },
  possessive: {
    kind: "apostrophe",
    reason: "a possessive needs an apostrophe and an s.",
    tag: Tag.possessive,
    prior: 0.5,
    repairs({ text, word, lexicon }) {
      const typed = withApostrophe(text, word);
      const singulars = [word.text.replace(/ies$/, "y"), word.text.replace(/(?<!s)s$/, "")];
      const noun = singulars.find((one) => one !== word.text && lexicon.findListed(one.toLowerCase())) ?? word.text;
      // "James" is no plural of "Jame", though a list may have both.
      const nouns = new Set([noun, ...(lexicon.lemmaOf(word.text.toLowerCase())?.endsWith("s") ? [word.text] : [])]);
      return word.text.includes("'") ? [] : Array.from(nouns, (one) => over(word, typed, `${one}'s`));
    },
  },
  pluralPossessive: {
    kind: "apostrophe",
    reason: "the possessive of a plural has its apostrophe after the s.",
    tag: Tag.pluralPossessive,
    prior: 0,
    repairs: ({ text, word, lexicon }) =>
      word.text.endsWith("s") && text[word.end] !== "'" ? [over(word, word, `${pluralOf(word.text, lexicon)}'`)] : [],
  },
  noApostrophe: {
    kind: "apostrophe",
    reason: "it takes no apostrophe here.",
    tag: Tag.noApostrophe,
    prior: 1.5,
    repairs: ({ text, word, lexicon }) =>
      /'s$|s'$/.test(text.slice(word.start, withApostrophe(text, word).end))
        ? [over(word, withApostrophe(text, word), pluralOf(word.text, lexicon))]
        : [],
  },
};

/** That of the likeliest word, for the tags of a missing one. */
export function oddsOf(tag: number, odds: Float32Array): number {
  return tag === Tag.missing ? Math.max(...odds.subarray(tag, tag + SMALL_WORDS.length)) : odds[tag];
}

function over({ start }: Span, { end }: Span, text: string): Repair {
  return { start, end, text };
}

function inPlace(word: Word, other: string, meant: Screening["meant"]): Repair {
  const casing = word.text === "I" ? "lower" : casingOf(word.text);
  return { ...over(word, word, inCasing(casing, other)), odds: meant(word.start, other) };
}

function capitalized(word: Word, lexicon: EnglishLexicon): Repair[] {
  const listed = spellingOf(lexicon.findListed(word.text) ?? { word: word.text, capitals: 0 });
  return casingOf(word.text) === "lower" ? [over(word, word, inCasing("capitalized", listed))] : [];
}

function without(word: Word, next: Word | undefined): Repair[] {
  return next ? [over(word, next, next.text)] : [];
}

/** Changes the gap that ends what `before` finds before the word. With no gap, the two must spell a listed word. */
function withGap({ text, word, lexicon }: Place, before: RegExp, gap: string): Repair[] {
  const first = before.exec(text.slice(0, word.start))?.[0];
  const repaired = first && first.slice(0, -1) + gap + word.text;
  return repaired && (gap || (casingOf(word.text) === "lower" && lexicon.findListed(repaired.toLowerCase())))
    ? [{ start: word.start - first.length, end: word.end, text: repaired }]
    : [];
}

/** A word with the apostrophe after it, unless that may close a quotation. */
function withApostrophe(text: string, word: Word): Span {
  const isOwn = text[word.end] === "'" && !/(?<![\p{L}\d])'/u.test(text.slice(0, word.start));
  return { start: word.start, end: word.end + Number(isOwn) };
}

function pluralOf(word: string, lexicon: EnglishLexicon): string {
  const plurals = [word.replace(/y's$/, "ies"), word.replace(/(?<=[sxzho])'s$/, "es")].filter((one) => one !== word);
  const regular = word.replace(/'s$/, "s");
  return [regular, ...plurals].find((one) => lexicon.findListed(one.toLowerCase())) ?? regular;
}
