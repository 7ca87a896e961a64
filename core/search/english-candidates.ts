import type { Channel } from "../channel/channel.ts";
import { editDistance } from "../channel/edit-distance.ts";
import { memoized } from "../helpers/memo.ts";
import { capitalize, capitalsOf, casingOf, inCasing, spellingOf } from "../lexicon/casing.ts";
import { isWritersChoice } from "../lexicon/english/choices.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { soundsAlike } from "../lexicon/english/word-index.ts";
import { type Entry, UNSEEN_LOG_FREQUENCY, type WordStatus } from "../lexicon/lexicon.ts";
import { WordFlag } from "../lexicon/word-flags.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { isWrittenAsName, type Word } from "../prose/words.ts";
import { best, type Candidate, TERM_LOG_FREQUENCY, type Unplaced, type WordCandidates } from "./candidates.ts";
import { distantRespellingsOf, editsOf, mergesOf, type Respelling, splitsOf, textOf } from "./respellings.ts";

/** How far to look: one edit, two, or by every means. */
type Breadth = "narrow" | "wide" | "full";

/** The frequency pre-filter of §5.1.2 keeps this many candidates for a word. */
const MOST_CANDIDATES: Record<Breadth, number> = { narrow: 16, wide: 48, full: 100 };
/** Before the channel is asked, an edit is reckoned at this cost, and this many times as many candidates are kept. */
const ROUGH_EDIT_COST = 3.5;
const ROUGH_SURPLUS = 2;
/** No context makes up for a candidate that starts this far behind a listed word. */
const WIDEST_FREQUENCY_GAP = -15;
/** Listed words as rare as this are often typos of common ones. */
const RARE_WORD = -14.5;
/** Shorter words in capitals are taken for acronyms. */
const SHORTEST_IN_CAPITALS = 5;
/** To spell a word by ear is one error, and counts as no more than this, however many edits it takes. */
const BY_EAR = { cost: 20, edits: 3 };
const NOISY_SHARE = 0.08;
/** The broader a search, the more it holds, and the less often it is asked for again. */
const REMEMBERED: Record<Breadth, number> = { narrow: 30_000, wide: 1500, full: 1500 };
const REMEMBERED_RUNS = 10_000;

export class EnglishCandidateFinder {
  readonly #lexicon: EnglishLexicon;
  readonly #channel: Channel;
  readonly #pause?: () => Promise<void> | undefined;
  readonly #forWords = this.#remembering((breadth) => REMEMBERED[breadth]);
  readonly #forRuns = this.#remembering(() => REMEMBERED_RUNS);

  /** `pause` is awaited before each word, so that a host whose thread this shares can answer requests. */
  constructor(lexicon: EnglishLexicon, channel: Channel, pause?: () => Promise<void> | undefined) {
    this.#lexicon = lexicon;
    this.#channel = channel;
    this.#pause = pause;
  }

