// What proofreaders mark besides misspellings. The screen learns to find these errors, and the decision step to judge them.
import { memoized } from "../../core/helpers/memo.ts";
import { capitalize, casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { articleBefore } from "../../core/lexicon/english/articles.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { otherFormsOf } from "../../core/lexicon/english/inflections.ts";
import { WordFlag } from "../../core/lexicon/word-flags.ts";
import type { Window } from "../../core/prose/windows.ts";
import { SMALL_WORDS, Tag, type TagName } from "../../core/screen/tags.ts";
import { byPosition, overlaps, type Replacement } from "../../core/span.ts";
import { pick, pickWeighted, type Random } from "./random.ts";

/** An error in clean text, with the screen's labels at offsets into its own `text`. */
export interface LabelledError extends Replacement {
  readonly labels: readonly Label[];
}

export interface Label {
  readonly at: number;
  readonly tag: number;
  readonly meant?: string;
}

interface ErrorMaker {
  readonly tag: TagName;
  /** Finds the places where it can happen. */
  readonly pattern: RegExp;
  /** The share of those at which it does, for an average writer of the training text. */
  readonly chance: number;
  /** What is typed there, with `TAGGED` before each word that has the tag, unless that is the first. It may decline. */
  typed(match: RegExpExecArray, random: Random): string | undefined;
}

const TAGGED = "\0";
/** With more, the screen would take the right form for the exception. */
const HIGHEST_CHANCE = 0.55;
const RAREST_COMPOUND = -15.5;
const RAREST_PART = -13;
const DOUBTFUL_COMPOUND = -13;
/** These mostly end a word by chance, or as a suffix. */
const ENDINGS =
  /^(?:ages?|able|ally|ants?|ate|ions?|red|led|ted|ties|king|ring|sing|ping|her|less|ness|ship|ten|per|ice)$/;
const CACHED_WORDS = 200_000;
const SHORT_PARTS = /^(?:a|an|as|be|by|do|go|in|it|my|no|on|so|to|up)$/;
const PREFIXES = /^(?:un|re|in|im|dis|mis|pre|non|over|under|out|sub|inter|multi)(?=[a-z]{4})/;
const PRONOUNS = "(?:[Ii]t|[Ll]et|[Ww]ho|[Tt]hat|[Ww]hat|[Tt]here|[Hh]ere|[Hh]e|[Ss]he|[Ww]here|[Hh]ow)";
const CALENDAR = "[A-Z][a-z]+(?:day|uary|ber)|March|April|May|June|July|August";
const OTHER_NUMBER: Record<string, string> = {
  is: "are",
  are: "is",
  was: "were",
  were: "was",
  has: "have",
  have: "has",
};
const PARTICLES = "(?:up|out|off|down|in|on|over|back|away|through|old)";

/** Each word, with those that are written in its place, the likeliest first. */
const MISTAKEN_FOR: Record<string, string[]> = Object.fromEntries(
  `in: on at to of for into with by during from; on: in at of to for about with from; at: in on to for of by
  to: for in at with on of into from; for: to of in on during since about with at from; of: for in from on about to with at
  with: to by of in for on from about at; from: of to in by since at for than with; by: with from in for on of at until
  about: of for on with to; into: in to on; during: in for on at while; since: from for; until: to by; as: like than for
  like: as; than: that as of from; among: between in; between: among; through: by in; over: on; under: in; within: in
  the: a; a: the; an: the; many: much; much: many; few: little; little: few; other: another others; another: other
  who: which whom; which: who what; whose: who which; that: what; what: that which how; how: what; there: it; any: some
  no: not; not: no; his: her; her: his; them: it they; they: it them; me: I`
    .split(/; |\n\s+/)
    .map((entry) => entry.split(/:? /))
    .map(([meant, ...typed]) => [meant, typed]),
);

/** Returns a function that draws errors for a window, which may overlap. `carelessness` multiplies a tag's chances. */
export function createProofreadingErrors(
  lexicon: EnglishLexicon,
): (window: Window, carelessness: (tag: TagName) => number, random: Random) => LabelledError[] {
  const makers = [...compoundErrors(lexicon), ...capitalErrors(), ...apostropheErrors(), ...grammarErrors(lexicon)];
  return ({ text, locked }, carelessness, random) => {
    const errors: LabelledError[] = [];
    for (const { tag, pattern, chance, typed } of makers) {
      const own = Math.min(HIGHEST_CHANCE, chance * carelessness(tag));
      for (const match of own > 0 ? text.matchAll(pattern) : []) {
        const made = random() < own ? typed(match, random) : undefined;
        const span = { start: match.index, end: match.index + match[0].length };
        if (made === undefined || made === match[0] || locked.some((lock) => overlaps(lock, span))) continue;
        errors.push({ ...span, text: made.replaceAll(TAGGED, ""), labels: labelsOf(tag, match[0], made) });
      }
    }
    return errors;
  };
}

/** Of errors that overlap, or of slips side by side, which could undo each other, it keeps the first. */
export function withoutClashes(errors: readonly LabelledError[]): LabelledError[] {
  const isOneWord = ({ labels: [{ meant }] }: LabelledError): boolean => meant !== undefined;
  const kept: LabelledError[] = [];
  for (const error of errors.toSorted(byPosition)) {
    const last = kept.at(-1);
    if (!last || error.start > last.end + Number(!isOneWord(last) && !isOneWord(error))) kept.push(error);
  }
  return kept;
}

function labelsOf(name: TagName, right: string, typed: string): Label[] {
  const [first] = right.toLowerCase().split(" ");
  const tag = name === "missing" ? Tag.missing + SMALL_WORDS.indexOf(first) : Tag[name];
  const meant = ["misspelled", "form", "smallWord"].includes(name) ? first : undefined;
  const marks = Array.from(typed.matchAll(new RegExp(TAGGED, "g")), ({ index }, earlier) => index - earlier);
  return (marks.length > 0 ? marks : [0]).map((at) => ({ at, tag, meant }));
}

/** Matches whole words that are no part of a compound, a path or a name in code. */
function words(pattern: string): RegExp {
  return new RegExp(`(?<![^ ("])(?:${pattern})(?=[.,;:!?)"]*(?: |$))`, "g");
}

function isOrdinary(lexicon: EnglishLexicon, word: string, rarest: number): boolean {
  const entry = lexicon.findListed(word);
  return entry?.capitals === 0 && entry.flags !== WordFlag.technical && entry.logFrequency >= rarest;
}

/** Returns a function that gives the offsets at which a listed word falls into two common ones. */
export function createCutter(lexicon: EnglishLexicon): (word: string) => number[] {
  const isPart = (part: string): boolean =>
    part.length > 2 ? isOrdinary(lexicon, part, RAREST_PART) && !ENDINGS.test(part) : SHORT_PARTS.test(part);
  return memoized(CACHED_WORDS, (cased) => {
    const word = cased.toLowerCase();
    const offsets = isOrdinary(lexicon, word, -Infinity) ? Array.from(word, (_, at) => at) : [];
    return offsets.filter((at) => isPart(word.slice(0, at)) && isPart(word.slice(at)));
  });
}

/** Writers are sure of "without", and less so of "setback". */
function doubtAbout(compound: string, lexicon: EnglishLexicon): number {
  return Math.exp(0.55 * (DOUBTFUL_COMPOUND - (lexicon.findListed(compound)?.logFrequency ?? 0)));
}

function compoundErrors(lexicon: EnglishLexicon): ErrorMaker[] {
  const cutsIn = createCutter(lexicon);
  const cut = (word: string, at: number | undefined, gap: string): string | undefined =>
    at ? word.slice(0, at) + gap + TAGGED + word.slice(at) : undefined;
  const hyphenated = ([pair]: RegExpExecArray): string => pair.replaceAll(" ", `-${TAGGED}`);
  return [
    {
      tag: "hyphen",
      pattern: words(String.raw`(?!\S*\d-\d)[A-Za-z\d][A-Za-z\d,.']*(?:-[A-Za-z\d]+)+(?:'s)?`),
      chance: 0.3,
      typed([compound], random) {
        const only = random() < 0.8 ? undefined : pick([...compound.matchAll(/-/g)], random).index;
        return compound.replace(/-/g, (hyphen, at) => (at === (only ?? at) ? ` ${TAGGED}` : hyphen));
      },
    },
    { tag: "noHyphen", pattern: words(`[A-Za-z]{3,} ${PARTICLES}`), chance: 0.02, typed: hyphenated },
    { tag: "noHyphen", pattern: words(String.raw`(?:[a-z]+ly|\d+) [a-z]{4,}`), chance: 0.02, typed: hyphenated },
    { tag: "noHyphen", pattern: words("[A-Za-z]{3,} [a-z]{4,}"), chance: 0.003, typed: hyphenated },
    {
      tag: "join",
      pattern: words("[A-Za-z][a-z]{3,}"),
      chance: 0.3,
      typed([word], random) {
        const cuts = cutsIn(word);
        return cuts.length > 0 && random() < doubtAbout(word.toLowerCase(), lexicon)
          ? cut(word, pick(cuts, random), random() < 0.75 ? " " : "-")
          : undefined;
      },
    },
    {
      tag: "join",
      pattern: words("[a-z]{7,}"),
      chance: 0.006,
      typed: ([word]) => cut(word, PREFIXES.exec(word)?.[0].length, "-"),
    },
    // Matches do not overlap, so each pattern would meet only every second pair.
    ...["[A-Za-z][a-z]* [a-z]{2,}", "(?<=[a-z] )[a-z]+ [a-z]{2,}", `[A-Za-z][a-z]{2,} ${PARTICLES}`].map(
      (pair): ErrorMaker => ({
        tag: "split",
        pattern: words(pair),
        chance: 0.15,
        typed([both]) {
          const joined = both.replace(" ", "");
          return isOrdinary(lexicon, joined.toLowerCase(), RAREST_COMPOUND) ? joined : undefined;
        },
      }),
    ),
  ];
}

function capitalErrors(): ErrorMaker[] {
  const inSentence = (pattern: string): RegExp => new RegExp(`${words(pattern).source}(?=.*[.!?])`, "g");
  const lowered = ([name]: RegExpExecArray): string =>
    name.replace(/[A-Z]/g, (letter) => TAGGED + letter.toLowerCase());
  const raised = ([word]: RegExpExecArray): string =>
    word.replace(/(?<![a-z])[a-z]+/g, (one) => TAGGED + capitalize(one));
  return [
    { tag: "capital", pattern: inSentence("[A-Z][a-z]+(?:'[a-z]+)?|A"), chance: 0.025, typed: lowered },
    { tag: "capital", pattern: inSentence("(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*"), chance: 0.035, typed: lowered },
    { tag: "capital", pattern: inSentence(`(?<= )(?:${CALENDAR})`), chance: 0.12, typed: lowered },
    { tag: "capital", pattern: inSentence("I(?:'[a-z]+)?"), chance: 0.1, typed: lowered },
    { tag: "lowerCase", pattern: inSentence("(?<=[a-z] )[a-z]{4,}"), chance: 0.007, typed: raised },
    { tag: "lowerCase", pattern: inSentence("(?<=[a-z] )[a-z]{4,} [a-z]{4,}"), chance: 0.001, typed: raised },
    { tag: "lowerCase", pattern: inSentence("(?<=[a-z] )[a-z]{2,3}"), chance: 0.001, typed: raised },
    { tag: "lowerCase", pattern: inSentence("(?<=[a-z][,;] )[a-z]{2,}"), chance: 0.008, typed: raised },
  ];
}

function apostropheErrors(): ErrorMaker[] {
  const withApostrophe = ([plural]: RegExpExecArray): string =>
    plural.replace(/(?<=..[^aeiou])ies$|s$/, (ending) => (ending === "s" ? "'s" : "y's"));
  return [
    {
      tag: "possessive",
      pattern: words(`(?!${PRONOUNS}'s)[A-Za-z]{2,}'s`),
      chance: 0.22,
      typed([word], random) {
        const noun = word.slice(0, -2);
        const plural = noun.endsWith("s") ? noun : noun.replace(/(?<=^[a-z]+[^aeiou])y$|$/, (y) => (y ? "ies" : "s"));
        const forms = { [noun]: 1.5, [`${plural}'`]: 1, [plural]: 6 };
        return pickWeighted(Object.entries(forms), random);
      },
    },
    {
      tag: "pluralPossessive",
      pattern: words("(?<!(?:^| )'.*)[A-Za-z]{2,}s'(?= )"),
      chance: 0.4,
      typed: ([word], random) =>
        random() < 0.6 ? word.slice(0, -1) : word.replace(/ies'$/, "ys'").replace("s'", "'s"),
    },
    { tag: "noApostrophe", pattern: words("[A-Za-z][a-z]+[a-hj-rtv-z]s"), chance: 0.005, typed: withApostrophe },
    {
      tag: "noApostrophe",
      pattern: words("[A-Za-z][a-z]+[aoy]s|(?:y?our|her|their)s"),
      chance: 0.02,
      typed: withApostrophe,
    },
    { tag: "noApostrophe", pattern: words(String.raw`(?:[A-Z]{2,}|\d+0)s`), chance: 0.2, typed: withApostrophe },
    {
      tag: "noApostrophe",
      pattern: words("[a-z]{3,}[a-hj-rtv-z]s"),
      chance: 0.0007,
      typed: ([plural]) => `${plural}'`,
    },
    {
      tag: "misspelled",
      pattern: words(`[A-Za-z]+'(?:t|m|d|ll|re|ve)|${PRONOUNS}'s`),
      chance: 0.03,
      typed: ([word]) => word.replace("'", ""),
    },
  ];
}

function grammarErrors(lexicon: EnglishLexicon): ErrorMaker[] {
  const formsOf = memoized(CACHED_WORDS, (word) => otherFormsOf(lexicon, word).map((form) => form.word));
  const otherForm =
    (wanted: RegExp): ErrorMaker["typed"] =>
    ([word], random) =>
      pick(
        formsOf(word).filter((form) => wanted.test(form)),
        random,
      );
  const mistaken: ErrorMaker["typed"] = ({ 0: word, index, input }, random) => {
    const options = MISTAKEN_FOR[word.toLowerCase()].map((typed, rank) => [typed, 1 / (rank + 1)] as const);
    const typed = pickWeighted(options, random);
    const fitting = typed === "a" ? articleBefore(input.slice(index + word.length + 1), lexicon) : typed;
    return fitting ? inCasing(casingOf(word), fitting) : undefined;
  };
  const smallWords = Object.keys(MISTAKEN_FOR).filter((word) => word !== "the");
  const isComparative = (stem: string): boolean =>
    ["er", "est"].every((ending) => (lexicon.findListed(stem + ending)?.logFrequency ?? -Infinity) > RAREST_COMPOUND);
  const AFTER_HAVE = "(?<=(?:ha(?:ve|s|d|ving)|'ve|be|been|was|were)(?: not| never| already| also| just)? )";
  return [
    {
      tag: "smallWord",
      pattern: words([...smallWords, ...smallWords.map(capitalize)].join("|")),
      chance: 0.02,
      typed: mistaken,
    },
    { tag: "smallWord", pattern: words("[Tt]he"), chance: 0.007, typed: mistaken },
    { tag: "smallWord", pattern: words("(?<=(?:ould|must|might)(?:n't| not)? )have"), chance: 0.1, typed: () => "of" },
    {
      tag: "missing",
      pattern: words("(?<=^|[.!?] )(?:The|An?|I|It) [A-Za-z]{2,}(?=.*[.!?])"),
      chance: 0.02,
      typed: ([pair]) => capitalize(pair.split(" ")[1]),
    },
    {
      tag: "extra",
      pattern: words("(?<!more |most )(?:([a-z]{3,})(er|est)|better|worse|best)"),
      chance: 0.06,
      typed: ([word, stem]) =>
        !stem || isComparative(stem) ? `${word.endsWith("st") ? "most" : "more"} ${word}` : undefined,
    },
    {
      tag: "form",
      pattern: words(`${AFTER_HAVE}[a-z]{2,}(?:n|ne|un[gk]|um|ome)`),
      chance: 0.08,
      typed: otherForm(/(?<!s|ing|ly)$/),
    },
    { tag: "form", pattern: words(`${AFTER_HAVE}[a-z]{2,}(?:ed|t|d)`), chance: 0.015, typed: otherForm(/(?<!s|ly)$/) },
    { tag: "form", pattern: words("(?<= to )[a-z]{2,}ing"), chance: 0.15, typed: otherForm(/(?<!s|ed|ly)$/) },
    { tag: "form", pattern: words("[a-z]{2,}ing"), chance: 0.01, typed: otherForm(/(?<!s|ly)$/) },
    {
      tag: "form",
      pattern: words("(?<=(?: to|ould|can|will|must|did|does|n't) )[a-z]{2,}"),
      chance: 0.012,
      typed: otherForm(/(?<!ly)$/),
    },
    { tag: "form", pattern: words("is|are|was|were|has|have|do|does"), chance: 0.012, typed: otherForm(/^(?!be|had)/) },
    // A noun that stands between subject and verb draws the verb to its own number.
    {
      tag: "form",
      pattern: words("(?<= (?:of|in|for|on|with) (?:[a-z]+ ){1,3})(?:is|are|was|were|has|have)"),
      chance: 0.07,
      typed: ([verb]) => OTHER_NUMBER[verb],
    },
    {
      tag: "form",
      pattern: words("(?<=[Oo]ne of (?:the|these|those|my|our|your|his|her|its|their) (?:[a-z]+ ){0,3})[a-z]{3,}s"),
      chance: 0.25,
      typed: otherForm(/(?<!s|ed|ing|ly)$/),
    },
  ];
}
