import { LONGEST_WORD } from "../../finding.ts";
import { cached, memoized } from "../../helpers/memo.ts";
import type { Span } from "../../span.ts";
import { capitalize, casingOf } from "../casing.ts";
import { buildCharacterModel, spellingLogProbability } from "../character-model.ts";
import { cutsOf } from "../cuts.ts";
import type { EnglishLexicon } from "../english/english-lexicon.ts";
import { type Entry, LEAST_FUNCTION_WORD_FREQUENCY, type Lexicon, type WordStatus } from "../lexicon.ts";
import { languageOf } from "../locales.ts";
import { WordFlag } from "../word-flags.ts";
import { WordSet } from "../word-set.ts";
import { withoutAccents } from "./accents.ts";

/** A dictionary that Hunspell has loaded. Case matters in every word. */
export interface Hunspell {
  accepts(word: string): boolean;
  /** It takes up to a few tenths of a second. */
  suggest(word: string): string[];
  /** The signs that may stand within a word, as the middle dot does in Catalan. */
  readonly wordCharacters: string;
  /** The letters that the dictionary says to try. */
  readonly alphabet: readonly string[];
  /** What the dictionary says is often typed in place of what. */
  readonly replacements: readonly (readonly [typed: string, meant: string])[];
  /** Some of its words, to learn what words look like. */
  readonly sample: readonly string[];
}

/** A word of the dictionary itself belongs to no English dialect. An English term among them counts as technical. */
const NATIVE = WordFlag.american | WordFlag.british;
/** In nats: how much rarer an English word is here than in English. */
const LOAN = 3;
/** A rarer English word is more often a typo, or a word without its accents. */
const RAREST_LOAN = -16;
const RAREST_STEM = -12;
/** A word that is not among the common ones starts from this, and loses a share of what its spelling costs. */
const UNCOMMON = { logFrequency: -11, spellingShare: 0.25 };
const UNLISTED = { most: -16, cost: 5 };
const SHORTEST_PART = { any: 3, telling: 4 };
/** Hunspell itself refuses longer words. */
const LONGEST_LOOKUP = 100;
const CACHED_WORDS = 50_000;
/** Right spellings that a language's usual dictionary lacks, each as the listed words that it would stand for. */
const UNLISTED_FORMS: Readonly<Record<string, (word: string) => string[]>> = {
  // Since 1990, an i or a u needs no circumflex.
  fr: (word) =>
    Array.from(word.matchAll(/[iu](?=\p{L})/gu), ({ 0: letter, index }) =>
      `${word.slice(0, index)}${letter}\u0302${word.slice(index + 1)}`.normalize(),
    ),
  // A verb with attached pronouns takes an accent to keep its stress.
  es: (word) => {
    const verb = /^(.*[áéí][^aeiou]+u?(?:[ae]n?|ndo))(?:[mts]e|nos)?(?:l[aeo]s?|[mts]e|nos)$/.exec(word)?.[1];
    return verb ? [verb.replace(/[áéí]/, withoutAccents)] : [];
  },
};