  /**
   * Only the words that are `isWanted` get candidates, alone or with their neighbours, and the others are left out. A listed
   * word that `isLikelyWrong` gets more distant ones.
   */
  async candidatesOf(
    words: readonly Word[],
    terms: readonly string[],
    isWanted = words.map(() => true),
    isLikelyWrong: readonly boolean[] = [],
  ): Promise<WordCandidates[]> {
    if (!isWanted.includes(true)) return [];
    const wordSet = new WordSet(terms);
    const statuses = words.map(({ text }) => this.#lexicon.statusOf(text));
    const isTerm = ({ text }: Word): boolean => wordSet.has(text.toLowerCase());
    const unknown = words.filter(
      (word, index) => statuses[index] === "unknown" && !isTerm(word) && !startsWithCapital(word.text),
    ).length;
    const noisy = unknown >= 2 && unknown >= NOISY_SHARE * words.length;
    const isName = (index: number): boolean => !noisy && this.#isName(words[index]);
    const breadthAt = (index: number): Breadth => {
      if (isName(index)) return statuses[index] === "known" ? "narrow" : "wide";
      return this.#breadthOf(words[index].text, statuses[index], noisy || isLikelyWrong[index]);
    };
    const isFixed = (text: string): boolean => isAcronym(text) || this.#hasOwnCapitals(text);

    const positions: WordCandidates[] = [];
    for (const [index, word] of words.entries()) {
      if (!isWanted[index] && !isWanted[index + 1] && !isWanted[index + 2] && statuses[index] === "known") continue;
      if (this.#pause) await this.#pause();
      const candidates: Candidate[] = [];
      const place = (end: number, found: readonly Unplaced[]): void => {
        for (const { text, edits, cost, confusion, logFrequency } of found)
          candidates.push({ start: word.start, end, text, edits, cost, confusion, logFrequency });
      };
      if (isWanted[index] && !isFixed(word.text)) place(word.end, this.#forWords[breadthAt(index)](word.text));
      if (isWanted[index] && statuses[index] !== "known") place(word.end, this.#termsNear(word.text, wordSet));
      for (let last = index + 1; last <= index + 2 && words[last]?.followsWord; last++) {
        if (!isWanted[index] && !isWanted[index + 1] && !isWanted[last]) continue;
        const run = words.slice(index, last + 1).map(({ text }) => text);
        // Letters do not stray between an acronym and an ordinary word.
        const fixed = run.filter((text) => text.length > 1 && isFixed(text)).length;
        if (fixed > 0 && fixed < run.length) break;
        const wide = run.some((_, at) => breadthAt(index + at) !== "narrow" && !isName(index + at));
        if (run.length === 2 || this.#isMerged(run))
          place(words[last].end, this.#forRuns[wide ? "wide" : "narrow"](run.join(" ")));
      }
      positions.push({ word, status: statuses[index], recurring: isTerm(word), amidNoise: noisy, candidates });
    }
    return positions;
  }

  /** Three words have no other candidates than these, and nearly every run of three is new. */
  #isMerged(run: readonly string[]): boolean {
    return (
      this.#lexicon.findListed(run.join("").toLowerCase()) !== undefined ||
      this.#channel.confusionsOf(run.join(" ").toLowerCase()).size > 0
    );
  }

  /** Whether a word such as "jQuery" is typed as a dictionary has it. Technical ones keep no case. */
  #hasOwnCapitals(typed: string): boolean {
    const entry =
      /.\p{Lu}/u.test(typed) && casingOf(typed) === "mixed" && this.#lexicon.findListed(typed.toLowerCase());
    return entry ? spellingOf(entry) === typed || entry.flags === WordFlag.technical : false;
  }

  /** Names are rare words and seldom far off, so a broad search would be slow and find nothing. */
  #isName({ text, opensSentence }: Word): boolean {
    const word = text.toLowerCase();
    const entry = this.#lexicon.findListed(word);
    if (entry?.capitals && spellingOf(entry) === text) return true;
    return isWrittenAsName({ text, opensSentence }) && casingOf(text) !== "mixed" && !this.#lexicon.isMisspelling(word);
  }

  #breadthOf(typed: string, status: WordStatus, isWide: boolean): Breadth {
    const entry = this.#lexicon.findListed(typed.toLowerCase());
    if (!entry || entry.logFrequency < RARE_WORD || (typed.length > 1 && casingOf(typed) === "mixed")) return "full";
    return isWide || status === "miscased" ? "wide" : "narrow";
  }

  #remembering(size: (breadth: Breadth) => number): Record<Breadth, (typed: string) => Unplaced[]> {
    const [narrow, wide, full] = (["narrow", "wide", "full"] as const).map((breadth) =>
      memoized(size(breadth), (typed) => this.#filter(typed, this.#respellings(typed.toLowerCase(), breadth), breadth)),
    );
    return { narrow, wide, full };
  }

  #respellings(typed: string, breadth: Breadth): Respelling[] {
    const lexicon = this.#lexicon;
    const confusions = [...this.#channel.confusionsOf(typed).keys()].map((meant): Respelling => {
      const parts = meant.split(" ").flatMap((part) => lexicon.find(part) ?? []);
      return { parts, edits: editDistance(typed, meant) };
    });
    if (typed.includes(" ")) return [...confusions, ...mergesOf(lexicon, typed.split(" "), breadth !== "narrow")];
    const others =
      breadth === "full"
        ? distantRespellingsOf(lexicon, typed)
        : [...editsOf(lexicon, typed, breadth === "wide" ? 2 : 1), ...splitsOf(lexicon, typed, 0)];
    const entry = lexicon.findListed(typed);
    // A spelling that some standard allows, such as "cancelation", is no typo of the usual one.
    const isVariant = entry && lexicon.mayBeRight(typed, typed);
    const isChoice = (meant: Entry): boolean | undefined =>
      entry && (isWritersChoice(entry, meant) || (isVariant && soundsAlike(typed, meant.word)));
    return [...confusions, ...others.filter(({ parts }) => parts.length > 1 || !isChoice(parts[0]))];
  }

