// The candidates in a language that has a Hunspell dictionary, which says where to look as the screen does in English.
import type { Channel } from "../channel/channel.ts";
import { editDistance, singleEdits } from "../channel/edit-distance.ts";
import { cached, memoized } from "../helpers/memo.ts";
import { capitalize, casingOf, inCasing, spellingOf } from "../lexicon/casing.ts";
import { withoutAccents } from "../lexicon/hunspell/accents.ts";
import { HunspellChannel } from "../lexicon/hunspell/hunspell-channel.ts";
import type { HunspellLexicon } from "../lexicon/hunspell/hunspell-lexicon.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { findWords } from "../prose/words.ts";
import { best, type Proposer, TERM_LOG_FREQUENCY, type Unplaced, type WordCandidates } from "./candidates.ts";
import { splitsOf } from "./respellings.ts";

/** Which listed words are doubted: none, the English ones, or also the language's own that may lack an accent. */
export type RealWords = "none" | "loans" | "accents";

const MOST_CANDIDATES = 6;
/** In nats. A candidate that starts this far behind the best one, or behind a listed word, is dropped. */
const BEHIND = { best: 9, listed: 7 };
/** Nearly any short string is near some word, so a word may have one edit for so many letters. */
const LETTERS_PER_EDIT = 3;
const MOST_EDITS = 2;
/** Look-ups grow with a word's length, and each takes longer. Hunspell's own suggestions cost as much as ten such searches. */
const LONGEST = { edited: 32, suggested: 20 };
const SHORTEST = { suggested: 6, loan: 6 };
/** To doubt a word as frequent as this, the model would have to read the whole text. */
const COMMONEST_DOUBTED = -4.5;
const COMMON_ENGLISH = -13;
const CACHED_WORDS = 20_000;

export class HunspellCandidateFinder {
  readonly #lexicon: HunspellLexicon;
  readonly #channel: HunspellChannel;
  readonly #realWords: RealWords;
  /** Awaited before each word that may take long. */
  readonly #pause: () => Promise<void>;
  /** The letters that differ only by their accents, under the one that has none. */
  readonly #accented = new Map<string, string[]>();
  readonly #forWord = memoized(CACHED_WORDS, (typed) => this.#search(typed));