/** The words of a Hunspell dictionary, with the English terms that any language borrows. */
export class HunspellLexicon implements Lexicon {
  /** As German and Luxembourgish do. */
  readonly capitalizesNouns: boolean;
  readonly hunspell: Hunspell;
  readonly english: EnglishLexicon;
  readonly #frequencies: ReadonlyMap<string, number>;
  readonly #spellingCosts: Uint8Array;
  /** The common words by their form without accents, and those forms. */
  readonly #byPlainForm = new Map<string, string[]>();
  readonly #plainForms: WordSet;
  readonly #language: string;
  readonly #wordEdge: RegExp;
  readonly #accepts = memoized(
    CACHED_WORDS,
    (word) =>
      word.length <= LONGEST_LOOKUP &&
      [word, ...(UNLISTED_FORMS[this.#language]?.(word) ?? [])].some((form) => this.hunspell.accepts(form)),
  );
  readonly #entryOf = memoized(CACHED_WORDS, (word) => this.#lookUp(word) ?? false);

  /** `frequencies` has the log-frequency of the language's common words, and may be empty. */
  constructor(locale: string, hunspell: Hunspell, frequencies: ReadonlyMap<string, number>, english: EnglishLexicon) {
    this.#language = languageOf(locale);
    this.capitalizesNouns = ["de", "lb"].includes(this.#language);
    this.hunspell = hunspell;
    // A full stop also ends a sentence, and is tried apart.
    this.#wordEdge = new RegExp(`[^\\p{L}\\p{M}'${hunspell.wordCharacters.replace(/[\w.\\\]^-]/g, "")}-]`, "u");
    this.english = english;
    this.#frequencies = frequencies;
    const words = [...frequencies.keys()];
    this.#spellingCosts = buildCharacterModel([...words, ...hunspell.sample.map((word) => word.toLowerCase())]);
    for (const word of words) cached(this.#byPlainForm, withoutAccents(word), () => []).push(word);
    this.#plainForms = new WordSet(this.#byPlainForm.keys());
  }

  wordStartIn(text: string, { start, end }: Span): number | undefined {
    const letters = text.slice(start, end);
    if (/\p{N}/u.test(letters)) return undefined;
    const isRight = this.#accepts(letters);
    // An elided word, as in "l'arbre", is no part of the next.
    const elided = letters.indexOf("'") + 1;
    if (elided > 0) {
      const [first, rest] = [letters.slice(0, elided), letters.slice(elided)];
      const isElision = this.#accepts(first) ? !isRight || this.#accepts(rest) : !isRight && this.isLoan(rest);
      if (isElision) return start + elided;
    }
    if (isRight) return start;
    // Some words exist only with the full stop of an abbreviation, or with what a hyphen ties them to.
    const before = text
      .slice(Math.max(0, start - LONGEST_WORD), start)
      .split(this.#wordEdge)
      .at(-1);
    const [after] = text.slice(end, end + LONGEST_WORD).split(this.#wordEdge);
    const isBound = /[.-]/.test(text.charAt(end)) && this.#accepts(letters + text[end]);
    return isBound || this.#accepts(before + letters + after) ? undefined : start;
  }

  statusOf(typed: string): WordStatus {
    const word = typed.toLowerCase();
    if (this.#accepts(typed) || this.#loan(word)) return "known";
    if (this.find(word)) return casingOf(typed) === "lower" ? "miscased" : "known";
    return this.#splits(word, SHORTEST_PART.telling) ? "derived" : "unknown";
  }

  /** Whether a word is accepted only because it is English. */
  isLoan(typed: string): boolean {
    return !this.#accepts(typed) && this.#loan(typed.toLowerCase()) !== undefined;
  }

  find(word: string): Entry | undefined {
    return this.#entryOf(word) || undefined;
  }

  findListed(word: string): Entry | undefined {
    return this.find(word);
  }

  isCompound(word: string): boolean {
    return this.#splits(word, SHORTEST_PART.any);
  }

  isMisspelling(): boolean {
    return false;
  }

  /**
   * A listed word may always be right. So may an accent or an ss of another region or period, a rare word that is beside
   * another rare one, and an English stem with the language's own affixes, such as "ausgecheckt".
   */
  mayBeRight(typed: string, meant: string): boolean {
    if (this.statusOf(typed) === "known" || typed.replaceAll("ß", "ss") === meant.replaceAll("ß", "ss")) return true;
    const [word, other] = [typed, meant].map((text) => withoutAccents(text.toLowerCase()));
    if (word === other) return word !== typed.toLowerCase();
    const stems = Array.from(word, (_, at) => [4, 5, 6].map((length) => word.slice(at, at + length))).flat();
    const isBroken = (stem: string): boolean =>
      stem.length >= SHORTEST_PART.telling &&
      !other.includes(stem) &&
      (this.english.findListed(stem)?.logFrequency ?? RAREST_LOAN) > RAREST_STEM;
    const parts = meant.toLowerCase().split(" ");
    return stems.some(isBroken) || !parts.every((part) => this.#frequencies.has(part));
  }

  /** The common words that differ by their accents and by one edit, or by two if the word is long. */
  commonWordsNear(word: string): string[] {
    const plain = withoutAccents(word);
    return [plain, ...this.#plainForms.near(plain)]
      .flatMap((form) => this.#byPlainForm.get(form) ?? [])
      .filter((other) => other !== word && this.find(other)?.flags === NATIVE);
  }

  /** Of any lower-case string. */
  logProbabilityOf(word: string): number {
    return this.find(word)?.logFrequency ?? Math.min(UNLISTED.most, this.#spelling(word) - UNLISTED.cost);
  }

  #lookUp(word: string): Entry | undefined {
    const isLower = this.#accepts(word);
    if (!isLower && !this.#accepts(capitalize(word))) return this.#loan(word);
    const logFrequency =
      this.#frequencies.get(word) ?? UNCOMMON.logFrequency + UNCOMMON.spellingShare * this.#spelling(word);
    return { word, flags: NATIVE, logFrequency, capitals: isLower ? 0 : 1 };
  }

  #loan(word: string): Entry | undefined {
    const entry = this.english.findListed(word);
    if (!entry || (entry.logFrequency < RAREST_LOAN && !(entry.flags & WordFlag.technical))) return undefined;
    return { word, flags: WordFlag.technical, logFrequency: entry.logFrequency - LOAN, capitals: entry.capitals };
  }

  /** An s may link the two parts. */
  #splits(word: string, shortest: number): boolean {
    const isPart = (part: string): boolean =>
      part.length >= shortest && (this.find(part)?.logFrequency ?? 0) < LEAST_FUNCTION_WORD_FREQUENCY;
    const isFirst = (part: string): boolean => isPart(part) || (part.endsWith("s") && isPart(part.slice(0, -1)));
    return cutsOf(word, shortest).some(
      ([first, rest]) => first.length <= LONGEST_WORD && isPart(rest) && isFirst(first),
    );
  }

  #spelling(word: string): number {
    return spellingLogProbability(this.#spellingCosts, word);
  }
}