  #filter(typed: string, respellings: readonly Respelling[], breadth: Breadth): Unplaced[] {
    if (respellings.length === 0) return [];
    const lower = typed.toLowerCase();
    const distinct = new Map<string, Respelling>();
    for (const respelling of respellings) {
      // A word that no dictionary lists is most likely a name, and is offered only for one.
      const suitable = typed !== lower || respelling.parts.every(({ flags }) => flags !== 0);
      if (suitable && !distinct.has(textOf(respelling))) distinct.set(textOf(respelling), respelling);
    }
    const entries = lower.split(" ").map((word) => this.#lexicon.findListed(word));
    const floor = entries.every((entry) => entry !== undefined)
      ? priorOf({ parts: entries }) + WIDEST_FREQUENCY_GAP
      : -Infinity;
    // A known confusion is always kept.
    const confusions = this.#channel.confusionsOf(lower);
    const lead = (one: Respelling): number => (confusions.has(textOf(one)) ? 100 : 0);
    const rough = (one: Respelling): number => lead(one) + priorOf(one) - ROUGH_EDIT_COST * Math.min(3, one.edits);
    const shortlist = best([...distinct.values()], ROUGH_SURPLUS * MOST_CANDIDATES[breadth], rough)
      .map((one) => {
        const edited = this.#channel.cost(lower, textOf(one));
        const isByEar = edited > BY_EAR.cost && !entries[0] && soundsAlike(lower, textOf(one));
        const respelling = isByEar ? { ...one, edits: Math.min(one.edits, BY_EAR.edits) } : one;
        const cost = isByEar ? BY_EAR.cost : edited;
        return { respelling, cost, rank: lead(respelling) + priorOf(respelling) - cost };
      })
      .filter(({ rank }) => rank >= floor);
    return best(shortlist, MOST_CANDIDATES[breadth], ({ rank }) => rank).flatMap(({ respelling, cost }) =>
      this.#inCases(typed, respelling, cost, breadth !== "narrow"),
    );
  }

  #termsNear(typed: string, wordSet: WordSet): Unplaced[] {
    const lower = typed.toLowerCase();
    const ending = lower.endsWith("'s") ? "'s" : "";
    return wordSet.near(lower.slice(0, lower.length - ending.length)).flatMap((spelling) => {
      const word = spelling.toLowerCase() + ending;
      const entry = {
        word,
        capitals: capitalsOf(spelling),
        flags: WordFlag.technical,
        logFrequency: TERM_LOG_FREQUENCY,
      };
      const respelling = { parts: [entry], edits: editDistance(lower, word) };
      return this.#inCases(typed, respelling, this.#channel.cost(lower, word), false);
    });
  }

  /** The respelling in the writer's case and, if `recase`, with its first letter in the other. */
  #inCases(typed: string, respelling: Respelling, cost: number, recase: boolean): Unplaced[] {
    const { parts, edits } = respelling;
    const spelling = parts.map(spellingOf).join(" ");
    const texts = new Set([inTypedCase(typed, spelling)]);
    if (recase && casingOf(typed) !== "upper") {
      texts.add(capitalize(spelling));
      // A stray capital in front, or one in place of the first letter, says nothing of the word's own case.
      if (typed[0].toLowerCase() !== parts[0].word[0] || casingOf(typed) === "mixed") texts.add(spelling);
    }
    return [...texts].map((text) => ({
      text,
      edits,
      cost: cost + (startsWithCapital(text) === startsWithCapital(typed) ? 0 : this.#channel.recasingCost),
      confusion: this.#channel.confusionsOf(typed.toLowerCase()).get(textOf(respelling)) ?? 0,
      logFrequency: Math.min(...parts.map(({ logFrequency }) => logFrequency)),
    }));
  }
}

function inTypedCase(typed: string, spelling: string): string {
  const letters = typed.replaceAll(" ", "");
  if (letters.toLowerCase() === spelling.replaceAll(" ", "").toLowerCase() && casingOf(letters) !== "lower") {
    let next = 0;
    return spelling.replace(/\S/g, () => letters[next++]);
  }
  const casing = casingOf(typed);
  if (casing !== "mixed") return inCasing(casing, spelling);
  return startsWithCapital(typed) ? capitalize(spelling) : spelling;
}

function startsWithCapital(text: string): boolean {
  return text[0] !== text[0].toLowerCase();
}

function isAcronym(word: string): boolean {
  return casingOf(word) === "upper" && word.replace(/'?s$/, "").length < SHORTEST_IN_CAPITALS;
}

/** Words in a row are far likelier together than their frequencies say, so each further one counts for less. */
function priorOf({ parts }: Pick<Respelling, "parts">): number {
  const frequencies = parts.map(({ logFrequency }) => logFrequency);
  const rarest = Math.max(UNSEEN_LOG_FREQUENCY, Math.min(...frequencies));
  return rarest + 0.6 * (frequencies.reduce((sum, value) => sum + value) - rarest);
}