  constructor(lexicon: HunspellLexicon, english: Channel, realWords: RealWords, pause: () => Promise<void>) {
    this.#pause = pause;
    this.#lexicon = lexicon;
    this.#channel = new HunspellChannel(lexicon.hunspell, english);
    this.#realWords = realWords;
    for (const letter of lexicon.hunspell.alphabet)
      cached(this.#accented, withoutAccents(letter), () => []).push(letter);
  }

  /** A word with no neighbour is left alone. */
  readonly propose: Proposer = async (request) => {
    const lexicon = this.#lexicon;
    const [words, { terms }] = [findWords(request, lexicon), request];
    const wordSet = new WordSet(terms);
    const statuses = words.map(({ text }) => lexicon.statusOf(text));
    const isLoan = words.map(({ text }) => lexicon.isLoan(text));
    const positions: WordCandidates[] = [];
    for (const [index, word] of words.entries()) {
      const { start, end, text } = word;
      const [status, next] = [statuses[index], words[index + 1]];
      // English words in a row are meant as English.
      if (text.length === 1 || (isLoan[index] && (isLoan[index - 1] || isLoan[index + 1]))) continue;
      if (status !== "known") await this.#pause();
      const own = [
        ...this.#forWord(text),
        ...(status === "unknown" && !/.\p{Lu}/u.test(text) ? this.#termsNear(text, wordSet) : []),
      ];
      const mayMerge = next?.followsWord && [status, statuses[index + 1]].includes("unknown");
      const merged = mayMerge && lexicon.hunspell.accepts(text + next.text) ? [text + next.text] : [];
      const candidates = [
        ...own.filter((one, at) => own.findIndex((other) => other.text === one.text) === at),
        ...merged.map((whole) => ({ ...this.#scored(`${text} ${next.text}`, whole), end: next.end })),
      ].map((candidate) => ({ start, end, ...candidate }));
      if (candidates.length > 0)
        positions.push({ word, status, recurring: wordSet.has(text.toLowerCase()), candidates });
    }
    return { positions };
  };

  #search(typed: string): Unplaced[] {
    const lexicon = this.#lexicon;
    const [word, status] = [typed.toLowerCase(), lexicon.statusOf(typed)];
    // Capitals within a word mark an acronym or a product.
    if (word.length > LONGEST.edited || /.\p{Lu}/u.test(typed)) return [];
    if (status === "known" && !lexicon.isLoan(typed)) return this.#twinsOf(typed);
    if (status === "known" && this.#realWords === "none") return [];

    const texts = this.#accepted(typed, this.#reaccented(word));
    if (status === "miscased" && lexicon.hunspell.accepts(capitalize(typed))) texts.push(capitalize(typed));
    // An English word, or a compound of known parts, is meant unless a common word is very close.
    const isPlausible = status === "known" || status === "derived";
    if (isPlausible) texts.push(...this.#accepted(typed, lexicon.commonWordsNear(word)));
    else texts.push(...this.#respellings(typed), ...this.#splits(typed));
    return this.#shortlist(typed, texts, isPlausible ? 1 : MOST_EDITS);
  }

  /** The words that a word of the dictionary would be with one more accent. */
  #twinsOf(typed: string): Unplaced[] {
    const word = typed.toLowerCase();
    if (this.#realWords !== "accents" || this.#lexicon.logProbabilityOf(word) > COMMONEST_DOUBTED) return [];
    const accentsIn = (form: string): number => editDistance(form, withoutAccents(form));
    const twins = this.#reaccented(word).filter((form) => accentsIn(form) > accentsIn(word));
    return this.#shortlist(typed, this.#accepted(typed, twins), 0);
  }

  #respellings(typed: string): string[] {
    const [lexicon, word] = [this.#lexicon, typed.toLowerCase()];
    const single = singleEdits(word, [...lexicon.hunspell.alphabet, "'"]).filter((form) => !/^'|'$/.test(form));
    const edits = [...single, ...this.#channel.replacedIn(word)];
    const common = this.#accepted(typed, lexicon.commonWordsNear(word));
    const near = [...this.#accepted(typed, edits), ...common];
    const isWithin =
      (most: number) =>
      (text: string): boolean =>
        this.#channel.edits(word, text.toLowerCase()) <= most;
    // The dearer means are spared where a common word is close, or only the accents are wrong.
    const isSettled = common.some(isWithin(1)) || near.some(isWithin(0));
    if (!isSettled && word.length >= SHORTEST.suggested && word.length <= LONGEST.suggested) {
      const twoAccents = this.#accepted(
        typed,
        this.#reaccented(word).flatMap((form) => this.#reaccented(form)),
      );
      near.push(
        ...(twoAccents.length > 0 ? twoAccents : lexicon.hunspell.suggest(typed).filter((text) => !/[ -]/.test(text))),
      );
    }
    // An English model would prefer the English word to any other.
    return near.some(isWithin(1)) ? near : [...near, ...this.#loansNear(typed)];
  }

  #splits(typed: string): string[] {
    return splitsOf(this.#lexicon, typed.toLowerCase(), 0)
      .map(({ parts: [{ word: first }] }) => [typed.slice(0, first.length), typed.slice(first.length)])
      .filter((parts) => parts.every((part) => this.#lexicon.hunspell.accepts(part)))
      .map((parts) => parts.join(" "));
  }

  /** Those of some lower-case forms that the dictionary accepts in the case of the typed word. */
  #accepted(typed: string, forms: readonly string[]): string[] {
    const casing = casingOf(typed);
    return [...new Set(forms)]
      .map((form) => inCasing(casing, form))
      .filter((form) => this.#lexicon.hunspell.accepts(form));
  }

  #shortlist(typed: string, texts: readonly string[], allowedEdits: number): Unplaced[] {
    const mostEdits = Math.min(allowedEdits, Math.floor(typed.length / LETTERS_PER_EDIT));
    const rank = ({ logFrequency, cost }: Unplaced): number => logFrequency - cost;
    const scored = [...new Set(texts)].flatMap((text) => (text === typed ? [] : this.#scored(typed, text)));
    const ranked = best(
      scored.filter(({ edits }) => edits <= mostEdits),
      MOST_CANDIDATES,
      rank,
    );
    const isListed = this.#lexicon.statusOf(typed) === "known";
    const own = this.#lexicon.logProbabilityOf(typed.toLowerCase());
    return ranked.filter((one) => rank(one) >= (isListed ? own - BEHIND.listed : rank(ranked[0]) - BEHIND.best));
  }

  #scored(typed: string, text: string): Unplaced {
    const [from, to] = [typed.toLowerCase(), text.toLowerCase()];
    return {
      text,
      edits: this.#channel.edits(from, to),
      cost: this.#channel.cost(from, to),
      confusion: 0,
      logFrequency: Math.min(...to.split(" ").map((part) => this.#lexicon.logProbabilityOf(part))),
    };
  }

  /** With the accent of one letter changed. */
  #reaccented(word: string): string[] {
    return Array.from(word).flatMap((letter, at, letters) =>
      (this.#accented.get(withoutAccents(letter)) ?? [])
        .filter((other) => other !== letter)
        .map((other) => letters.with(at, other).join("")),
    );
  }

  #loansNear(typed: string): string[] {
    const [{ english }, word] = [this.#lexicon, typed.toLowerCase()];
    if (word.length < SHORTEST.loan || english.statusOf(word) !== "unknown" || english.isCompound(word)) return [];
    return english
      .near(word, 1)
      .filter(
        ({ entry }) => entry.flags !== 0 && entry.logFrequency > COMMON_ENGLISH && !isInflection(typed, entry.word),
      )
      .map(({ entry }) => inCasing(casingOf(typed), spellingOf(entry)));
  }

  #termsNear(typed: string, terms: WordSet): Unplaced[] {
    return terms
      .near(typed.toLowerCase())
      .filter((term) => !isInflection(typed, term) && !this.#lexicon.find(term.toLowerCase()))
      .map((term) => ({ ...this.#scored(typed, inCasing(casingOf(typed), term)), logFrequency: TERM_LOG_FREQUENCY }));
  }
}

/** Writers give a borrowed word or a term the endings of their own language. */
function isInflection(typed: string, other: string): boolean {
  const [shorter, longer] = [typed, other].map((word) => word.toLowerCase()).sort((a, b) => a.length - b.length);
  return longer.startsWith(shorter.length < longer.length ? shorter : shorter.slice(0, -1));
}
